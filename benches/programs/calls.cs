// Usage: calls SHAPE COUNT. Prints the nanoseconds that COUNT calls of that shape take.
// Every loop picks its receiver from an array, so that no check can be moved out of it.
using System.Diagnostics;

interface IStep { int Next(int value); }

abstract class Step : IStep
{
    public int Stride = 3;

    public int Direct(int value) => value + Stride;

    public abstract int Next(int value);
}

class Add : Step { public override int Next(int value) => value + Stride; }
class Subtract : Step { public override int Next(int value) => value - Stride; }
class Flip : Step { public override int Next(int value) => value ^ Stride; }
class Set : Step { public override int Next(int value) => value | Stride; }
class Clear : Step { public override int Next(int value) => value & ~Stride; }
class Scale : Step { public override int Next(int value) => value * Stride; }
class Mirror : Step { public override int Next(int value) => Stride - value; }
class Shift : Step { public override int Next(int value) => value >> Stride; }

static class Program
{
    const int Receivers = 8, WarmUpRuns = 100, WarmUpCalls = 200;
    static int result;

    static Step[] Repeat(params Step[] steps) => Enumerable.Range(0, Receivers).Select(i => steps[i % steps.Length]).ToArray();

    static Step[] EveryClass() => [new Add(), new Subtract(), new Flip(), new Set(), new Clear(), new Scale(), new Mirror(), new Shift()];

    static int CallDirect(Step[] steps, long count)
    {
        int value = 0;
        for (long i = 0; i < count; i++) value = steps[i & (Receivers - 1)].Direct(value);
        return value;
    }

    static int CallVirtual(Step[] steps, long count)
    {
        int value = 0;
        for (long i = 0; i < count; i++) value = steps[i & (Receivers - 1)].Next(value);
        return value;
    }

    static int CallInterface(IStep[] steps, long count)
    {
        int value = 0;
        for (long i = 0; i < count; i++) value = steps[i & (Receivers - 1)].Next(value);
        return value;
    }

    static int CallDelegate(Func<int, int>[] steps, long count)
    {
        int value = 0;
        for (long i = 0; i < count; i++) value = steps[i & (Receivers - 1)](value);
        return value;
    }

    static long Time<T>(Func<T[], long, int> loop, T[] receivers, long count)
    {
        for (int i = 0; i < WarmUpRuns; i++) result = loop(receivers, WarmUpCalls);
        long start = Stopwatch.GetTimestamp();
        result = loop(receivers, count);
        return (long)((Stopwatch.GetTimestamp() - start) * 1e9 / Stopwatch.Frequency);
    }

    static void Main(string[] args)
    {
        long count = long.Parse(args[1]);
        Console.WriteLine(args[0] switch
        {
            "direct" => Time(CallDirect, Repeat(new Add()), count),
            // Only the classes that have an instance count as implementors.
            "sealed" => Time<IStep>(CallInterface, Repeat(new Add()), count),
            "two-implementors" => Time<IStep>(CallInterface, Repeat(new Add(), new Flip()), count),
            // Eight classes have instances, but the call sees one of them.
            "guarded" => Time<IStep>(CallInterface, Repeat(EveryClass()[0]), count),
            "megamorphic-virtual" => Time(CallVirtual, EveryClass(), count),
            "megamorphic-interface" => Time<IStep>(CallInterface, EveryClass(), count),
            "delegate" => Time(CallDelegate, Repeat(new Add()).Select(step => new Func<int, int>(step.Next)).ToArray(), count),
            _ => throw new ArgumentException($"There is no shape named {args[0]}."),
        });
    }
}
