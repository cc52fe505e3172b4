using static System.TimeSpan;

namespace Interp;

/// <summary>Reads a <see cref="TimeSpan"/> from the start of UTF-8 text, for <c>Utf8Parser</c>.</summary>
internal static class Utf8Durations
{
    private const int MostNumbers = 5, FractionDigits = 7;

    internal static bool TryRead(ReadOnlySpan<byte> source, char format, out TimeSpan value, out int consumed)
    {
        if (format is not ('\0' or 'c' or 't' or 'T' or 'g' or 'G')) throw NumberFormatter.BadSpecifier();
        (value, consumed) = (default, 0);
        var text = new Utf8Cursor(source);
        while (text.Next is ' ' or '\t') text.Position++;
        bool negative = text.Take('-');

        Span<int> numbers = stackalloc int[MostNumbers];
        Span<char> separators = stackalloc char[MostNumbers];
        int count = 0;
        while (true)
        {
            ReadOnlySpan<byte> digits = text.TakeDigits();
            bool isFraction = count > 1 && separators[count - 1] == '.';
            if (digits.IsEmpty || (isFraction && digits.Length > FractionDigits)) return false;
            numbers[count] = Utf8Cursor.ValueOf(digits, int.MaxValue);
            for (int i = digits.Length; isFraction && i < FractionDigits; i++) numbers[count] *= 10;
            separators[count++] = text.Next;
            if (text.Next is not (':' or '.')) break;
            if (count == MostNumbers) return false;
            text.Position++;
        }

        if (FieldsOf(separators[..(count - 1)], format) is not { } fields || !TryAddUp(fields, numbers, negative, out value)) return false;
        consumed = text.Position;
        return true;
    }

    /// <summary>The separators tell which field each number is.</summary>
    private static string FieldsOf(ReadOnlySpan<char> separators, char format) => separators switch
    {
        ":::." when format is 'g' or 'G' => "dhmsf",
        _ when format == 'G' => null,
        "" => "d",
        ":" => "hm",
        "::" => "hms",
        "::." => "hmsf",
        ":::" when format == 'g' => "dhms",
        _ when format == 'g' => null,
        ".:" => "dhm",
        ".::" => "dhms",
        ".::." => "dhmsf",
        _ => null,
    };

    private static bool TryAddUp(string fields, ReadOnlySpan<int> numbers, bool negative, out TimeSpan value)
    {
        value = default;
        ulong size = 0;
        for (int i = 0; i < fields.Length; i++)
        {
            (long most, long ticks) = fields[i] switch
            {
                'd' => (long.MaxValue / TicksPerDay, TicksPerDay),
                'h' => (23, TicksPerHour),
                'm' => (59, TicksPerMinute),
                's' => (59, TicksPerSecond),
                _ => (TicksPerSecond - 1, 1),
            };
            if (numbers[i] > most) return false;
            size += (ulong)(numbers[i] * ticks);
        }
        if (size > (ulong)long.MaxValue + (negative ? 1u : 0u)) return false;
        value = new TimeSpan(negative ? -(long)size : (long)size);
        return true;
    }
}
