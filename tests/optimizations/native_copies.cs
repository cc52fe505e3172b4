// Probes for byrefs that could be to native memory, since `Unsafe.Add` has run.
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

[InlineArray(20)] struct Filler { long first; }
struct Wide { public long Key; public Filler Filler; }

static class Probe
{
    static long KeyOf(Wide wide) => wide.Key;

    [MethodImpl(NoInlining)] public static long Inlined(ref Wide shared) => KeyOf(shared);
    [MethodImpl(NoInlining)] public static long Element(ref long start, int index) => Unsafe.Add(ref start, index);

    [MethodImpl(NoInlining)]
    public static long Validated(ref Wide shared)
    {
        Wide own = shared;
        return own.Key < 1000 ? own.Key : -1;
    }
}

static class Program
{
    static void Main()
    {
        var (wide, sum) = (new Wide(), 0L);
        for (int i = 0; i < 600; i++)
        {
            wide.Key = i;
            sum += Probe.Inlined(ref wide) + Probe.Validated(ref wide) + Probe.Element(ref wide.Key, i & 1);
        }
        Console.WriteLine(sum);
    }
}
