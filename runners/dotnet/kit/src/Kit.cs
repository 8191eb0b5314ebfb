using System.Text;
using System.Text.Json;

namespace Tare;

/// <summary>The runner protocol, around one adapter.</summary>
public static class Kit
{
    /// <summary>Serves commands, and ends the process after <c>close</c> or the end of input.</summary>
    public static async Task ServeAsync(Func<Setup, Task<Agent>> adapter)
    {
        using var output = Console.OpenStandardOutput();
        Console.OutputEncoding = new UTF8Encoding(encoderShouldEmitUTF8Identifier: false);
        Console.SetOut(Console.Error);
        var writing = new Lock();
        void Send(RunnerEvent message)
        {
            byte[] line = [.. JsonSerializer.SerializeToUtf8Bytes(message, Protocol.Default.RunnerEvent), (byte)'\n'];
            lock (writing)
            {
                output.Write(line);
            }
        }

        async Task AnswerAsync(Agent agent, Arrival arrival)
        {
            var runs = await Batch.RunAsync(agent, arrival);
            Inbox.Finished(arrival.Command.Id);
            Send(new RunnerEvent("run_ok", arrival.Command.Id) { Runs = runs });
        }

        Send(new RunnerEvent("hello")
        {
            Protocol = 1,
            Runtime = $"dotnet {Environment.Version}",
            // The driver reads package versions from the build; assemblies do not carry them.
            Versions = new Dictionary<string, string>(),
        });

        Agent? agent = null;
        await foreach (var arrival in Inbox.Open().ReadAllAsync())
        {
            var id = arrival.Command.Id;
            switch (arrival.Command.Type)
            {
                case "setup":
                    var setup = ReadSetup(arrival);
                    var ready = await TimeAsync("setup_ok", id, async () => agent = await adapter(Known(setup)));
                    Send(ready with { Servers = agent?.Servers });
                    break;
                case "run" when agent is not null:
                    var answering = AnswerAsync(agent, arrival);
                    // Two sessions may each have a command in flight.
                    if (arrival.Command.Session is null)
                    {
                        await answering;
                    }
                    break;
                case "close":
                    Send(await TimeAsync("close_ok", id, () => agent?.Close?.Invoke() ?? Task.CompletedTask));
                    Environment.Exit(0);
                    break;
                default:
                    var unexpected = new Thrown("ProtocolError", $"Unexpected command: {arrival.Command.Type}");
                    Send(new RunnerEvent("error", id) { Error = unexpected });
                    break;
            }
        }
    }

    private static Setup ReadSetup(Arrival arrival)
    {
        var setup = JsonSerializer.Deserialize(arrival.Line, Protocol.Default.Setup)!;
        var native = arrival.Command.Native;
        return setup with
        {
            NativeTools = native?.Tools.Select(tool => new NativeTool(native.Secret, tool)).ToList() ?? [],
        };
    }

    private static Setup Known(Setup setup) =>
        setup.Llm.Api is "chat" or "responses" or "anthropic" or "gemini"
            ? setup
            : throw new NotSupportedException($"The kit does not know the API {setup.Llm.Api}");

    private static async Task<RunnerEvent> TimeAsync(string type, long id, Func<Task> work)
    {
        var start = Clock.Now();
        try
        {
            await work();
            return new RunnerEvent(type, id, Clock.NsSince(start));
        }
        catch (Exception error)
        {
            return new RunnerEvent("error", id, Clock.NsSince(start)) { Error = Thrown.From(error) };
        }
    }
}
