using System.Text;
using System.Text.Json;
using System.Text.Json.Nodes;

namespace Tare.Plain;

/// <summary>OpenAI's Chat Completions API.</summary>
internal sealed class ChatApi(HttpClient http, Llm llm, IReadOnlyList<Tool> tools)
    : ModelApi(http, llm, "/chat/completions", "messages", new JsonObject
    {
        ["model"] = llm.Model,
        ["stream"] = llm.Stream,
        ["stream_options"] = llm.Stream ? new JsonObject { ["include_usage"] = true } : null,
        ["reasoning_effort"] = llm.Reasoning ? "medium" : null,
        ["tools"] = Declare(tools, Declaration),
    })
{
    public override IEnumerable<JsonNode> Results(IEnumerable<(Call Call, string Result)> answered) =>
        answered.Select(one => new JsonObject { ["role"] = "tool", ["tool_call_id"] = one.Call.Id, ["content"] = one.Result });

    protected override Reply Read(JsonElement body)
    {
        var choice = body.GetProperty("choices")[0];
        return ToReply(choice.GetProperty("message"), choice.Text("finish_reason"), body.Find("usage"));
    }

    protected override async Task<Reply?> ReadStreamAsync(IAsyncEnumerable<JsonElement> events, Action<string> onText)
    {
        var text = new StringBuilder();
        StringBuilder? thought = null;
        var calls = new SortedList<int, JsonObject>();
        string? reason = null;
        JsonElement? usage = null;
        await foreach (var chunk in events)
        {
            usage = chunk.Find("usage") ?? usage;
            foreach (var choice in chunk.Items("choices"))
            {
                var delta = choice.GetProperty("delta");
                onText(delta.Text("content"));
                text.Append(delta.Text("content"));
                // Where DeepSeek's compatible endpoint puts its reasoning.
                if (delta.Find("reasoning_content") is { } more)
                {
                    (thought ??= new()).Append(more.GetString());
                }
                foreach (var fragment in delta.Items("tool_calls"))
                {
                    AddFragment(calls, fragment);
                }
                reason = choice.Find("finish_reason")?.GetString() ?? reason;
            }
        }
        var message = new JsonObject
        {
            ["role"] = "assistant",
            ["content"] = text.Length == 0 ? null : text.ToString(),
            ["tool_calls"] = new JsonArray([.. calls.Values]),
        };
        if (thought is not null)
        {
            message["reasoning_content"] = thought.ToString();
        }
        return reason is null ? null : ToReply(message.ToElement(), reason, usage);
    }

    private static void AddFragment(SortedList<int, JsonObject> calls, JsonElement fragment)
    {
        var index = fragment.GetProperty("index").GetInt32();
        if (calls.TryGetValue(index, out var call))
        {
            call["function"]!.Append("arguments", fragment.GetProperty("function").Text("arguments"));
        }
        else
        {
            calls[index] = fragment.ToObject();
            calls[index].Remove("index");
        }
    }

    private static JsonObject Declaration(Tool tool) => new()
    {
        ["type"] = "function",
        ["function"] = new JsonObject
        {
            ["name"] = tool.Name,
            ["description"] = tool.Description,
            ["parameters"] = tool.Schema.ToObject(),
        },
    };

    private static Reply ToReply(JsonElement message, string reason, JsonElement? usage)
    {
        var calls = message.Items("tool_calls").Select(call =>
        {
            var function = call.GetProperty("function");
            return new Call(call.Text("id"), function.Text("name"), ParseArguments(function.Text("arguments")));
        });
        var finish = reason is "length" or "content_filter" ? Finish.Truncated : Finish.Stop;
        return new Reply(message.Text("content"), [.. calls], [message.ToObject()], finish)
        {
            InputTokens = usage.Count("prompt_tokens"),
            OutputTokens = usage.Count("completion_tokens"),
        };
    }
}
