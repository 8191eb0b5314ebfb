using System.Collections.Concurrent;
using System.Diagnostics;
using System.Text;
using System.Text.Json;
using System.Text.Json.Nodes;

namespace Tare.Plain;

/// <summary>MCP over the standard input and output of a child process.</summary>
internal sealed class StdioMcpClient : McpClient
{
    private static readonly TimeSpan ExitGrace = TimeSpan.FromSeconds(2);

    private readonly Process process;
    private readonly Lock writing = new();
    private readonly ConcurrentDictionary<long, TaskCompletionSource<JsonElement>> waiting = new();
    private volatile Exception? failure;

    public StdioMcpClient(Server server)
    {
        var start = new ProcessStartInfo(server.Command!, server.Args ?? [])
        {
            RedirectStandardInput = true,
            RedirectStandardOutput = true,
            StandardOutputEncoding = Encoding.UTF8,
        };
        foreach (var (name, value) in server.Env ?? new Dictionary<string, string>())
        {
            start.Environment[name] = value;
        }
        process = Process.Start(start)!;
        _ = ReadAsync(server.Name);
    }

    public override async Task CloseAsync()
    {
        process.StandardInput.Close();
        try
        {
            await process.WaitForExitAsync().WaitAsync(ExitGrace);
        }
        catch (TimeoutException)
        {
            process.Kill();
        }
        process.Dispose();
    }

    protected override Task NotifyAsync(JsonObject notification)
    {
        Write(notification);
        return Task.CompletedTask;
    }

    protected override async Task<JsonElement> ExchangeAsync(long id, JsonObject request, CancellationToken cancellation)
    {
        var response = new TaskCompletionSource<JsonElement>(TaskCreationOptions.RunContinuationsAsynchronously);
        waiting[id] = response;
        try
        {
            Write(request);
            return await response.Task.WaitAsync(cancellation);
        }
        finally
        {
            waiting.TryRemove(id, out _);
        }
    }

    private void Write(JsonObject message)
    {
        if (failure is not null)
        {
            throw failure;
        }
        byte[] line = [.. Json.Encode(message).Span, (byte)'\n'];
        lock (writing)
        {
            process.StandardInput.BaseStream.Write(line);
        }
    }

    private async Task ReadAsync(string name)
    {
        try
        {
            while (await process.StandardOutput.ReadLineAsync() is { } line)
            {
                var message = JsonElement.Parse(line);
                if (AnsweredId(message) is { } id && waiting.TryGetValue(id, out var response))
                {
                    response.TrySetResult(message);
                }
            }
            failure = new IOException($"The MCP server {name} closed its output.");
        }
        catch (Exception error)
        {
            failure = error;
        }
        foreach (var response in waiting.Values)
        {
            response.TrySetException(failure);
        }
    }
}
