// Probes for fields that only constructors write. Most read a field before and after something that could write any.

using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

class Shelf
{
    public int Width, Count, Lent;
    public int[] Slots;

    [MethodImpl(NoInlining)] public Shelf(int width, int[] slots) { Width = width; Slots = slots ?? []; }
}

struct Tag(int number) { public readonly int Number = number; }

static class Probe
{
    [MethodImpl(NoInlining)] static void Apply(Action action) => action();

    [MethodImpl(NoInlining)] public static int AcrossCall(Shelf shelf, Action action) { int before = shelf.Width; Apply(action); return before + shelf.Width; }
    [MethodImpl(NoInlining)] public static int AcrossByref(Shelf shelf, ref int number) { int before = shelf.Width; number = 1; return before + shelf.Width; }
    [MethodImpl(NoInlining)] public static int Written(Shelf shelf, Action action) { int before = shelf.Count; Apply(action); return before + shelf.Count; }
    [MethodImpl(NoInlining)] public static int Lent(Shelf shelf, Action action) { int before = shelf.Lent; Apply(action); return before + shelf.Lent; }
    [MethodImpl(NoInlining)] public static int InStruct(ref Tag tag, Action action) { int before = tag.Number; Apply(action); return before + tag.Number; }
    [MethodImpl(NoInlining)] public static int AcrossConstructor(Shelf shelf) { int before = shelf.Width; _ = new Shelf(1, null); return before + shelf.Width; }

    [MethodImpl(NoInlining)]
    public static int InLoop(Shelf shelf, Action action)
    {
        int sum = 0;
        for (int i = 0; i < shelf.Slots.Length; i++)
        {
            Apply(action);
            sum += shelf.Slots[i];
        }
        return sum;
    }
}

static class Program
{
    static void Main()
    {
        var (shelf, tags) = (new Shelf(5, [1, 2, 3, 4, 5, 6]), new Tag[1]);
        Action change = () => tags[0] = new Tag(shelf.Count++);
        long sum = 0;
        for (int i = 0; i < 100; i++)
        {
            sum += Probe.AcrossCall(shelf, change) + Probe.AcrossByref(shelf, ref shelf.Lent) + Probe.Written(shelf, change);
            sum += Probe.Lent(shelf, change) + Probe.InStruct(ref tags[0], change);
            sum += Probe.AcrossConstructor(shelf) + Probe.InLoop(shelf, change);
        }
        Console.WriteLine(sum);
    }
}
