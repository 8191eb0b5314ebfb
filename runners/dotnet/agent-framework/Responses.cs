#pragma warning disable OPENAI001 // OpenAI marks its Responses client as experimental.
using Microsoft.Extensions.AI;
using OpenAI.Responses;
using Tare;

namespace Runner;

internal sealed class ResponsesPart : IPart<IChatClient>
{
    public IChatClient Create(Setup setup)
    {
        var client = ChatPart.Client(setup).GetResponsesClient().AsIChatClient(setup.Llm.Model);
        // The agent can trim a history only if the service does not keep it.
        return setup.KeepMessages is null ? client : client.AsBuilder().ConfigureOptions(StoreNothing).Build();
    }

    private static void StoreNothing(ChatOptions options) => options.RawRepresentationFactory = _ => new CreateResponseOptions
    {
        StoredOutputEnabled = false,
        IncludedProperties = { IncludedResponseProperty.ReasoningEncryptedContent },
    };
}
