using System.Globalization;
using System.Security.Cryptography;
using System.Text;
using System.Text.Json;
using System.Text.Json.Nodes;

namespace Tare;

/// <summary>An in-process tool, which signs each result with a receipt.</summary>
public sealed class NativeTool
{
    private const string Time = "12:00";

    private readonly byte[] key;
    private readonly NativeToolScript script;
    private readonly Func<JsonElement, string> value;

    internal NativeTool(string secret, NativeToolScript script)
    {
        key = Encoding.UTF8.GetBytes(secret);
        this.script = script;
        (Description, Schema, value) = Define(script.Name);
    }

    public string Name => script.Name;
    public string Description { get; }

    /// <summary>The JSON Schema of the arguments.</summary>
    public JsonElement Schema { get; }

    /// <summary>The tool as a method with typed parameters, for a framework that derives the schema from those.</summary>
    public Delegate Method => Name switch
    {
        "get_weather" => (string city, string tag, CancellationToken cancellation) =>
            RespondAsync(Weather(city), tag, cancellation),
        "add" => (double a, double b, string tag, CancellationToken cancellation) =>
            RespondAsync(Sum(a, b), tag, cancellation),
        "echo" => (string text, string tag, CancellationToken cancellation) => RespondAsync(text, tag, cancellation),
        _ => (CancellationToken cancellation) => RespondAsync(Time, "", cancellation),
    };

    public Task<string> CallAsync(JsonElement arguments, CancellationToken cancellation = default) =>
        RespondAsync(value(arguments), arguments.TryGetProperty("tag", out var tag) ? tag.ToString() : "", cancellation);

    private async Task<string> RespondAsync(string result, string tag, CancellationToken cancellation)
    {
        if (script.DelayMs > 0)
        {
            await Task.Delay(script.DelayMs, cancellation);
        }
        if (script.Throws)
        {
            throw new InvalidOperationException("tool exploded");
        }
        var receipt = Receipt(tag);
        var width = Math.Max(0, script.ResultBytes - receipt.Length - 1);
        return $"{result.PadRight(width, '.')} {receipt}";
    }

    private string Receipt(string tag)
    {
        var hash = HMACSHA256.HashData(key, Encoding.UTF8.GetBytes($"{Name}:{tag}"));
        return $"rcpt_{Convert.ToHexStringLower(hash, 0, 8)}";
    }

    private static (string, JsonElement, Func<JsonElement, string>) Define(string name) => name switch
    {
        "get_weather" => (
            "Get the current weather in a city.",
            ObjectSchema(("city", "string"), ("tag", "string")),
            arguments => Weather(arguments.GetProperty("city").ToString())),
        "add" => (
            "Add two numbers.",
            ObjectSchema(("a", "number"), ("b", "number"), ("tag", "string")),
            arguments => Sum(arguments.GetProperty("a").GetDouble(), arguments.GetProperty("b").GetDouble())),
        "echo" => (
            "Repeat a text.",
            ObjectSchema(("text", "string"), ("tag", "string")),
            arguments => arguments.GetProperty("text").ToString()),
        "get_time" => ("Get the current time.", ObjectSchema(), _ => Time),
        _ => throw new ArgumentException($"The kit has no native tool named {name}."),
    };

    private static string Weather(string city) => $"Sunny, 22C in {city}";

    private static string Sum(double a, double b) => (a + b).ToString(CultureInfo.InvariantCulture);

    private static JsonElement ObjectSchema(params (string Name, string Type)[] parameters)
    {
        var properties = new JsonObject();
        var required = new JsonArray();
        foreach (var (name, type) in parameters)
        {
            properties[name] = new JsonObject { ["type"] = type };
            required.Add((JsonNode)name);
        }
        var schema = new JsonObject
        {
            ["type"] = "object",
            ["properties"] = properties,
            ["required"] = required,
        };
        return JsonElement.Parse(schema.ToJsonString());
    }
}
