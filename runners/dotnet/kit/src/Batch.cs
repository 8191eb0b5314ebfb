namespace Tare;

/// <summary>Times the runs of one <c>run</c> command.</summary>
internal static class Batch
{
    public static async Task<RunReport[]> RunAsync(Agent agent, Arrival arrival)
    {
        var prompts = arrival.Command.Prompts ?? [];
        var reports = new RunReport[prompts.Count];
        var taken = -1;

        async Task WorkAsync()
        {
            for (int index; (index = Interlocked.Increment(ref taken)) < prompts.Count;)
            {
                reports[index] = await TimeAsync(agent, prompts[index], arrival);
            }
        }

        var workers = Enumerable.Range(0, arrival.Command.Session is null ? arrival.Command.Concurrency ?? 1 : 1);
        await Task.WhenAll(workers.Select(_ => Task.Run(WorkAsync)));
        return reports;
    }

    private static async Task<RunReport> TimeAsync(Agent agent, string prompt, Arrival arrival)
    {
        long firstToken = 0;
        var run = new Run
        {
            Prompt = prompt,
            Session = arrival.Command.Session,
            Cancellation = arrival.Cancellation,
            OnText = text =>
            {
                if (firstToken == 0 && !string.IsNullOrEmpty(text))
                {
                    firstToken = Clock.Now();
                }
            },
        };

        Answer? answer = null;
        Exception? thrown = null;
        var start = Clock.Now();
        try
        {
            answer = await agent.Run(run);
        }
        catch (Exception error)
        {
            thrown = error;
        }
        var ns = Clock.NsSince(start);

        thrown ??= answer?.Error;
        return new RunReport(ns, Clock.NsBetween(arrival.At, start))
        {
            FirstTokenNs = firstToken == 0 ? null : Clock.NsBetween(start, firstToken),
            Text = answer?.Text ?? (thrown is null ? "" : null),
            Finish = answer?.Finish,
            Usage = answer?.Usage is { InputTokens: >= 0, OutputTokens: >= 0 } usage ? usage : null,
            Error = thrown is null ? null : Thrown.From(thrown),
        };
    }
}
