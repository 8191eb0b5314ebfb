using System.Text;
using System.Text.Json;
using System.Text.Json.Nodes;

namespace Tare.Plain;

/// <summary>OpenAI's Chat Completions API.</summary>
internal sealed class ChatApi(HttpClient http, Llm llm, IEnumerable<Tool> tools)
    : ModelApi(http, llm, "/chat/completions", "messages", [.. tools.Select(Declare)])
{
    public override void Extend(JsonArray history, Reply reply, string[] results)
    {
        history.Add(new JsonObject
        {
            ["role"] = "assistant",
            ["content"] = reply.Text is "" ? null : reply.Text,
            ["tool_calls"] = new JsonArray([.. reply.Calls.Select(WriteCall)]),
        });
        foreach (var (call, result) in reply.Calls.Zip(results))
        {
            history.Add(new JsonObject { ["role"] = "tool", ["tool_call_id"] = call.Id, ["content"] = result });
        }
    }

    protected override Reply Read(JsonElement body)
    {
        var choice = body.GetProperty("choices")[0];
        var message = choice.GetProperty("message");
        var calls = message.Items("tool_calls").Select(ReadCall);
        return new Reply(message.Text("content"), [.. calls], ReadFinish(choice.Text("finish_reason")));
    }

    protected override async Task<Reply?> ReadStreamAsync(IAsyncEnumerable<JsonElement> events, Action<string> onText)
    {
        var text = new StringBuilder();
        var calls = new SortedList<int, Call>();
        Finish? finish = null;
        await foreach (var chunk in events)
        {
            foreach (var choice in chunk.Items("choices"))
            {
                var delta = choice.GetProperty("delta");
                if (delta.Text("content") is { Length: > 0 } content)
                {
                    onText(content);
                    text.Append(content);
                }
                foreach (var fragment in delta.Items("tool_calls"))
                {
                    var index = fragment.GetProperty("index").GetInt32();
                    var part = ReadCall(fragment);
                    calls[index] = calls.TryGetValue(index, out var call)
                        ? call with { Arguments = call.Arguments + part.Arguments }
                        : part;
                }
                if (choice.Text("finish_reason") is { Length: > 0 } reason)
                {
                    finish = ReadFinish(reason);
                }
            }
        }
        return finish is null ? null : new Reply(text.ToString(), [.. calls.Values], finish.Value);
    }

    private static JsonObject Declare(Tool tool) => new()
    {
        ["type"] = "function",
        ["function"] = new JsonObject
        {
            ["name"] = tool.Name,
            ["description"] = tool.Description,
            ["parameters"] = JsonObject.Create(tool.Schema),
        },
    };

    private static JsonObject WriteCall(Call call) => new()
    {
        ["id"] = call.Id,
        ["type"] = "function",
        ["function"] = new JsonObject { ["name"] = call.Name, ["arguments"] = call.Arguments },
    };

    private static Call ReadCall(JsonElement call)
    {
        var function = call.GetProperty("function");
        return new Call(call.Text("id"), function.Text("name"), function.Text("arguments"));
    }

    private static Finish ReadFinish(string reason) =>
        reason is "length" or "content_filter" ? Finish.Truncated : Finish.Stop;
}
