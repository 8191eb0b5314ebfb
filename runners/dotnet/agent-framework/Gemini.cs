using Google.GenAI;
using Google.GenAI.Types;
using Microsoft.Extensions.AI;
using Tare;

namespace Runner;

internal sealed class GeminiPart : IPart<IChatClient>
{
    public IChatClient Create(Setup setup) => new Client(apiKey: setup.Llm.ApiKey, httpOptions: new HttpOptions
    {
        BaseUrl = setup.Llm.BaseUrl,
        Timeout = setup.Options.RequestTimeoutMs,
        RetryOptions = setup.Options.MaxRetries is { } retries ? new HttpRetryOptions { Attempts = retries + 1 } : null,
    }).AsIChatClient(setup.Llm.Model);
}
