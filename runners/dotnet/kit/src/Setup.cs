using System.Text.Json.Serialization;

namespace Tare;

/// <summary>What an adapter builds its agent from.</summary>
public sealed record Setup
{
    public required string Variant { get; init; }
    public required Llm Llm { get; init; }
    public required IReadOnlyList<Server> Servers { get; init; }
    public required SetupOptions Options { get; init; }
    public string? SkillsDir { get; init; }
    public string? ConfigFile { get; init; }

    /// <summary>The tools that need approval, each with the answer to give.</summary>
    public IReadOnlyDictionary<string, bool>? Approvals { get; init; }

    /// <summary>Have the framework trim a session's history to this many messages.</summary>
    public int? KeepMessages { get; init; }

    /// <summary>The in-process tools to offer; empty unless the variant has some.</summary>
    [JsonIgnore]
    public IReadOnlyList<NativeTool> NativeTools { get; init; } = [];
}

public sealed record Llm
{
    public required string BaseUrl { get; init; }
    public required string ApiKey { get; init; }
    public required string Model { get; init; }

    /// <summary><c>chat</c>, <c>responses</c>, <c>anthropic</c> or <c>gemini</c>.</summary>
    public required string Api { get; init; }
    public required bool Stream { get; init; }

    /// <summary>Turn the model's thinking on, through the framework's own option.</summary>
    public bool Reasoning { get; init; }
}

/// <summary>An MCP server: a <see cref="Command"/> to spawn, or a <see cref="Url"/>.</summary>
public sealed record Server(
    string Name,
    string? Command,
    IReadOnlyList<string>? Args,
    IReadOnlyDictionary<string, string>? Env,
    string? Url);

/// <summary>Null means the framework's default.</summary>
public sealed record SetupOptions
{
    public int? ConnectTimeoutMs { get; init; }
    public int? ToolTimeoutMs { get; init; }
    public int? RequestTimeoutMs { get; init; }
    public int? MaxRetries { get; init; }
    public int? MaxSteps { get; init; }
    public bool? IsolateServers { get; init; }
    public bool? StructuredResults { get; init; }
    public bool? FeedToolErrors { get; init; }
    public bool? PrefixToolNames { get; init; }
    public bool? ReconnectServers { get; init; }
    public bool? NegotiateEra { get; init; }
    public bool? KeepSchemas { get; init; }
    public bool? KeepArguments { get; init; }
    public bool? KeepResults { get; init; }
    public bool? KeepReasoning { get; init; }
    public bool? StreamUsage { get; init; }
    public bool? KeepHistory { get; init; }

    [JsonIgnore]
    public TimeSpan? ConnectTimeout => Span(ConnectTimeoutMs);

    [JsonIgnore]
    public TimeSpan? ToolTimeout => Span(ToolTimeoutMs);

    [JsonIgnore]
    public TimeSpan? RequestTimeout => Span(RequestTimeoutMs);

    private static TimeSpan? Span(int? ms) => ms is null ? null : TimeSpan.FromMilliseconds(ms.Value);
}
