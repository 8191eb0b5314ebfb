using System.Net.ServerSentEvents;
using System.Text.Json;
using System.Text.Json.Nodes;

namespace Tare.Plain;

/// <summary>MCP over streamable HTTP.</summary>
internal sealed class HttpMcpClient(HttpClient http, string address) : McpClient
{
    private const string SessionHeader = "Mcp-Session-Id";

    private readonly Uri url = new(address);
    private string? session;

    public override async Task CloseAsync()
    {
        if (session is not null)
        {
            using var request = new HttpRequestMessage(HttpMethod.Delete, url);
            using var response = await SendAsync(request, CancellationToken.None);
        }
    }

    protected override async Task NotifyAsync(JsonObject notification)
    {
        using var post = Json.Post(url, Json.Encode(notification));
        using var response = await SendAsync(post, CancellationToken.None);
        response.EnsureSuccessStatusCode();
    }

    protected override async Task<JsonElement> ExchangeAsync(long id, JsonObject request, CancellationToken cancellation)
    {
        using var post = Json.Post(url, Json.Encode(request));
        using var response = await SendAsync(post, cancellation);
        response.EnsureSuccessStatusCode();
        if (session is null && response.Headers.TryGetValues(SessionHeader, out var values))
        {
            session = values.First();
        }
        if (response.Content.Headers.ContentType?.MediaType != "text/event-stream")
        {
            return JsonElement.Parse(await response.Content.ReadAsByteArrayAsync(cancellation));
        }
        return SseParser.Create(await response.Content.ReadAsStreamAsync(cancellation))
            .Enumerate()
            .Where(item => item.Data is not "")
            .Select(item => JsonElement.Parse(item.Data))
            .First(message => AnsweredId(message) == id);
    }

    private Task<HttpResponseMessage> SendAsync(HttpRequestMessage request, CancellationToken cancellation)
    {
        request.Headers.TryAddWithoutValidation("Accept", "application/json, text/event-stream");
        if (session is not null)
        {
            request.Headers.Add(SessionHeader, session);
        }
        if (ProtocolVersion is not null)
        {
            request.Headers.Add("MCP-Protocol-Version", ProtocolVersion);
        }
        return http.SendAsync(request, cancellation);
    }
}
