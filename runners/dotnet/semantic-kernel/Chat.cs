using Microsoft.SemanticKernel;
using Tare;

namespace Runner;

internal sealed class ChatPart : IPart<IKernelBuilder>
{
    // The connector itself has no setting for retries or for a timeout; a client that it is given has both.
    public IKernelBuilder Create(Setup setup) => setup.Options is { RequestTimeout: null, MaxRetries: null }
        ? Kernel.CreateBuilder().AddOpenAIChatCompletion(setup.Llm.Model, new Uri(setup.Llm.BaseUrl), setup.Llm.ApiKey)
        : Kernel.CreateBuilder().AddOpenAIChatCompletion(setup.Llm.Model, Clients.OpenAI(setup));
}
