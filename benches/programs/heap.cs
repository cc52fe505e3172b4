// Usage: heap CASE COUNT. Prints the nanoseconds that COUNT allocations, or COUNT full collections, take.
using System.Diagnostics;

class Node(Node left, Node right)
{
    public readonly Node Left = left, Right = right;
}

static class Program
{
    // Objects in the small ring die young. Those in the large one outlive the nursery, and die in the old space.
    const int SmallRing = 16, LargeRing = 1 << 21;

    static Node Tree(int size) => size == 0 ? null : new Node(Tree(size / 2), Tree((size - 1) / 2));

    // Storing each object makes it escape, so that the compiler cannot remove the allocation.
    static void Objects(object[] ring, long count)
    {
        for (long i = 0; i < count; i++) ring[i & (ring.Length - 1)] = new Node(null, null);
    }

    static void Arrays(object[] ring, long count)
    {
        for (long i = 0; i < count; i++) ring[i & (ring.Length - 1)] = new int[64];
    }

    static void Collections(Node live, long count)
    {
        for (long i = 0; i < count; i++) GC.Collect();
        GC.KeepAlive(live);
    }

    static long Time<T>(Action<T, long> loop, T state, long warmUp, long count)
    {
        // The first run is compiled in its loop, and the second as a whole.
        loop(state, warmUp);
        loop(state, warmUp);
        long start = Stopwatch.GetTimestamp();
        loop(state, count);
        return (long)((Stopwatch.GetTimestamp() - start) * 1e9 / Stopwatch.Frequency);
    }

    static void Main(string[] args)
    {
        long count = long.Parse(args[1]);
        Console.WriteLine(args[0] switch
        {
            "object" => Time(Objects, new object[SmallRing], 500_000, count),
            "array" => Time(Arrays, new object[SmallRing], 100_000, count),
            "survivor" => Time(Objects, new object[LargeRing], LargeRing, count),
            "empty" => Time(Collections, Tree(0), 1, count),
            "100k-live" => Time(Collections, Tree(100_000), 1, count),
            "1m-live" => Time(Collections, Tree(1_000_000), 1, count),
            _ => throw new ArgumentException($"There is no case named {args[0]}."),
        });
    }
}
