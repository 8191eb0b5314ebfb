using System.Text.Json;
using System.Text.Json.Nodes;

namespace Tare.Plain;

/// <summary>The part of MCP that a tool loop needs, over a transport that a subclass supplies.</summary>
internal abstract class McpClient
{
    private long lastId;

    protected string? ProtocolVersion { get; private set; }

    public async Task<List<Tool>> ConnectAsync()
    {
        var greeting = await RequestAsync("initialize", new JsonObject
        {
            ["protocolVersion"] = "2025-11-25",
            ["capabilities"] = new JsonObject(),
            ["clientInfo"] = new JsonObject { ["name"] = "tare-baseline", ["version"] = "1" },
        });
        ProtocolVersion = greeting.Text("protocolVersion");
        await NotifyAsync(Message("notifications/initialized", []));

        var tools = new List<Tool>();
        var cursor = "";
        do
        {
            var page = await RequestAsync("tools/list", cursor is "" ? [] : new() { ["cursor"] = cursor });
            tools.AddRange(page.Items("tools").Select(ReadTool));
            cursor = page.Text("nextCursor");
        }
        while (cursor is not "");
        return tools;
    }

    public abstract Task CloseAsync();

    protected abstract Task NotifyAsync(JsonObject notification);

    /// <summary>Sends a request and returns the message that answers it.</summary>
    protected abstract Task<JsonElement> ExchangeAsync(long id, JsonObject request, CancellationToken cancellation);

    protected static long? AnsweredId(JsonElement message) =>
        message.Find("method") is null ? message.Find("id")?.GetInt64() : null;

    private Tool ReadTool(JsonElement tool)
    {
        var name = tool.Text("name");
        return new Tool(name, tool.Text("description"), tool.GetProperty("inputSchema"), async (arguments, cancellation) =>
        {
            var parameters = new JsonObject { ["name"] = name, ["arguments"] = JsonObject.Create(arguments) };
            var result = await RequestAsync("tools/call", parameters, cancellation);
            return string.Join('\n', result.Items("content").Select(part => part.Text("text")));
        });
    }

    private async Task<JsonElement> RequestAsync(string method, JsonObject parameters, CancellationToken cancellation = default)
    {
        var id = Interlocked.Increment(ref lastId);
        var request = Message(method, parameters);
        request["id"] = id;
        try
        {
            var response = await ExchangeAsync(id, request, cancellation);
            return response.Find("result") ?? throw new IOException($"{method} failed: {response.Find("error")}");
        }
        catch (OperationCanceledException)
        {
            await NotifyAsync(Message("notifications/cancelled", new JsonObject { ["requestId"] = id }));
            throw;
        }
    }

    private static JsonObject Message(string method, JsonObject parameters) =>
        new() { ["jsonrpc"] = "2.0", ["method"] = method, ["params"] = parameters };
}
