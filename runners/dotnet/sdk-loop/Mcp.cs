using ModelContextProtocol.Client;
using Tare;

namespace Runner;

internal static class Mcp
{
    public static Task<McpClient> ConnectAsync(Server server, SetupOptions options)
    {
        IClientTransport transport = server.Url is { } url
            ? new HttpClientTransport(new() { Name = server.Name, Endpoint = new Uri(url) })
            : new StdioClientTransport(new()
            {
                Name = server.Name,
                Command = server.Command!,
                Arguments = [.. server.Args!],
                EnvironmentVariables = server.Env!.ToDictionary(entry => entry.Key, string? (entry) => entry.Value),
            });
        return McpClient.CreateAsync(transport, options.ConnectTimeout is { } limit ? new() { InitializationTimeout = limit } : null);
    }
}
