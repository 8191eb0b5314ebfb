using System.Text.Json;
using System.Text.Json.Nodes;

namespace Tare.Plain;

/// <summary>OpenAI's Responses API.</summary>
internal sealed class ResponsesApi(HttpClient http, Llm llm, IEnumerable<Tool> tools)
    : ModelApi(http, llm, "/responses", "input", [.. tools.Select(Declare)])
{
    public override void Extend(JsonArray history, Reply reply, string[] results)
    {
        if (reply.Text is not "")
        {
            history.Add(new JsonObject { ["role"] = "assistant", ["content"] = reply.Text });
        }
        foreach (var call in reply.Calls)
        {
            history.Add(new JsonObject
            {
                ["type"] = "function_call",
                ["call_id"] = call.Id,
                ["name"] = call.Name,
                ["arguments"] = call.Arguments,
            });
        }
        foreach (var (call, result) in reply.Calls.Zip(results))
        {
            history.Add(new JsonObject { ["type"] = "function_call_output", ["call_id"] = call.Id, ["output"] = result });
        }
    }

    protected override Reply Read(JsonElement body)
    {
        var output = body.Items("output");
        var text = output.SelectMany(item => item.Items("content")).Select(part => part.Text("text"));
        var calls = output
            .Where(item => item.Text("type") == "function_call")
            .Select(item => new Call(item.Text("call_id"), item.Text("name"), item.Text("arguments")));
        var finish = body.Text("status") switch
        {
            "completed" => Finish.Stop,
            "incomplete" => Finish.Truncated,
            _ => Finish.Error,
        };
        return new Reply(string.Concat(text), [.. calls], finish);
    }

    protected override async Task<Reply?> ReadStreamAsync(IAsyncEnumerable<JsonElement> events, Action<string> onText)
    {
        Reply? reply = null;
        await foreach (var item in events)
        {
            switch (item.Text("type"))
            {
                case "response.output_text.delta":
                    onText(item.Text("delta"));
                    break;
                case "response.completed" or "response.incomplete" or "response.failed":
                    reply = Read(item.GetProperty("response"));
                    break;
                case "error":
                    throw new IOException(item.Text("message"));
            }
        }
        return reply;
    }

    private static JsonObject Declare(Tool tool) => new()
    {
        ["type"] = "function",
        ["name"] = tool.Name,
        ["description"] = tool.Description,
        ["parameters"] = JsonObject.Create(tool.Schema),
        ["strict"] = false,
    };
}
