using System.Text.Json;
using Anthropic;
using Anthropic.Helpers;
using Anthropic.Models.Messages;
using Tare;

namespace Runner;

internal sealed class AnthropicPart : IPart<Loop>
{
    public Loop Create(Setup setup) => tools =>
    {
        var client = new AnthropicClient
        {
            BaseUrl = setup.Llm.BaseUrl,
            ApiKey = setup.Llm.ApiKey,
            Timeout = setup.Options.RequestTimeout,
            StreamIdleTimeout = setup.Options.RequestTimeout,
            MaxRetries = setup.Options.MaxRetries,
        };
        List<ToolUnion> declared = [.. tools.Values.Select(tool =>
            new Tool { Name = tool.Name, Description = tool.Description, InputSchema = tool.Schema.Deserialize<InputSchema>()! })];
        return async run =>
        {
            List<MessageParam> history = [new UserMessageParam { Content = run.Prompt }];
            var usage = new Tare.Usage(0, 0);
            while (true)
            {
                var request = new MessageCreateParams
                {
                    Model = setup.Llm.Model,
                    MaxTokens = 4096,
                    Messages = history,
                    Tools = declared,
                    Thinking = setup.Llm.Reasoning ? new ThinkingConfigParam(new ThinkingConfigAdaptive()) : null,
                };
                var reply = setup.Llm.Stream
                    ? await CollectAsync(client.Messages.CreateStreaming(request, run.Cancellation), run)
                    : await client.Messages.Create(request, run.Cancellation);
                var cached = (reply.Usage.CacheCreationInputTokens ?? 0) + (reply.Usage.CacheReadInputTokens ?? 0);
                usage = usage.Plus(reply.Usage.InputTokens + cached, reply.Usage.OutputTokens);
                var blocks = reply.Content.Select(block => block.Value);
                if (reply.StopReason?.Value() != StopReason.ToolUse)
                {
                    var finish = reply.StopReason?.Value() == StopReason.EndTurn ? Finish.Stop : Finish.Truncated;
                    return new Answer(string.Concat(blocks.OfType<TextBlock>().Select(block => block.Text))) { Finish = finish, Usage = usage };
                }
                var results = await Task.WhenAll(blocks.OfType<ToolUseBlock>().Select(async call => new ContentBlockParam(new ToolResultBlockParam(call.ID)
                {
                    Content = await tools[call.Name].CallAsync(JsonSerializer.SerializeToElement(call.Input), run.Cancellation),
                })));
                history.Add(new AssistantMessageParam { Content = reply.Content.Select(block => new ContentBlockParam(block.Json)).ToList() });
                history.Add(new UserMessageParam { Content = results.ToList() });
            }
        };
    };

    private static async Task<Message> CollectAsync(IAsyncEnumerable<RawMessageStreamEvent> events, Run run)
    {
        var aggregator = new MessageContentAggregator();
        await foreach (var item in aggregator.CollectAsync(events))
        {
            if (item.Value is RawContentBlockDeltaEvent { Delta.Value: TextDelta delta })
            {
                run.OnText(delta.Text);
            }
        }
        return aggregator.Message();
    }
}
