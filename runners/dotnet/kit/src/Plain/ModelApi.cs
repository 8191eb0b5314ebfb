using System.Net.Http.Headers;
using System.Net.ServerSentEvents;
using System.Runtime.CompilerServices;
using System.Text.Json;
using System.Text.Json.Nodes;

namespace Tare.Plain;

internal sealed record Call(string Id, string Name, string Arguments);

internal sealed record Reply(string Text, IReadOnlyList<Call> Calls, Finish Finish);

/// <summary>What the two model APIs share: one POST, answered in one piece or as events.</summary>
internal abstract class ModelApi(HttpClient http, Llm llm, string path, string historyField, JsonArray tools)
{
    private readonly Uri url = new(llm.BaseUrl + path);
    private readonly AuthenticationHeaderValue authorization = new("Bearer", llm.ApiKey);
    private readonly ReadOnlyMemory<byte> encodedTools = tools.Count == 0 ? default : Json.Encode(tools);

    public static JsonArray Begin(string prompt) => new(new JsonObject { ["role"] = "user", ["content"] = prompt });

    /// <summary>Adds a reply and the results of its calls to the history.</summary>
    public abstract void Extend(JsonArray history, Reply reply, string[] results);

    public async Task<Reply> AskAsync(JsonArray history, Run run)
    {
        using var request = Json.Post(url, Json.Encode(writer => WriteRequest(writer, history)));
        request.Headers.Authorization = authorization;
        using var response = await http.SendAsync(request, HttpCompletionOption.ResponseHeadersRead, run.Cancellation);
        if (!response.IsSuccessStatusCode)
        {
            var detail = await response.Content.ReadAsStringAsync(run.Cancellation);
            throw new HttpRequestException($"HTTP {(int)response.StatusCode}: {detail}");
        }
        var body = await response.Content.ReadAsStreamAsync(run.Cancellation);
        if (llm.Stream)
        {
            return await ReadStreamAsync(EventsAsync(body, run.Cancellation), run.OnText)
                ?? throw new IOException("The stream ended before the reply was complete.");
        }
        using var document = await JsonDocument.ParseAsync(body, cancellationToken: run.Cancellation);
        return Read(document.RootElement);
    }

    protected abstract Reply Read(JsonElement body);

    /// <summary>Null where the stream ends early.</summary>
    protected abstract Task<Reply?> ReadStreamAsync(IAsyncEnumerable<JsonElement> events, Action<string> onText);

    private void WriteRequest(Utf8JsonWriter writer, JsonArray history)
    {
        writer.WriteStartObject();
        writer.WriteString("model", llm.Model);
        writer.WriteBoolean("stream", llm.Stream);
        writer.WritePropertyName(historyField);
        history.WriteTo(writer);
        if (!encodedTools.IsEmpty)
        {
            writer.WritePropertyName("tools");
            writer.WriteRawValue(encodedTools.Span, skipInputValidation: true);
        }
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
