using System.Numerics;

namespace Interp;

/// <summary>Knuth's subtractive generator, with the lags and seeding that give a seeded <see cref="Random"/> .NET's sequence.</summary>
internal sealed class SubtractiveGenerator
{
    private const int Size = 55, Lag = 21, GoldenRatio = 161803398;

    private readonly int[] ring = new int[Size];
    private int position;

    internal SubtractiveGenerator(int seed)
    {
        int previous = ring[Size - 1] = GoldenRatio - (seed == int.MinValue ? int.MaxValue : Math.Abs(seed)), current = 1;
        for (int step = 1; step < Size; step++)
        {
            ring[step * Lag % Size - 1] = current;
            (previous, current) = (current, Difference(previous, current));
        }
        for (int step = 0; step < 4 * Size; step++) ring[step % Size] = Difference(ring[step % Size], ring[(step + 31) % Size]);
    }

    /// <summary>A number from zero up to, but not including, <c>int.MaxValue</c>.</summary>
    internal int Next()
    {
        int at = position, value = ring[at] - ring[at < Size - Lag ? at + Lag : at + Lag - Size];
        position = at == Size - 1 ? 0 : at + 1;
        return ring[at] = value == int.MaxValue ? value - 1 : value < 0 ? value + int.MaxValue : value;
    }

    internal double NextDouble() => Next() * (1.0 / int.MaxValue);

    private static int Difference(int a, int b) => a - b < 0 ? a - b + int.MaxValue : a - b;
}

/// <summary>The xoshiro256** generator, seeded by the operating system.</summary>
internal sealed class XoshiroGenerator
{
    private ulong a = Seed() | 1, b = Seed(), c = Seed(), d = Seed();

    internal void Fill(Span<byte> bytes)
    {
        for (; bytes.Length >= sizeof(ulong); bytes = bytes[sizeof(ulong)..]) Unsafe.WriteUnaligned(ref bytes[0], Next());
        foreach (ref byte next in bytes) next = (byte)Next();
    }

    internal ulong Next()
    {
        ulong result = BitOperations.RotateLeft(b * 5, 7) * 9, ac = a ^ c, bd = b ^ d;
        (a, b, c, d) = (a ^ bd, b ^ ac, ac ^ b << 17, BitOperations.RotateLeft(bd, 45));
        return result;
    }

    internal double NextDouble() => (Next() >> 11) * (1.0 / (1L << 53));

    /// <summary>A uniform number below the bound: the high half of a product, drawn again in the rare case that would be biased.</summary>
    internal ulong Below(ulong bound)
    {
        ulong draw = Next();
        while (draw * bound < bound && draw * bound < (0 - bound) % bound) draw = Next();
        return Intrinsics.MultiplyHigh(draw, bound);
    }

    private static ulong Seed() => (ulong)Natives.RandomSeed();
}
