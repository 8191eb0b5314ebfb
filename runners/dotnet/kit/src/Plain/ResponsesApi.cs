using System.Text.Json;
using System.Text.Json.Nodes;

namespace Tare.Plain;

/// <summary>OpenAI's Responses API.</summary>
internal sealed class ResponsesApi(HttpClient http, Llm llm, IReadOnlyList<Tool> tools)
    : ModelApi(http, llm, "/responses", "input", new JsonObject
    {
        ["model"] = llm.Model,
        ["stream"] = llm.Stream,
        ["reasoning"] = llm.Reasoning ? new JsonObject { ["effort"] = "medium", ["summary"] = "auto" } : null,
        ["include"] = llm.Reasoning ? new JsonArray("reasoning.encrypted_content") : null,
        ["tools"] = Declare(tools, Declaration),
    })
{
    public override IEnumerable<JsonNode> Results(IEnumerable<(Call Call, string Result)> answered) =>
        answered.Select(one => new JsonObject { ["type"] = "function_call_output", ["call_id"] = one.Call.Id, ["output"] = one.Result });

    protected override Reply Read(JsonElement body)
    {
        var output = body.Items("output");
        var text = output
            .Where(item => item.Text("type") == "message")
            .SelectMany(item => item.Items("content"))
            .Select(part => part.Text("text"));
        var calls = output
            .Where(item => item.Text("type") == "function_call")
            .Select(item => new Call(item.Text("call_id"), item.Text("name"), ParseArguments(item.Text("arguments"))));
        var finish = body.Text("status") switch
        {
            "completed" => Finish.Stop,
            "incomplete" => Finish.Truncated,
            _ => Finish.Error,
        };
        return new Reply(string.Concat(text), [.. calls], [.. output.Select(Json.ToObject)], finish)
        {
            InputTokens = body.Find("usage").Count("input_tokens"),
            OutputTokens = body.Find("usage").Count("output_tokens"),
        };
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

    private static JsonObject Declaration(Tool tool) => new()
    {
        ["type"] = "function",
        ["name"] = tool.Name,
        ["description"] = tool.Description,
        ["parameters"] = tool.Schema.ToObject(),
        ["strict"] = false,
    };
}
