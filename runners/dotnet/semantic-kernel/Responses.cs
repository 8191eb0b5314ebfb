#pragma warning disable OPENAI001 // OpenAI marks its Responses client as experimental.
using Microsoft.Extensions.AI;
using Microsoft.SemanticKernel;
using OpenAI.Responses;
using Tare;

namespace Runner;

internal sealed class ResponsesPart : IPart<IKernelBuilder>
{
    // With stored responses, UseKernelFunctionInvocation fails every call: it reads the last message of an empty list.
    public IKernelBuilder Create(Setup setup) => Clients.OpenAI(setup).GetResponsesClient().AsIChatClient(setup.Llm.Model)
        .AsBuilder()
        .ConfigureOptions(options => options.RawRepresentationFactory = _ => Unstored(setup.Llm))
        .Build()
        .AsKernelBuilder();

    private static CreateResponseOptions Unstored(Llm llm) => llm.Reasoning
        ? new() { StoredOutputEnabled = false, IncludedProperties = { IncludedResponseProperty.ReasoningEncryptedContent } }
        : new() { StoredOutputEnabled = false };
}
