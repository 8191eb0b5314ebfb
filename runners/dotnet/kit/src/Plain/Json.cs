using System.Buffers;
using System.Net.Http.Headers;
using System.Text.Encodings.Web;
using System.Text.Json;
using System.Text.Json.Nodes;

namespace Tare.Plain;

/// <summary>JSON as it travels: UTF-8, with no escaping meant for HTML.</summary>
internal static class Json
{
    private static readonly JsonWriterOptions Options = new() { Encoder = JavaScriptEncoder.UnsafeRelaxedJsonEscaping };

    public static ReadOnlyMemory<byte> Encode(Action<Utf8JsonWriter> write)
    {
        var buffer = new ArrayBufferWriter<byte>();
        using (var writer = new Utf8JsonWriter(buffer, Options))
        {
            write(writer);
        }
        return buffer.WrittenMemory;
    }

    public static ReadOnlyMemory<byte> Encode(JsonNode node) => Encode(writer => node.WriteTo(writer));

    public static HttpRequestMessage Post(Uri url, ReadOnlyMemory<byte> body)
    {
        var content = new ReadOnlyMemoryContent(body);
        content.Headers.ContentType = new MediaTypeHeaderValue("application/json");
        return new HttpRequestMessage(HttpMethod.Post, url) { Content = content };
    }

    /// <summary>A property, unless it is absent or null.</summary>
    public static JsonElement? Find(this JsonElement element, string name) =>
        element.TryGetProperty(name, out var value) && value.ValueKind != JsonValueKind.Null ? value : null;

    /// <summary>A string property; empty where it is absent.</summary>
    public static string Text(this JsonElement element, string name) => element.Find(name)?.GetString() ?? "";

    /// <summary>A count of tokens; 0 where it, or the whole usage, is absent.</summary>
    public static long Count(this JsonElement? usage, string name) => usage?.Find(name)?.GetInt64() ?? 0;

    public static JsonObject ToObject(this JsonElement element) => JsonObject.Create(element)!;

    public static JsonElement ToElement(this JsonNode node) => JsonElement.Parse(Encode(node).Span);

    /// <summary>Adds to the end of a string property.</summary>
    public static void Append(this JsonNode node, string name, string text) => node[name] = (string?)node[name] + text;

    /// <summary>The items of an array property; none where it is absent.</summary>
    public static IEnumerable<JsonElement> Items(this JsonElement element, string name) =>
        element.Find(name) is { } array ? array.EnumerateArray() : [];
}
