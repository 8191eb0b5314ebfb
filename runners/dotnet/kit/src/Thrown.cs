namespace Tare;

/// <summary>An exception as its caller sees it when it is logged: its message, then those of its causes.</summary>
internal sealed record Thrown(string Name, string Message)
{
    private const int MaxCauses = 16;

    public static Thrown From(Exception error)
    {
        var message = error.Message;
        foreach (var cause in CausesOf(error).Take(MaxCauses))
        {
            if (!message.Contains(cause.Message, StringComparison.Ordinal))
            {
                message += $" (cause: {cause.GetType().Name}: {cause.Message})";
            }
        }
        return new Thrown(error.GetType().Name, message);
    }

    private static IEnumerable<Exception> CausesOf(Exception error)
    {
        IEnumerable<Exception> direct = error switch
        {
            AggregateException aggregate => aggregate.InnerExceptions,
            { InnerException: { } inner } => [inner],
            _ => [],
        };
        return direct.SelectMany(cause => CausesOf(cause).Prepend(cause));
    }
}
