#pragma warning disable OPENAI001 // OpenAI marks the reasoning effort as experimental.
using System.ClientModel;
using System.ClientModel.Primitives;
using System.Text;
using System.Text.Json;
using OpenAI;
using OpenAI.Chat;
using Tare;

namespace Runner;

internal sealed class ChatPart : IPart<Loop>
{
    private sealed record Reply(string Text, IReadOnlyList<ChatToolCall> Calls, ChatFinishReason? Reason, ChatTokenUsage? Usage);

    public Loop Create(Setup setup) => tools =>
    {
        var client = Client(setup).GetChatClient(setup.Llm.Model);
        var declared = tools.Values.Select(tool => ChatTool.CreateFunctionTool(tool.Name, tool.Description, BinaryData.FromObjectAsJson(tool.Schema))).ToList();
        return async run =>
        {
            // The client writes each request's messages into its options, so runs cannot share them.
            var options = new ChatCompletionOptions { ReasoningEffortLevel = setup.Llm.Reasoning ? ChatReasoningEffortLevel.Medium : default(ChatReasoningEffortLevel?) };
            declared.ForEach(options.Tools.Add);
            List<ChatMessage> history = [new UserChatMessage(run.Prompt)];
            var usage = new Usage(0, 0);
            while (true)
            {
                var reply = setup.Llm.Stream
                    ? await CollectAsync(client.CompleteChatStreamingAsync(history, options, run.Cancellation), run)
                    : Read(await client.CompleteChatAsync(history, options, run.Cancellation));
                usage = usage.Plus(reply.Usage?.InputTokenCount, reply.Usage?.OutputTokenCount);
                if (reply.Calls.Count == 0)
                {
                    return new Answer(reply.Text) { Finish = reply.Reason == ChatFinishReason.Stop ? Finish.Stop : Finish.Truncated, Usage = usage };
                }
                history.Add(reply.Text is "" ? new AssistantChatMessage(reply.Calls) : new AssistantChatMessage(reply.Calls) { Content = { ChatMessageContentPart.CreateTextPart(reply.Text) } });
                history.AddRange(await Task.WhenAll(reply.Calls.Select(async call =>
                    new ToolChatMessage(call.Id, await tools[call.FunctionName].CallAsync(Parse(call.FunctionArguments), run.Cancellation)))));
            }
        };
    };

    public static OpenAIClient Client(Setup setup) => new(new ApiKeyCredential(setup.Llm.ApiKey), new OpenAIClientOptions
    {
        Endpoint = new Uri(setup.Llm.BaseUrl),
        NetworkTimeout = setup.Options.RequestTimeout,
        RetryPolicy = setup.Options.MaxRetries is { } retries ? new ClientRetryPolicy(retries) : null,
    });

    public static JsonElement Parse(BinaryData arguments) => JsonElement.Parse(arguments.IsEmpty ? "{}"u8 : arguments.ToMemory().Span);

    private static Reply Read(ChatCompletion reply) =>
        new(string.Concat(reply.Content.Select(part => part.Text)), reply.ToolCalls, reply.FinishReason, reply.Usage);

    private static async Task<Reply> CollectAsync(IAsyncEnumerable<StreamingChatCompletionUpdate> updates, Run run)
    {
        var text = new StringBuilder();
        List<StreamingChatToolCallUpdate> fragments = [];
        (ChatFinishReason? reason, ChatTokenUsage? usage) = (null, null);
        await foreach (var update in updates)
        {
            foreach (var part in update.ContentUpdate)
            {
                run.OnText(part.Text);
                text.Append(part.Text);
            }
            fragments.AddRange(update.ToolCallUpdates);
            (reason, usage) = (update.FinishReason ?? reason, update.Usage ?? usage);
        }
        var calls = fragments.GroupBy(fragment => fragment.Index).Select(call => ChatToolCall.CreateFunctionToolCall(
            call.First().ToolCallId,
            call.First().FunctionName,
            BinaryData.FromBytes(call.SelectMany(fragment => fragment.FunctionArgumentsUpdate?.ToArray() ?? []).ToArray())));
        return new Reply(text.ToString(), [.. calls], reason, usage);
    }
}
