using System.Text.Json;
using System.Text.Json.Nodes;

namespace Tare.Plain;

/// <summary>The Gemini API's generateContent.</summary>
internal sealed class GeminiApi(HttpClient http, Llm llm, IReadOnlyList<Tool> tools)
    : ModelApi(http, llm, PathOf(llm), "contents", new JsonObject
    {
        ["generationConfig"] = llm.Reasoning ? JsonNode.Parse("""{"thinkingConfig":{"includeThoughts":true}}""") : null,
        ["tools"] = Declare(tools, Declaration) is { } declared ? new JsonArray(new JsonObject { ["functionDeclarations"] = declared }) : null,
    })
{
    protected override IEnumerable<(string Name, string Value)> Headers => [("x-goog-api-key", ApiKey)];

    public override JsonObject Prompt(string text) => Content("user", [new JsonObject { ["text"] = text }]);

    public override IEnumerable<JsonNode> Results(IEnumerable<(Call Call, string Result)> answered) =>
        [Content("user", answered.Select(one => Response(one.Call, one.Result)))];

    protected override Reply Read(JsonElement body) => ToReply([.. PartsOf(body)], ReasonOf(body), body.Find("usageMetadata"));

    protected override async Task<Reply?> ReadStreamAsync(IAsyncEnumerable<JsonElement> events, Action<string> onText)
    {
        // A signature belongs to the part that it came in, so parts are never joined.
        var parts = new List<JsonElement>();
        string? reason = null;
        JsonElement? usage = null;
        await foreach (var chunk in events)
        {
            usage = chunk.Find("usageMetadata") ?? usage;
            reason = ReasonOf(chunk) ?? reason;
            foreach (var part in PartsOf(chunk))
            {
                parts.Add(part);
                onText(TextOf(part));
            }
        }
        return reason is null ? null : ToReply(parts, reason, usage);
    }

    private static string PathOf(Llm llm) =>
        $"/v1beta/models/{llm.Model}:{(llm.Stream ? "streamGenerateContent?alt=sse" : "generateContent")}";

    // `parameters` takes only a subset of JSON Schema.
    private static JsonObject Declaration(Tool tool) => new()
    {
        ["name"] = tool.Name,
        ["description"] = tool.Description,
        ["parametersJsonSchema"] = tool.Schema.ToObject(),
    };

    private static JsonObject Content(string role, IEnumerable<JsonNode> parts) =>
        new() { ["role"] = role, ["parts"] = new JsonArray([.. parts]) };

    private static JsonObject Response(Call call, string result)
    {
        var response = new JsonObject { ["name"] = call.Name, ["response"] = new JsonObject { ["output"] = result } };
        if (call.Id is not null)
        {
            response["id"] = call.Id;
        }
        return new JsonObject { ["functionResponse"] = response };
    }

    private static IEnumerable<JsonElement> PartsOf(JsonElement body) =>
        body.Items("candidates").SelectMany(candidate => candidate.Find("content")?.Items("parts") ?? []);

    private static string? ReasonOf(JsonElement body) =>
        body.Items("candidates").Select(candidate => candidate.Find("finishReason")?.GetString()).FirstOrDefault();

    private static string TextOf(JsonElement part) => part.Find("thought")?.GetBoolean() is true ? "" : part.Text("text");

    private static Reply ToReply(List<JsonElement> parts, string? reason, JsonElement? usage)
    {
        var calls = parts
            .Select(part => part.Find("functionCall"))
            .OfType<JsonElement>()
            .Select(call => new Call(call.Find("id")?.GetString(), call.Text("name"), call.Find("args") ?? ParseArguments("")));
        var finish = reason is "STOP" ? Finish.Stop : Finish.Truncated;
        return new Reply(string.Concat(parts.Select(TextOf)), [.. calls], [Content("model", parts.Select(Json.ToObject))], finish)
        {
            InputTokens = usage.Count("promptTokenCount"),
            // Thinking is billed as output, and counted apart from it.
            OutputTokens = usage.Count("candidatesTokenCount") + usage.Count("thoughtsTokenCount"),
        };
    }
}
