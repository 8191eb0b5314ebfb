#pragma warning disable OPENAI001 // OpenAI marks its Responses client as experimental.
using Microsoft.Extensions.AI;
using Microsoft.SemanticKernel;
using Tare;

namespace Runner;

internal sealed class ResponsesPart : IPart<IKernelBuilder>
{
    public IKernelBuilder Create(Setup setup) => Clients.OpenAI(setup).GetResponsesClient().AsIChatClient(setup.Llm.Model).AsKernelBuilder();
}
