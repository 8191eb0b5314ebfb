using System.ComponentModel;
using System.ComponentModel.DataAnnotations;
using System.Text.Json.Serialization;

namespace Tasks;

internal enum Status
{
    [JsonStringEnumMemberName("open")] Open,
    [JsonStringEnumMemberName("in_progress")] InProgress,
    [JsonStringEnumMemberName("done")] Done,
}

internal enum Priority
{
    [JsonStringEnumMemberName("low")] Low,
    [JsonStringEnumMemberName("medium")] Medium,
    [JsonStringEnumMemberName("high")] High,
}

internal enum Resolution
{
    [JsonStringEnumMemberName("fixed")] Fixed,
    [JsonStringEnumMemberName("duplicate")] Duplicate,
    [JsonStringEnumMemberName("abandoned")] Abandoned,
}

internal sealed class Person
{
    [Description("Full name."), MinLength(1)]
    public required string Name { get; init; }

    [Description("Team, if known.")]
    public string? Team { get; init; }
}

internal sealed record Item(
    int Id,
    string Title,
    Status Status,
    [property: JsonPropertyName("due_date")] DateOnly DueDate,
    string[]? Comments = null);
