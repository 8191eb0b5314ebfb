using System.Text;
using System.Text.Json;
using System.Text.Json.Nodes;

namespace Tare.Plain;

/// <summary>Anthropic's Messages API.</summary>
internal sealed class AnthropicApi(HttpClient http, Llm llm, IReadOnlyList<Tool> tools)
    : ModelApi(http, llm, "/v1/messages", "messages", new JsonObject
    {
        ["model"] = llm.Model,
        ["stream"] = llm.Stream,
        ["max_tokens"] = 4096,
        ["thinking"] = llm.Reasoning ? new JsonObject { ["type"] = "adaptive" } : null,
        ["tools"] = Declare(tools, Declaration),
    })
{
    protected override IEnumerable<(string Name, string Value)> Headers =>
        [("x-api-key", ApiKey), ("anthropic-version", "2023-06-01")];

    public override IEnumerable<JsonNode> Results(IEnumerable<(Call Call, string Result)> answered)
    {
        var blocks = answered.Select(one => new JsonObject { ["type"] = "tool_result", ["tool_use_id"] = one.Call.Id, ["content"] = one.Result });
        return [new JsonObject { ["role"] = "user", ["content"] = new JsonArray([.. blocks]) }];
    }

    protected override Reply Read(JsonElement body)
    {
        var content = body.Items("content");
        var calls = content
            .Where(block => block.Text("type") == "tool_use")
            .Select(block => new Call(block.Text("id"), block.Text("name"), block.GetProperty("input")));
        // The API refuses an empty text block.
        var kept = content.Where(block => block.Find("text")?.GetString() is not "").Select(Json.ToObject);
        var message = new JsonObject { ["role"] = "assistant", ["content"] = new JsonArray([.. kept]) };
        var finish = body.Text("stop_reason") is "end_turn" or "tool_use" ? Finish.Stop : Finish.Truncated;
        var usage = body.Find("usage");
        return new Reply(string.Concat(content.Select(block => block.Text("text"))), [.. calls], [message], finish)
        {
            InputTokens = usage.Count("input_tokens") + usage.Count("cache_creation_input_tokens") + usage.Count("cache_read_input_tokens"),
            OutputTokens = usage.Count("output_tokens"),
        };
    }

    protected override async Task<Reply?> ReadStreamAsync(IAsyncEnumerable<JsonElement> events, Action<string> onText)
    {
        JsonObject message = [];
        JsonObject block = [];
        var pieces = new Dictionary<string, StringBuilder>();
        Reply? reply = null;
        await foreach (var item in events)
        {
            switch (item.Text("type"))
            {
                case "message_start":
                    message = item.GetProperty("message").ToObject();
                    break;
                case "content_block_start":
                    message["content"]!.AsArray().Add(block = item.GetProperty("content_block").ToObject());
                    break;
                case "content_block_delta":
                    onText(item.GetProperty("delta").Text("text"));
                    foreach (var piece in item.GetProperty("delta").EnumerateObject().Where(field => field.Name != "type"))
                    {
                        pieces.TryAdd(piece.Name, new());
                        pieces[piece.Name].Append(piece.Value.GetString());
                    }
                    break;
                case "content_block_stop":
                    Complete(block, pieces);
                    break;
                case "message_delta":
                    message["stop_reason"] = item.GetProperty("delta").Text("stop_reason");
                    // These counts are cumulative, so they replace the earlier ones.
                    foreach (var count in item.GetProperty("usage").EnumerateObject().Where(field => field.Value.ValueKind == JsonValueKind.Number))
                    {
                        message["usage"]![count.Name] = count.Value.GetInt64();
                    }
                    break;
                case "message_stop":
                    reply = Read(message.ToElement());
                    break;
            }
        }
        return reply;
    }

    private static void Complete(JsonObject block, Dictionary<string, StringBuilder> pieces)
    {
        foreach (var (name, text) in pieces)
        {
            if (name == "partial_json")
            {
                block["input"] = ParseArguments(text.ToString()).ToObject();
            }
            else
            {
                block.Append(name, text.ToString());
            }
        }
        pieces.Clear();
    }

    private static JsonObject Declaration(Tool tool) => new()
    {
        ["name"] = tool.Name,
        ["description"] = tool.Description,
        ["input_schema"] = tool.Schema.ToObject(),
    };
}
