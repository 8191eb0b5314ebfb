using System.Net.ServerSentEvents;
using System.Runtime.CompilerServices;
using System.Text.Json;
using System.Text.Json.Nodes;

namespace Tare.Plain;

/// <summary>Gemini may give no id.</summary>
internal sealed record Call(string? Id, string Name, JsonElement Arguments);

/// <summary><c>Items</c> is what the reply adds to the history, as it came: reasoning and signatures stay in place.</summary>
internal sealed record Reply(string Text, IReadOnlyList<Call> Calls, IReadOnlyList<JsonNode> Items, Finish Finish)
{
    public required long InputTokens { get; init; }
    public required long OutputTokens { get; init; }
}

/// <summary>What the model APIs share: one POST, answered in one piece or as events.</summary>
/// <param name="fields">The part of a request that never changes. Nulls are left out.</param>
internal abstract class ModelApi(HttpClient http, Llm llm, string path, string historyField, JsonObject fields)
{
    private readonly Uri url = new(llm.BaseUrl + path);
    private readonly (string Name, ReadOnlyMemory<byte> Value)[] encodedFields =
        [.. fields.Where(field => field.Value is not null).Select(field => (field.Key, Json.Encode(field.Value!)))];

    protected string ApiKey => llm.ApiKey;

    protected virtual IEnumerable<(string Name, string Value)> Headers => [("Authorization", $"Bearer {ApiKey}")];

    public virtual JsonObject Prompt(string text) => new() { ["role"] = "user", ["content"] = text };

    /// <summary>What one step's results add to the history.</summary>
    public abstract IEnumerable<JsonNode> Results(IEnumerable<(Call Call, string Result)> answered);

    public async Task<Reply> AskAsync(IReadOnlyList<JsonNode> history, Run run)
    {
        using var request = Json.Post(url, Json.Encode(writer => WriteRequest(writer, history)));
        foreach (var (name, value) in Headers)
        {
            request.Headers.TryAddWithoutValidation(name, value);
        }
        using var response = await http.SendAsync(request, HttpCompletionOption.ResponseHeadersRead, run.Cancellation);
        if (!response.IsSuccessStatusCode)
        {
            var detail = await response.Content.ReadAsStringAsync(run.Cancellation);
            throw new HttpRequestException($"HTTP {(int)response.StatusCode}: {detail}");
        }
        if (!llm.Stream)
        {
            return Read(JsonElement.Parse(await response.Content.ReadAsByteArrayAsync(run.Cancellation)));
        }
        var body = await response.Content.ReadAsStreamAsync(run.Cancellation);
        return await ReadStreamAsync(EventsAsync(body, run.Cancellation), run.OnText)
            ?? throw new IOException("The stream ended before the reply was complete.");
    }

    /// <summary>Null for no tools: the APIs refuse an empty list.</summary>
    protected static JsonArray? Declare(IReadOnlyList<Tool> tools, Func<Tool, JsonNode> declare) =>
        tools.Count == 0 ? null : [.. tools.Select(declare)];

    protected static JsonElement ParseArguments(string json) => JsonElement.Parse(json is "" ? "{}" : json);

    protected abstract Reply Read(JsonElement body);

    /// <summary>Null where the stream ends early.</summary>
    protected abstract Task<Reply?> ReadStreamAsync(IAsyncEnumerable<JsonElement> events, Action<string> onText);

    private void WriteRequest(Utf8JsonWriter writer, IReadOnlyList<JsonNode> history)
    {
        writer.WriteStartObject();
        foreach (var (name, value) in encodedFields)
        {
            writer.WritePropertyName(name);
            writer.WriteRawValue(value.Span, skipInputValidation: true);
        }
        writer.WriteStartArray(historyField);
        foreach (var item in history)
        {
            item.WriteTo(writer);
        }
        writer.WriteEndArray();
        writer.WriteEndObject();
    }

    // Reading to the very end returns the connection to the pool.
    private static async IAsyncEnumerable<JsonElement> EventsAsync(
        Stream body,
        [EnumeratorCancellation] CancellationToken cancellation)
    {
        var parser = SseParser.Create(body, JsonElement? (_, data) => data.SequenceEqual("[DONE]"u8) ? null : JsonElement.Parse(data));
        await foreach (var item in parser.EnumerateAsync(cancellation))
        {
            if (item.Data is { } data)
            {
                yield return data.Find("error") is { } error ? throw new IOException(error.ToString()) : data;
            }
        }
    }
}
