using System.Text;
using System.Text.Json;
using System.Threading.Channels;

namespace Tare;

internal sealed record Arrival(Command Command, string Line, long At, CancellationToken Cancellation);

/// <summary>Reads commands on a thread of its own, so that a busy run cannot hold up an abort.</summary>
internal static class Inbox
{
    public static ChannelReader<Arrival> Open()
    {
        var arrivals = Channel.CreateUnbounded<Arrival>();
        new Thread(() => Read(arrivals.Writer)) { IsBackground = true, Name = "Tare input" }.Start();
        return arrivals.Reader;
    }

    private static void Read(ChannelWriter<Arrival> arrivals)
    {
        using var input = new StreamReader(Console.OpenStandardInput(), Encoding.UTF8);
        (long Id, CancellationTokenSource Source)? latest = null;
        while (input.ReadLine() is { } line)
        {
            var at = Clock.Now();
            var command = Parse(line);
            if (command.Type != "abort")
            {
                latest = (command.Id, new CancellationTokenSource());
                arrivals.TryWrite(new Arrival(command, line, at, latest.Value.Source.Token));
            }
            else if (latest?.Id == command.Id)
            {
                // The framework's cancellation callbacks must not run on this thread.
                _ = latest.Value.Source.CancelAsync();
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
