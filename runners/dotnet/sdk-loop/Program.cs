using System.Text.Json;
using ModelContextProtocol.Client;
using ModelContextProtocol.Protocol;
using Runner;
using Tare;

await Kit.ServeAsync(async setup =>
{
    List<McpClient> servers = [];
    var tools = setup.NativeTools.ToDictionary(tool => tool.Name, tool => new Callable(tool.Name, tool.Description, tool.Schema, tool.CallAsync));
    foreach (var server in setup.Servers)
    {
        servers.Add(await Mcp.ConnectAsync(server, setup.Options));
        foreach (var tool in await servers[^1].ListToolsAsync())
        {
            tools[tool.Name] = new Callable(tool.Name, tool.Description, tool.JsonSchema, async (arguments, cancellation) =>
            {
                var result = await tool.CallAsync(arguments.Deserialize<Dictionary<string, object?>>(), cancellationToken: cancellation);
                return string.Join('\n', result.Content.OfType<TextContentBlock>().Select(block => block.Text));
            });
        }
    }
    return new Agent
    {
        Run = Parts.Create<Loop>(setup)(tools),
        Close = () => Task.WhenAll(servers.Select(server => server.DisposeAsync().AsTask())),
    };
});
