namespace Interp;

/// <summary>Reads a real number from the start of UTF-8 text, for <c>Utf8Parser</c>.</summary>
internal static class Utf8Reals
{
    private const int StackRoom = 48, DecimalDigits = 29;

    /// <summary>The parts of <c>[sign]whole[.decimals][e[sign]exponent]</c>.</summary>
    private ref struct Parts
    {
        internal ReadOnlySpan<byte> Whole, Decimals;
        internal int Exponent, Length;
        internal bool Negative, HasExponent;
    }

    internal static bool TryRead(ReadOnlySpan<byte> source, char format, bool single, out double value, out int consumed)
    {
        if (!TryScan(source, format, out Parts parts)) return TryReadSymbol(source, out value, out consumed);
        (value, consumed) = (0, 0);
        if (format is 'E' or 'e' && !parts.HasExponent) return false;
        int room = parts.Length + FloatText.ExponentRoom;
        var number = new Digits(room <= StackRoom ? stackalloc byte[StackRoom] : new byte[room], NumberKind.Float);
        Fill(ref number, parts);
        (value, consumed) = (FloatText.FromDigits(number, single), parts.Length);
        return true;
    }

    internal static bool TryRead(ReadOnlySpan<byte> source, char format, out decimal value, out int consumed)
    {
        (value, consumed) = (0, 0);
        if (!TryScan(source, format, out Parts parts) || (format is 'E' or 'e' && !parts.HasExponent)) return false;
        var number = new Digits(parts.Length <= StackRoom ? stackalloc byte[StackRoom] : new byte[parts.Length], NumberKind.Decimal);
        Fill(ref number, parts);

        // Unlike decimal.Parse, a tie just after the last digit that can fit rounds away from zero.
        if (!decimal.TryFromDigits(number, tiesAway: number[DecimalDigits] != '0', out value)) return false;
        consumed = parts.Length;
        return true;
    }

    private static bool TryScan(ReadOnlySpan<byte> source, char format, out Parts parts)
    {
        if (format is not ('\0' or 'G' or 'g' or 'E' or 'e' or 'F' or 'f')) throw NumberFormatter.BadSpecifier();
        var text = new Utf8Cursor(source);
        parts = new Parts { Negative = text.TakeSign(), Whole = text.TakeDigits() };
        if (text.Take('.')) parts.Decimals = text.TakeDigits();
        if (parts.Whole.IsEmpty && parts.Decimals.IsEmpty) return false;
        parts.HasExponent = text.Take('e') || text.Take('E');
        if (parts.HasExponent)
        {
            bool down = text.TakeSign();
            ReadOnlySpan<byte> digits = text.TakeDigits();
            if (digits.IsEmpty || format is 'F' or 'f') return false;
            int size = Utf8Cursor.ValueOf(digits, NumberScanner.ExponentLimit);
            parts.Exponent = down ? -size : size;
        }
        parts.Length = text.Position;
        return true;
    }

    private static void Fill(ref Digits number, scoped Parts parts)
    {
        int count = 0;
        foreach (byte digit in parts.Whole)
        {
            if (count > 0 || digit != '0') number.Ascii[count++] = digit;
        }
        foreach (byte digit in parts.Decimals)
        {
            if (count > 0 || digit != '0') number.Ascii[count++] = digit;
        }
        (number.Count, number.Point, number.Negative) = (count, count - parts.Decimals.Length + parts.Exponent, parts.Negative);
    }

    private static bool TryReadSymbol(ReadOnlySpan<byte> source, out double value, out int consumed)
    {
        var text = new Utf8Cursor(source);
        bool negative = text.TakeSign();
        if (text.TakeInAnyCase("Infinity")) value = negative ? double.NegativeInfinity : double.PositiveInfinity;
        else value = text.TakeInAnyCase("NaN") ? double.NaN : 0;
        consumed = value == 0 ? 0 : text.Position;
        return consumed > 0;
    }
}
