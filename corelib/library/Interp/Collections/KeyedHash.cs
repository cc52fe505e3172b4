namespace Interp;

/// <summary>
/// The hash codes that programs see, which depend on a key that each runtime draws at random. Whoever supplies a table's keys
/// cannot then choose ones that collide. Taking the seed also keeps a static constructor that gets here from running at build time.
/// </summary>
internal static class KeyedHash
{
    private const ulong Spread = 0x9E3779B97F4A7C15;

    private static readonly ulong Start = (ulong)Natives.RandomSeed();
    private static readonly ulong Mask = (ulong)Natives.RandomSeed();
    private static readonly ulong Multiplier = (ulong)Natives.RandomSeed() | 1;

    internal static int Of(ReadOnlySpan<char> text)
    {
        ulong state = Start + (uint)text.Length, tail = 0;
        int at = 0;
        for (; at <= text.Length - 4; at += 4) state = Absorb(state, Unsafe.As<char, ulong>(ref Unsafe.Add(ref text.first, at)));
        for (; at < text.Length; at++) tail = tail << 16 | text[at];
        return Finish(Absorb(state, tail));
    }

    internal static int IgnoringCase(ReadOnlySpan<char> text)
    {
        ulong state = Start + (uint)text.Length, word = 0;
        for (int at = 0; at < text.Length; at++)
        {
            word = word << 16 | Chars.InCase(text, at, upper: true);
            if (at % 4 == 3) state = Absorb(state, word);
        }
        return Finish(Absorb(state, word));
    }

    /// <summary>Takes one more hash code into a state that starts as 0.</summary>
    internal static ulong Combine(ulong state, int hash) => ((state << 32 | state >> 32) + (uint)hash + Mask) * Multiplier;

    internal static int Finish(ulong state) => (int)((state ^ state >> 32) * Spread >> 32);

    /// <summary>Folds a 128-bit product. Both factors are secret, so no choice of words cancels out or makes it zero.</summary>
    private static ulong Absorb(ulong state, ulong word)
    {
        ulong left = word ^ Mask, right = state ^ Multiplier;
        return left * right ^ Intrinsics.MultiplyHigh(left, right);
    }
}
