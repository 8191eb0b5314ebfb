#pragma warning disable OPENAI001 // OpenAI marks its Responses client as experimental.
using Microsoft.Extensions.AI;
using Tare;

namespace Runner;

internal sealed class ResponsesPart : IPart<IChatClient>
{
    public IChatClient Create(Setup setup) => ChatPart.Client(setup).GetResponsesClient().AsIChatClient(setup.Llm.Model);
}
