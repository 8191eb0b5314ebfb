using System.Diagnostics;

namespace Tare;

internal static class Clock
{
    private static readonly double NsPerTick = 1e9 / Stopwatch.Frequency;

    public static long Now() => Stopwatch.GetTimestamp();

    public static long NsBetween(long start, long end) => (long)((end - start) * NsPerTick);

    public static long NsSince(long start) => NsBetween(start, Now());
}
