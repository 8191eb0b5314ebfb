namespace Tare;

/// <summary>What an adapter returns.</summary>
public sealed record Agent
{
    /// <summary>Answers one prompt. Several may be in flight.</summary>
    public required Func<Run, Task<Answer>> Run { get; init; }

    /// <summary>The framework's own shutdown.</summary>
    public Func<Task>? Close { get; init; }

    /// <summary>Each server's status, where the framework reports one.</summary>
    public IReadOnlyList<ServerStatus>? Servers { get; init; }
}

public sealed record Run
{
    public required string Prompt { get; init; }

    /// <summary>The conversation that the prompt continues; null for a fresh one.</summary>
    public string? Session { get; init; }

    /// <summary>Call this with each streamed text delta.</summary>
    public required Action<string> OnText { get; init; }

    /// <summary>Cancelled on <c>abort</c>.</summary>
    public required CancellationToken Cancellation { get; init; }
}

public sealed record Answer(string Text)
{
    /// <summary>The framework's own word for how the run ended; null where it has none.</summary>
    public Finish? Finish { get; init; }

    /// <summary>An error that the framework returns beside the text, without throwing it.</summary>
    public Exception? Error { get; init; }

    /// <summary>The framework's own total for the whole run. It is reported only if it has both counts.</summary>
    public Usage? Usage { get; init; }
}

public sealed record Usage(long? InputTokens, long? OutputTokens);

public enum Finish
{
    Stop,
    Truncated,
    StepLimit,
    Aborted,
    Error,
}

/// <summary>The status is <c>connected</c>, <c>failed</c> or another word of the framework's.</summary>
public sealed record ServerStatus(string Name, string Status);
