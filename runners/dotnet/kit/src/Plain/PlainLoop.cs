using System.Text.Json;
using System.Text.Json.Nodes;

namespace Tare.Plain;

internal sealed record Tool(
    string Name,
    string Description,
    JsonElement Schema,
    Func<JsonElement, CancellationToken, Task<string>> CallAsync);

/// <summary>The tool loop with no framework: no retries, no timeouts and no step cap.</summary>
public sealed class PlainLoop
{
    private readonly HttpClient http;
    private readonly McpClient[] clients;
    private readonly Dictionary<string, Tool> tools;
    private readonly ModelApi model;

    private PlainLoop(Llm llm, HttpClient http, McpClient[] clients, List<Tool> offered)
    {
        this.http = http;
        this.clients = clients;
        tools = offered.ToDictionary(tool => tool.Name);
        model = llm.Api switch
        {
            "chat" => new ChatApi(http, llm, offered),
            "responses" => new ResponsesApi(http, llm, offered),
            "anthropic" => new AnthropicApi(http, llm, offered),
            "gemini" => new GeminiApi(http, llm, offered),
            _ => throw new NotSupportedException($"The plain loop does not speak the API {llm.Api}"),
        };
    }

    public static async Task<PlainLoop> ConnectAsync(Setup setup)
    {
        // HttpClient keeps connections alive and sets TCP_NODELAY by default.
        var http = new HttpClient { Timeout = Timeout.InfiniteTimeSpan };
        var clients = setup.Servers
            .Select(McpClient (server) => server.Url is { } url ? new HttpMcpClient(http, url) : new StdioMcpClient(server))
            .ToArray();
        var listed = await Task.WhenAll(clients.Select(client => client.ConnectAsync()));
        var native = setup.NativeTools.Select(tool => new Tool(tool.Name, tool.Description, tool.Schema, tool.CallAsync));
        return new PlainLoop(setup.Llm, http, clients, [.. listed.SelectMany(page => page), .. native]);
    }

    public async Task<Answer> RunAsync(Run run)
    {
        List<JsonNode> history = [model.Prompt(run.Prompt)];
        var usage = new Usage(0, 0);
        while (true)
        {
            var reply = await model.AskAsync(history, run);
            usage = new Usage(usage.InputTokens + reply.InputTokens, usage.OutputTokens + reply.OutputTokens);
            if (reply.Calls.Count == 0)
            {
                return new Answer(reply.Text) { Finish = reply.Finish, Usage = usage };
            }
            var results = await Task.WhenAll(reply.Calls.Select(call => tools[call.Name].CallAsync(call.Arguments, run.Cancellation)));
            history.AddRange(reply.Items);
            history.AddRange(model.Results(reply.Calls.Zip(results)));
        }
    }

    public async Task CloseAsync()
    {
        await Task.WhenAll(clients.Select(client => client.CloseAsync()));
        http.Dispose();
    }
}
