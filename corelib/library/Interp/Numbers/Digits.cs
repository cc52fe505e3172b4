namespace Interp;

/// <summary>The few rules of formatting that depend on the number's type.</summary>
internal enum NumberKind
{
    Integer,

    /// <summary>The general format shows trailing zeros, and never an exponent unless it has a precision.</summary>
    Decimal,

    /// <summary>Zero keeps its sign.</summary>
    Float,
}

/// <summary>
/// A number as decimal digits: 0.d1d2... x 10^<see cref="Point"/>, where d1 is not zero. Every number type is formatted by
/// filling one of these for <see cref="NumberFormatter"/>, and parsed by reading the one that <see cref="NumberScanner"/> fills.
/// </summary>
internal ref struct Digits(Span<byte> buffer, NumberKind kind)
{
    /// <summary>ASCII digits, of which the first <see cref="Count"/> are in use.</summary>
    internal readonly Span<byte> Ascii = buffer;
    internal readonly NumberKind Kind = kind;

    /// <summary>Zero for the number zero. Trailing zeros may be counted, which is how a decimal shows its scale.</summary>
    internal int Count;

    /// <summary>How many digits come before the decimal point. For zero, minus the number of decimals it was written with.</summary>
    internal int Point;

    internal bool Negative;

    /// <summary>The digit at any place, with zeros outside the stored ones.</summary>
    internal readonly char this[int index] => (uint)index < (uint)Count ? (char)Ascii[index] : '0';

    /// <summary>The value of at most 19 digits from any place.</summary>
    internal readonly ulong Read(int start, int count)
    {
        ulong value = 0;
        for (int i = start; i < start + count; i++) value = value * 10 + this[i] - '0';
        return value;
    }

    /// <summary>Becomes the integer with these ASCII digits, divided by 10^<paramref name="scale"/>.</summary>
    internal void Set(scoped ReadOnlySpan<char> integer, bool negative, int scale = 0)
    {
        integer = integer.TrimStart('0');
        for (int i = 0; i < integer.Length; i++) Ascii[i] = (byte)integer[i];
        (Count, Point, Negative) = (integer.Length, integer.Length - scale, negative);
    }

    /// <summary>Keeps at most this many digits, rounding a half away from zero, and drops trailing zeros.</summary>
    internal void Round(int kept)
    {
        bool up = this[kept] >= '5';
        Count = Math.Max(0, Math.Min(kept, Count));
        while (Count > 0 && Ascii[Count - 1] == (up ? '9' : '0')) Count--;
        if (up && Count > 0)
        {
            Ascii[Count - 1]++;
        }
        else if (up)
        {
            Ascii[Count++] = (byte)'1';
            Point++;
        }
        else if (Count == 0)
        {
            Point = 0;
            Negative &= Kind == NumberKind.Float;
        }
    }
}
