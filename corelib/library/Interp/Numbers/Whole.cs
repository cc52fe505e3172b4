using System.Numerics;

namespace Interp;

/// <summary>Bit-level operations on a primitive integer type of any width.</summary>
internal static class Whole<T> where T : struct, IPrimitiveInteger<T>
{
    internal static int Width => Unsafe.SizeOf<T>() * 8;
    internal static ulong Mask => ulong.MaxValue >> (64 - Width);
    internal static ulong Greatest => T.IsSigned ? Mask >> 1 : Mask;
    internal static long Least => T.IsSigned ? ~(long)Greatest : 0;

    /// <summary>The value's bits, extended with zeros.</summary>
    internal static ulong Bits(T value) => (ulong)T.Widen(value) & Mask;

    internal static ulong Magnitude(T value) => T.IsNegative(value) ? (ulong)-T.Widen(value) : (ulong)T.Widen(value);

    /// <summary>Narrows, and throws if that loses anything.</summary>
    internal static T Exactly(long wide)
    {
        T narrow = T.Narrow(wide);
        if (T.Widen(narrow) != wide) Fail.Overflow();
        return narrow;
    }

    internal static bool HasLargerMagnitude(T x, T y) => Magnitude(x) == Magnitude(y) ? x > y : Magnitude(x) > Magnitude(y);
    internal static T PopCount(T value) => T.Narrow(BitOperations.PopCount(Bits(value)));
    internal static T LeadingZeroCount(T value) => T.Narrow(BitOperations.LeadingZeroCount(Bits(value)) - (64 - Width));
    internal static T TrailingZeroCount(T value) => T.Narrow(BitOperations.TrailingZeroCount(Bits(value) | ~Mask));
    internal static T RotateLeft(T value, int amount) => value << amount | value >>> -amount;

    internal static T Log2(T value)
    {
        if (T.IsNegative(value)) Fail.OutOfRange(nameof(value), Fail.NegativeNumber);
        return T.Narrow(BitOperations.Log2(Bits(value)));
    }

    internal static int ShortestBitLength(T value) =>
        T.IsNegative(value) ? 65 - BitOperations.LeadingZeroCount(Bits(~value)) : 64 - BitOperations.LeadingZeroCount(Bits(value));

    internal static bool TryWrite(T value, Span<byte> destination, bool bigEndian, out int written)
    {
        written = destination.Length < Width / 8 ? 0 : Width / 8;
        for (int i = 0; i < written; i++) destination[bigEndian ? written - 1 - i : i] = (byte)(Bits(value) >> (8 * i));
        return written > 0;
    }

    internal static bool TryRead(ReadOnlySpan<byte> source, bool bigEndian, bool isUnsigned, out T value)
    {
        value = default;
        bool negative = !isUnsigned && !source.IsEmpty && source[bigEndian ? 0 : source.Length - 1] >= 0x80;

        // Reading a negative number's complement makes both signs a check against the greatest value.
        ulong bits = 0;
        for (int i = 0; i < source.Length; i++)
        {
            if (bits >> 56 != 0) return false;
            bits = bits << 8 | (byte)(source[bigEndian ? i : source.Length - 1 - i] ^ (negative ? 0xFF : 0));
        }
        if (bits > Greatest || (negative && !T.IsSigned)) return false;
        value = T.Narrow((long)(negative ? ~bits : bits));
        return true;
    }
}
