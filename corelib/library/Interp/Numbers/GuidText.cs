namespace Interp;

/// <summary>Reads and writes the digits of a <see cref="Guid"/> by a layout, in which each run of # is a group of hexadecimal digits.</summary>
internal static class GuidText
{
    internal static string Write(UInt128 bits, string layout)
    {
        string result = Natives.NewString(layout.Length), digits = Convert.HexDigits(lowercase: true);
        Span<char> text = result.Writable;
        ulong half = bits.Upper;
        for (int at = 0, pairs = 0; at < layout.Length; at++)
        {
            if (layout[at] != '#')
            {
                text[at] = layout[at];
                continue;
            }
            text[at] = digits[(int)(half >> 60)];
            text[++at] = digits[(int)(half >> 56) & 15];
            half = ++pairs == 8 ? bits.Lower : half << 8;
        }
        return result;
    }

    /// <summary>Takes only text that has a digit for each #.</summary>
    internal static bool TryReadPlain(ReadOnlySpan<char> text, ReadOnlySpan<char> layout, out UInt128 bits)
    {
        bits = 0u;
        if (text.Length != layout.Length) return false;
        ulong upper = 0, lower = 0;
        for (int at = 0; at < layout.Length; at++)
        {
            if (layout[at] != '#')
            {
                if (text[at] != layout[at]) return false;
                continue;
            }
            int first = IntegerText.HexValue(text[at]), second = IntegerText.HexValue(text[++at]);
            if ((first | second) > 15) return false;
            (upper, lower) = (upper << 8 | lower >> 56, lower << 8 | (uint)(first << 4 | second));
        }
        bits = new(upper, lower);
        return true;
    }

    /// <summary>Each group has its full width. Between hyphens, a plus sign and then 0x may take the place of leading zeros.</summary>
    internal static bool TryReadFixed(ReadOnlySpan<char> text, ReadOnlySpan<char> layout, out UInt128 bits)
    {
        const int LastDigitsAlwaysPlain = 8;
        if (TryReadPlain(text, layout, out bits)) return true;
        if (text.Length != layout.Length) return false;
        bool allowsPrefix = layout.Contains('-');
        for (int at = 0, width; at < layout.Length; at += Math.Max(width, 1))
        {
            width = GroupWidth(layout[at..]);
            if (width == 0 && text[at] != layout[at]) return false;
            ReadOnlySpan<char> digits = text.Slice(at, width);
            int prefix = allowsPrefix ? PrefixLength(width > LastDigitsAlwaysPlain ? digits[..^LastDigitsAlwaysPlain] : digits) : 0;
            if (!TryReadDigits(digits[prefix..], out UInt128 group)) return false;
            bits = bits << width * 4 | group;
        }
        return true;
    }

    /// <summary>Spaces may be anywhere, and a group may have any number of digits.</summary>
    internal static bool TryReadFree(ReadOnlySpan<char> spaced, ReadOnlySpan<char> layout, out UInt128 bits)
    {
        bits = 0u;
        ReadOnlySpan<char> text = string.Concat(spaced.ToString().Split());
        for (int at = 0, width; at < layout.Length; at += Math.Max(width, 1))
        {
            width = GroupWidth(layout[at..]);
            int length = width == 0 ? 1 : text.IndexOf(layout[at + width]);
            if (length <= 0 || text.IsEmpty || (width == 0 && char.ToLowerInvariant(text[0]) != layout[at])) return false;
            if (width > 0)
            {
                // A group of four digits may hold up to eight, of which the last ones count.
                ReadOnlySpan<char> digits = text[PrefixLength(text[..length])..length].TrimStart('0');
                if (digits.Length > (width == 2 ? 2 : 8) || !TryReadDigits(digits, out UInt128 group)) return false;
                bits = bits << width * 4 | group & (UInt128.One << width * 4) - 1u;
            }
            text = text[length..];
        }
        return text.IsEmpty;
    }

    private static int GroupWidth(ReadOnlySpan<char> layout) => layout.Length - layout.TrimStart('#').Length;

    private static int PrefixLength(ReadOnlySpan<char> digits)
    {
        int sign = digits is ['+', ..] ? 1 : 0;
        return digits[sign..] is ['0', 'x' or 'X', ..] ? sign + 2 : sign;
    }

    private static bool TryReadDigits(ReadOnlySpan<char> digits, out UInt128 value)
    {
        value = 0u;
        foreach (char digit in digits)
        {
            if (!char.IsAsciiHexDigit(digit)) return false;
            value = value << 4 | (uint)IntegerText.HexValue(digit);
        }
        return true;
    }
}
