using System.Text.Json;
using Tare;

namespace Runner;

internal sealed record Callable(string Name, string Description, JsonElement Schema, Func<JsonElement, CancellationToken, Task<string>> CallAsync);

/// <summary>The tool loop over one provider's official client.</summary>
internal delegate Func<Run, Task<Answer>> Loop(IReadOnlyDictionary<string, Callable> tools);

internal static class Usages
{
    public static Usage Plus(this Usage sum, long? input, long? output) => new(sum.InputTokens + input, sum.OutputTokens + output);
}
