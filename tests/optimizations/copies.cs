// Probes for structs that are copied as blocks.
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

[InlineArray(20)] struct Filler { long first; }
struct Wide { public long Key; public Filler Filler; }
class Holder { public Wide Value; }

static class Probe
{
    [MethodImpl(NoInlining)] static long Opaque(Wide wide) => wide.Key;
    static long KeyOf(Wide wide) => wide.Key;
    static long KeyAtLast(Wide wide) => wide.Key == 599 ? Opaque(wide) : wide.Key;

    static long KeyAfterStore(Wide wide, Holder other)
    {
        other.Value.Key++;
        return wide.Key;
    }

    static long PassedAfterStore(Wide wide, Holder other)
    {
        other.Value.Key++;
        return wide.Key + Opaque(wide);
    }

    [MethodImpl(NoInlining)] public static void Assigned(Holder to, Holder from) => to.Value = from.Value;
    [MethodImpl(NoInlining)] public static long PassedOn(Wide wide) => Opaque(wide);
    [MethodImpl(NoInlining)] public static long PassedFromHeap(Holder holder) => Opaque(holder.Value);
    [MethodImpl(NoInlining)] public static long PassedLocal(Holder holder)
    {
        Wide wide = holder.Value;
        wide.Key++;
        return Opaque(wide);
    }

    [MethodImpl(NoInlining)] public static long SeldomPassed(Holder holder) => KeyAtLast(holder.Value);
    static long mixed;

    static void Mix(long seed)
    {
        for (int i = 0; i < 3; i++) mixed = ((mixed + (seed ^ i)) * 3 ^ mixed >> 3) + seed * 5 - (mixed >> 7 ^ mixed << 2) + (seed >> 1);
    }

    [MethodImpl(NoInlining)] public static long AroundRareCall(Holder holder, int turn)
    {
        Wide own = holder.Value;
        long sum = 0;
        for (int i = 0; i < 500; i++)
        {
            Wide copy = own;
            if (i == 7) Mix(turn);
            sum += copy.Key;
            own.Key++;
        }
        return sum;
    }

    [MethodImpl(NoInlining)] public static long Inlined(Holder holder) => KeyOf(holder.Value);
    [MethodImpl(NoInlining)] public static long Overwritten(Holder holder, Holder other) => KeyAfterStore(holder.Value, other);
    [MethodImpl(NoInlining)] public static long OverwrittenAndPassed(Holder holder, Holder other) => PassedAfterStore(holder.Value, other);
    [MethodImpl(NoInlining)] public static long ThroughSpan(Span<Wide> wides) => KeyOf(wides[0]);

    [MethodImpl(NoInlining)] public static void Tally(List<Wide> wides, long[] counts)
    {
        foreach (Wide wide in wides)
        {
            counts[0] += wide.Key;
            counts[wide.Key & 3] += wide.Key;
        }
    }
}

static class Program
{
    static void Main()
    {
        var (holder, other, sum) = (new Holder(), new Holder(), 0L);
        var (wides, counts) = (new List<Wide> { default, new() { Key = 5 } }, new long[4]);
        for (int i = 0; i < 600; i++)
        {
            Probe.Assigned(other, holder);
            Probe.AroundRareCall(holder, i);
            sum += Probe.PassedOn(other.Value) + Probe.PassedFromHeap(other) + Probe.Inlined(holder);
            sum += Probe.PassedLocal(holder) + Probe.SeldomPassed(holder) + Probe.Overwritten(holder, holder);
            sum += Probe.OverwrittenAndPassed(other, other) + Probe.ThroughSpan([holder.Value]);
            Probe.Tally(wides, counts);
        }
        Console.WriteLine(sum + counts.Sum());
    }
}
