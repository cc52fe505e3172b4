namespace Interp;

/// <summary>Consumes ASCII from the start of UTF-8 text. A method that returns false consumes nothing.</summary>
internal ref struct Utf8Cursor(ReadOnlySpan<byte> text)
{
    private readonly ReadOnlySpan<byte> text = text;

    internal int Position;

    internal readonly char Next => (uint)Position < (uint)text.Length ? (char)text[Position] : '\0';

    internal bool Take(char expected)
    {
        if (Next != expected) return false;
        Position++;
        return true;
    }

    internal bool Take(string expected)
    {
        if (text.Length - Position < expected.Length) return false;
        for (int i = 0; i < expected.Length; i++)
        {
            if (text[Position + i] != expected[i]) return false;
        }
        Position += expected.Length;
        return true;
    }

    internal bool TakeInAnyCase(string expected)
    {
        if (text.Length - Position < expected.Length) return false;
        if (!System.Text.Ascii.EqualsIgnoreCase(text.Slice(Position, expected.Length), expected)) return false;
        Position += expected.Length;
        return true;
    }

    /// <summary>Takes a plus or a minus if there is one, and tells whether it was a minus.</summary>
    internal bool TakeSign() => !Take('+') && Take('-');

    /// <summary>Takes as many digits as there are, which may be none.</summary>
    internal ReadOnlySpan<byte> TakeDigits()
    {
        int start = Position, end = start;
        while ((uint)end < (uint)text.Length && char.IsAsciiDigit((char)text[end])) end++;
        Position = end;
        return text[start..end];
    }

    /// <summary>Takes exactly so many digits.</summary>
    internal bool TakeNumber(int width, out int value)
    {
        value = 0;
        if (text.Length - Position < width) return false;
        foreach (byte digit in text.Slice(Position, width))
        {
            if (!char.IsAsciiDigit((char)digit)) return false;
            value = value * 10 + (digit - '0');
        }
        Position += width;
        return true;
    }

    /// <summary>The value of a run of digits, or the limit if that is less.</summary>
    internal static int ValueOf(ReadOnlySpan<byte> digits, int limit)
    {
        long value = 0;
        foreach (byte digit in digits) value = Math.Min(value * 10 + (digit - '0'), limit);
        return (int)value;
    }
}
