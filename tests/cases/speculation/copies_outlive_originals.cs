// A copy of a large struct keeps its value when the original changes, on some paths, in a call, or just before an exit.
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

record struct Quad(long A, long B, long C, long D);
record struct Wide(long Key, string Name, Quad P, Quad Q, Quad R, Quad S) { public long Key = Key; }
record struct Middling(string Name, Quad P, Quad Q, byte Key) : IComparable<Middling>
{
    public int CompareTo(Middling other) => Key.CompareTo(other.Key);
}

static class Program
{
    static Wide Make(int i) => new(i, "w" + i, new(i, 1, 2, 3), default, default, new(4, 5, 6, -i));

    [MethodImpl(NoInlining)] static void Spoil(Span<Wide> wides) => wides.Fill(Make(77));
    [MethodImpl(NoInlining)] static long Whole(Wide wide) => wide.Key + wide.S.D * 3 + wide.Name.Length;

    static long OverArray(Wide[] wides, Wide[] same, int turn)
    {
        long sum = 0;
        int i = 0;
        foreach (Wide wide in wides)
        {
            if ((turn + i) % 3 == 0) same[i].Key += 100;
            else same[i].Name += "x";
            if (turn % 50 == 49) Spoil(same);
            sum = sum * 31 + wide.Key + wide.Name.Length + wide.S.D;
            i++;
        }
        return sum;
    }

    static long OverSpan(Span<Wide> wides, ref long key, int turn)
    {
        Wide first = wides[0], second = wides[1];
        key += 9;
        wides[1] = first;
        first.P = second.S;
        if (turn == 380) return Whole(second);
        return first.Key * 1000 + second.Key + first.P.D;
    }

    static long Caught(List<Wide> wides, long[] counts, int turn)
    {
        Wide last = default;
        try
        {
            foreach (Wide wide in wides)
            {
                last = wide;
                counts[wide.Key & 3] += wide.P.A;
                if (turn == 390) wides[0] = default;
            }
        }
        catch (InvalidOperationException) { return -Whole(last); }
        return last.Key + counts[1];
    }

    static long Sorted(int turn)
    {
        var keys = new Middling[20];
        var items = new Wide[keys.Length];
        for (int i = 0; i < keys.Length; i++) (keys[i], items[i]) = (new("m" + i, new(i, 0, 0, 0), default, (byte)(i * 7 + turn)), Make(i));
        Array.Sort(keys, items);
        Array.Reverse(keys);
        return keys.Zip(items).Aggregate(0L, (sum, pair) => sum * 31 + pair.First.P.A + pair.First.Name.Length + Whole(pair.Second));
    }

    static void Main()
    {
        long[] sums = new long[4], counts = new long[4];
        for (int turn = 0; turn < 400; turn++)
        {
            Wide[] wides = [Make(turn), Make(1), Make(2)];
            sums[0] = sums[0] * 7 + OverArray(wides, wides, turn);
            sums[1] = sums[1] * 7 + OverSpan(wides, ref wides[turn & 1].Key, turn);
            sums[2] = sums[2] * 7 + Caught([.. wides], counts, turn);
            if (turn % 20 == 0) sums[3] = sums[3] * 7 + Sorted(turn);
        }
        Console.WriteLine(string.Join("\n", sums));
    }
}
