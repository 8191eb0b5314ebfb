using Anthropic;
using Microsoft.Extensions.AI;
using Microsoft.SemanticKernel;
using Tare;

namespace Runner;

internal sealed class AnthropicPart : IPart<IKernelBuilder>
{
    public IKernelBuilder Create(Setup setup) => new AnthropicClient
    {
        BaseUrl = setup.Llm.BaseUrl,
        ApiKey = setup.Llm.ApiKey,
        Timeout = setup.Options.RequestTimeout,
        StreamIdleTimeout = setup.Options.RequestTimeout,
        MaxRetries = setup.Options.MaxRetries,
    }.AsIChatClient(setup.Llm.Model).AsKernelBuilder();
}
