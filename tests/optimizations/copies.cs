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
    [MethodImpl(NoInlining)] public static long Inlined(Holder holder) => KeyOf(holder.Value);
    [MethodImpl(NoInlining)] public static long Overwritten(Holder holder, Holder other) => KeyAfterStore(holder.Value, other);
}

static class Program
{
    static void Main()
    {
        var (holder, other, sum) = (new Holder(), new Holder(), 0L);
        for (int i = 0; i < 600; i++)
        {
            Probe.Assigned(other, holder);
            sum += Probe.PassedOn(other.Value) + Probe.PassedFromHeap(other) + Probe.Inlined(holder);
            sum += Probe.PassedLocal(holder) + Probe.SeldomPassed(holder) + Probe.Overwritten(holder, holder);
        }
        Console.WriteLine(sum);
    }
}
