using System.Collections.Concurrent;
using System.Text;
using System.Text.Json;
using System.Threading.Channels;

namespace Tare;

internal sealed record Arrival(Command Command, string Line, long At, CancellationToken Cancellation);

/// <summary>Reads commands on a thread of its own, so that a busy run cannot hold up an abort.</summary>
internal static class Inbox
{
    private static readonly ConcurrentDictionary<long, CancellationTokenSource> Running = new();

    /// <summary>After this, an abort of the command does nothing.</summary>
    public static void Finished(long id) => Running.TryRemove(id, out _);

    public static ChannelReader<Arrival> Open()
    {
        var arrivals = Channel.CreateUnbounded<Arrival>();
        new Thread(() => Read(arrivals.Writer)) { IsBackground = true, Name = "Tare input" }.Start();
        return arrivals.Reader;
    }

    private static void Read(ChannelWriter<Arrival> arrivals)
    {
        using var input = new StreamReader(Console.OpenStandardInput(), Encoding.UTF8);
        while (input.ReadLine() is { } line)
        {
            if (string.IsNullOrWhiteSpace(line))
            {
                continue;
            }
            var at = Clock.Now();
            var command = Parse(line);
            if (command.Type != "abort")
            {
                var cancellation = command.Type == "run" ? Running.GetOrAdd(command.Id, _ => new()).Token : default;
                arrivals.TryWrite(new Arrival(command, line, at, cancellation));
            }
            else if (Running.TryGetValue(command.Id, out var source))
            {
                // The framework's cancellation callbacks must not run on this thread.
                _ = source.CancelAsync();
            }
        }
        Environment.Exit(0);
    }

    private static Command Parse(string line)
    {
        try
        {
            return JsonSerializer.Deserialize(line, Protocol.Default.Command)
                ?? throw new JsonException("Expected an object.");
        }
        catch (JsonException error)
        {
            Console.Error.WriteLine($"Not a command: {line}\n{error.Message}");
            Environment.Exit(2);
            throw;
        }
    }
}
