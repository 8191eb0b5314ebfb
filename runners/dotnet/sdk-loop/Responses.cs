#pragma warning disable OPENAI001 // OpenAI marks its Responses client as experimental.
using OpenAI.Responses;
using Tare;

namespace Runner;

internal sealed class ResponsesPart : IPart<Loop>
{
    public Loop Create(Setup setup) => tools =>
    {
        var client = ChatPart.Client(setup).GetResponsesClient();
        var declared = tools.Values
            .Select(tool => ResponseTool.CreateFunctionTool(tool.Name, BinaryData.FromObjectAsJson(tool.Schema), false, tool.Description))
            .ToList();
        return async run =>
        {
            var request = new CreateResponseOptions
            {
                Model = setup.Llm.Model,
                InputItems = { ResponseItem.CreateUserMessageItem(run.Prompt) },
                StreamingEnabled = setup.Llm.Stream,
                ReasoningOptions = setup.Llm.Reasoning ? new() { ReasoningEffortLevel = ResponseReasoningEffortLevel.Medium } : null,
            };
            declared.ForEach(request.Tools.Add);
            var usage = new Usage(0, 0);
            while (true)
            {
                var reply = setup.Llm.Stream
                    ? await CollectAsync(await client.CreateResponseStreamingAsync(request, run.Cancellation), run)
                    : (await client.CreateResponseAsync(request, run.Cancellation)).Value;
                usage = usage.Plus(reply.Usage?.InputTokenCount, reply.Usage?.OutputTokenCount);
                var results = await Task.WhenAll(reply.OutputItems.OfType<FunctionCallResponseItem>().Select(async call =>
                    ResponseItem.CreateFunctionCallOutputItem(call.CallId, await tools[call.FunctionName].CallAsync(ChatPart.Parse(call.FunctionArguments), run.Cancellation))));
                if (results.Length == 0)
                {
                    return new Answer(reply.GetOutputText()) { Finish = reply.Status == ResponseStatus.Completed ? Finish.Stop : Finish.Truncated, Usage = usage };
                }
                foreach (var item in reply.OutputItems.Concat(results))
                {
                    request.InputItems.Add(item);
                }
            }
        };
    };

    private static async Task<ResponseResult> CollectAsync(IAsyncEnumerable<StreamingResponseUpdate> updates, Run run)
    {
        ResponseResult? reply = null;
        await foreach (var update in updates)
        {
            run.OnText((update as StreamingResponseOutputTextDeltaUpdate)?.Delta ?? "");
            reply = (update as StreamingResponseCompletedUpdate)?.Response ?? (update as StreamingResponseIncompleteUpdate)?.Response ?? reply;
        }
        return reply ?? throw new IOException("The stream ended before the reply was complete.");
    }
}
