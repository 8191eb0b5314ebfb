using System.Reflection;

namespace Tare;

/// <summary>What one model API contributes to an adapter, such as its chat client.</summary>
public interface IPart<out T>
{
    T Create(Setup setup);
}

/// <summary>
/// A part is a file named after an API, such as <c>Anthropic.cs</c>, with a class named <c>AnthropicPart</c>.
/// An install leaves out the parts of other APIs, so an adapter finds its part by name.
/// </summary>
public static class Parts
{
    public static T Create<T>(Setup setup)
    {
        var name = char.ToUpperInvariant(setup.Llm.Api[0]) + setup.Llm.Api[1..];
        var type = Assembly.GetEntryAssembly()?.GetType($"Runner.{name}Part")
            ?? throw new NotSupportedException($"This build has no {name}.cs with a class Runner.{name}Part");
        return ((IPart<T>)Activator.CreateInstance(type)!).Create(setup);
    }
}
