using System.Text.Json;
using System.Text.Json.Serialization;

namespace Tare;

internal sealed record Command(
    string Type,
    long Id,
    IReadOnlyList<string>? Prompts,
    int? Concurrency,
    string? Session,
    NativeScript? Native);

internal sealed record NativeScript(string Secret, IReadOnlyList<NativeToolScript> Tools);

internal sealed record NativeToolScript(string Name, bool Throws, int DelayMs, int ResultBytes);

internal sealed record RunnerEvent(string Type, long? Id = null, long? Ns = null)
{
    public int? Protocol { get; init; }
    public string? Runtime { get; init; }
    public IReadOnlyDictionary<string, string>? Versions { get; init; }
    public IReadOnlyList<ServerStatus>? Servers { get; init; }
    public IReadOnlyList<RunReport>? Runs { get; init; }
    public Thrown? Error { get; init; }
}

internal sealed record RunReport(long Ns, long StartNs)
{
    public long? FirstTokenNs { get; init; }
    public string? Text { get; init; }
    public Finish? Finish { get; init; }
    public Usage? Usage { get; init; }
    public Thrown? Error { get; init; }
}

internal sealed class FinishConverter() : JsonStringEnumConverter<Finish>(JsonNamingPolicy.KebabCaseLower);

// Generated serializers keep reflection out of every runner's cold start.
[JsonSourceGenerationOptions(
    PropertyNamingPolicy = JsonKnownNamingPolicy.CamelCase,
    DefaultIgnoreCondition = JsonIgnoreCondition.WhenWritingNull,
    Converters = [typeof(FinishConverter)])]
[JsonSerializable(typeof(Command))]
[JsonSerializable(typeof(Setup))]
[JsonSerializable(typeof(RunnerEvent))]
internal sealed partial class Protocol : JsonSerializerContext;
