namespace Interp;

/// <summary>Reads an integer from the start of UTF-8 text, for <c>Utf8Parser</c>.</summary>
internal static class Utf8Integers
{
    internal static bool TryRead<T>(ReadOnlySpan<byte> source, char format, out T value, out int consumed)
        where T : struct, IPrimitiveInteger<T>
    {
        var text = new Utf8Cursor(source);
        ulong magnitude, limit = Whole<T>.Greatest;
        bool negative = false, parsed;
        switch (format)
        {
            case '\0' or 'G' or 'g' or 'D' or 'd' or 'R' or 'r':
                negative = T.IsSigned && text.TakeSign();
                parsed = TakePlain(ref text, out magnitude);
                break;
            case 'N' or 'n':
                negative = !text.Take('+') && T.IsSigned && text.Take('-');
                parsed = TakeGrouped(ref text, out magnitude);
                break;
            case 'X' or 'x':
                limit = Whole<T>.Mask;
                parsed = TakeHexadecimal(ref text, out magnitude);
                break;
            default:
                throw NumberFormatter.BadSpecifier();
        }
        parsed &= magnitude <= (negative ? limit + 1 : limit);
        value = parsed ? T.Narrow(negative ? -(long)magnitude : (long)magnitude) : default;
        consumed = parsed ? text.Position : 0;
        return parsed;
    }

    private static bool TakePlain(ref Utf8Cursor text, out ulong magnitude)
    {
        magnitude = 0;
        ReadOnlySpan<byte> digits = text.TakeDigits();
        return !digits.IsEmpty && TryAppend(digits, ref magnitude);
    }

    /// <summary>Commas may be anywhere after the first digit, and the decimals must all be zeros.</summary>
    private static bool TakeGrouped(ref Utf8Cursor text, out ulong magnitude)
    {
        magnitude = 0;
        if (text.Take('.')) return text.Next == '0' && TakeZeros(ref text);
        if (!TakePlain(ref text, out magnitude)) return false;
        while (text.Take(','))
        {
            if (!TryAppend(text.TakeDigits(), ref magnitude)) return false;
        }
        return !text.Take('.') || TakeZeros(ref text);
    }

    private static bool TakeZeros(ref Utf8Cursor text) => !text.TakeDigits().ContainsAnyExcept((byte)'0');

    private static bool TakeHexadecimal(ref Utf8Cursor text, out ulong bits)
    {
        for (bits = 0; char.IsAsciiHexDigit(text.Next); text.Position++)
        {
            if (bits >> 60 != 0) return false;
            bits = bits << 4 | (uint)IntegerText.HexValue(text.Next);
        }
        return text.Position > 0;
    }

    /// <summary>Returns false on overflow.</summary>
    private static bool TryAppend(ReadOnlySpan<byte> digits, ref ulong magnitude)
    {
        const ulong Tenth = ulong.MaxValue / 10;
        ulong sum = magnitude;
        foreach (byte next in digits)
        {
            uint digit = (uint)(next - '0');
            if (sum >= Tenth && (sum > Tenth || digit > ulong.MaxValue % 10)) return false;
            sum = sum * 10 + digit;
        }
        magnitude = sum;
        return true;
    }
}
