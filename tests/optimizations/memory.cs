// Probes for allocations, locals, loads and write barriers.
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

class Point { public int X, Y; }
class Link { public object Next; }

static class Probe
{
    [MethodImpl(NoInlining)] static int Opaque(ref int x) => x++;
    [MethodImpl(NoInlining)] static int Call(Func<int, int> function) => function(3);
    static int Apply(Func<int, int> function) => function(3);
    static object Wrap(int x) => x;
    static void Bump(ref int x) => x++;

    [MethodImpl(NoInlining)]
    public static int LocalObject(int x, int y)
    {
        var point = new Point { X = x, Y = y };
        return point.X + point.Y;
    }

    [MethodImpl(NoInlining)]
    public static int ObjectOnColdPath(int x, Link keeper)
    {
        var point = new Point { X = x };
        if (x == 599) StoreInOld(keeper, point);
        return point.X;
    }

    [MethodImpl(NoInlining)] public static Point ReturnedObject(int x) => new Point { X = x };
    [MethodImpl(NoInlining)] public static int LocalBox(int x) => (int)Wrap(x) + 1;
    [MethodImpl(NoInlining)] public static object ReturnedBox(int x) => Wrap(x);
    [MethodImpl(NoInlining)] public static int LocalClosure(int k) => Apply(x => x + k);
    [MethodImpl(NoInlining)] public static int PassedClosure(int k) => Call(x => x + k);

    [MethodImpl(NoInlining)]
    public static int SumOfList(IEnumerable<int> items)
    {
        int sum = 0;
        foreach (int item in items) sum += item;
        return sum;
    }

    [MethodImpl(NoInlining)] public static IEnumerator<int> ReturnedEnumerator(IEnumerable<int> items) => items.GetEnumerator();

    [MethodImpl(NoInlining)]
    public static int InlinedByref(int x)
    {
        Bump(ref x);
        return x;
    }

    [MethodImpl(NoInlining)] public static int PassedByref(int x) => Opaque(ref x) + x;

    [MethodImpl(NoInlining)]
    public static int LoadPastOtherField(Point a, Point b)
    {
        a.X = 5;
        b.Y = 6;
        return a.X;
    }

    [MethodImpl(NoInlining)]
    public static int LoadPastSameField(Point a, Point b)
    {
        a.X = 5;
        b.X = 6;
        return a.X;
    }

    static int AroundAddition(Point point, ref int count)
    {
        point.X = 5;
        count += 2;
        return point.X;
    }

    [MethodImpl(NoInlining)] public static int LoadPastElementByref(Point a, int[] counts, long i) => AroundAddition(a, ref counts[i & 1]);
    [MethodImpl(NoInlining)] public static int LoadPastAnyByref(Point a, ref int count) => AroundAddition(a, ref count);

    [MethodImpl(NoInlining)] public static Link StoreInNew(object next) => new Link { Next = next };
    [MethodImpl(NoInlining)] public static void StoreInOld(Link link, object next) => link.Next = next;
}

static class Program
{
    static void Main()
    {
        var (list, point, keeper) = (new List<int> { 3, 1, 4, 1, 5 }, new Point(), new Link());
        long sum = 0;
        for (int i = 0; i < 600; i++)
        {
            Probe.StoreInOld(keeper, Probe.StoreInNew(list));
            sum += Probe.LocalObject(i, 2) + Probe.ObjectOnColdPath(i, keeper) + Probe.ReturnedObject(i).X;
            sum += Probe.LocalBox(i) + (int)Probe.ReturnedBox(i) + Probe.LocalClosure(i) + Probe.PassedClosure(i);
            sum += Probe.SumOfList(list) + (Probe.ReturnedEnumerator(list).MoveNext() ? 1 : 0);
            sum += Probe.InlinedByref(i) + Probe.PassedByref(i);
            sum += Probe.LoadPastOtherField(point, point) + Probe.LoadPastSameField(point, point);
            sum += Probe.LoadPastElementByref(point, new int[2], i) + Probe.LoadPastAnyByref(point, ref point.X);
        }
        Console.WriteLine($"{sum} {((Point)keeper.Next).X}");
    }
}
