using System.ClientModel;
using System.ClientModel.Primitives;
using Microsoft.Extensions.AI;
using OpenAI;
using Tare;

namespace Runner;

internal sealed class ChatPart : IPart<IChatClient>
{
    public IChatClient Create(Setup setup) => Client(setup).GetChatClient(setup.Llm.Model).AsIChatClient();

    public static OpenAIClient Client(Setup setup) => new(new ApiKeyCredential(setup.Llm.ApiKey), new OpenAIClientOptions
    {
        Endpoint = new Uri(setup.Llm.BaseUrl),
        NetworkTimeout = setup.Options.RequestTimeout,
        RetryPolicy = setup.Options.MaxRetries is { } retries ? new ClientRetryPolicy(retries) : null,
    });
}
