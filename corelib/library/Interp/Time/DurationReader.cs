using System.Globalization;
using static System.TimeSpan;

namespace Interp;

/// <summary>Parses a <see cref="TimeSpan"/>. Each way in returns the exception to throw, or null on success.</summary>
internal ref struct DurationReader(ReadOnlySpan<char> input)
{
    private const int MostDays = (int)(long.MaxValue / TicksPerDay), LargestNumber = (1 << 28) - 1;

    private readonly ReadOnlySpan<char> input = input;
    private TextCursor text = new(input);
    private int days, hours, minutes, seconds, fraction;
    private bool isNegative, isTooLarge;

    internal static Exception Read(ReadOnlySpan<char> input, IFormatProvider provider, out TimeSpan result)
    {
        var reader = new DurationReader(input);
        Exception error = reader.Finish(reader.TakeUsual('\0', "."), out result);

        // The invariant culture's forms will always do, apart from those with a colon after the days. So will the culture's own "g".
        if ((error is not FormatException && input.Count(':') < 3) || DurationWriter.PointOf(provider) == ".") return error;
        return ReadExact(input, "g", provider, TimeSpanStyles.None, out result);
    }

    internal static Exception ReadExact(
        ReadOnlySpan<char> input, ReadOnlySpan<char> format, IFormatProvider provider, TimeSpanStyles styles, out TimeSpan result)
    {
        var reader = new DurationReader(input);
        result = default;
        if (format is "c" or "t" or "T") return reader.Finish(reader.TakeConstant(), out result);
        if (format is "g" or "G") return reader.Finish(reader.TakeUsual(format[0], DurationWriter.PointOf(provider)), out result);
        if (format.Length <= 1 || !reader.TakeCustom(format)) return TimePattern.Invalid();
        reader.isNegative = styles == TimeSpanStyles.AssumeNegative;
        return reader.Finish(reader.text.AtEnd, out result);
    }

    internal static Exception ReadAny(
        ReadOnlySpan<char> input, string[] formats, IFormatProvider provider, TimeSpanStyles styles, out TimeSpan result)
    {
        result = default;
        if (formats is null) return new ArgumentNullException(nameof(formats));
        foreach (string format in formats)
        {
            if (input.IsEmpty || string.IsNullOrEmpty(format)) break;
            if (ReadExact(input, format, provider, styles, out result) is null) return null;
        }
        return Malformed(input);
    }

    private static FormatException Malformed(ReadOnlySpan<char> input) => new($"String '{input}' was not recognized as a valid TimeSpan.");

    /// <summary>The separators between the numbers tell which fields they are. The letter is zero, 'g' or 'G'.</summary>
    private bool TakeUsual(char letter, string point)
    {
        string shape = "";
        text.Rest = input.Trim();
        isNegative = text.Take('-');
        Span<int> numbers = stackalloc int[5];
        TextCursor last = default;
        for (int count = 0; !text.AtEnd;)
        {
            if (text.DigitsAhead == 0)
            {
                shape += text.Take(point) ? '.' : text.Take(':') ? ':' : '?';
                if (shape[^1] == '?') text.Take(text.Next);
                if (shape.Length > 10) return false;
                continue;
            }
            last = text;
            if (!TakeAtMost(LargestNumber, out int number) || count == numbers.Length) return false;
            numbers[count++] = number;
            shape += 'n';
        }

        string fields = shape switch
        {
            "n:n:n:n.n" => "dhmsf",
            _ when letter == 'G' => null,
            "n" => "d",
            "n:n" => "hm",
            "n:n:n" => numbers[0] < 24 ? "hms" : "dhm",
            "n:n:n.n" => "hmsf",
            "n:n:n:n" => "dhms",
            "n:n:.n" => "hmf",
            "n:n:n:.n" => "dhmf",
            _ when letter == 'g' => null,
            "n.n:n" => "dhm",
            "n.n:n:n" => "dhms",
            "n.n:n:.n" => "dhmf",
            "n.n:n:n.n" => "dhmsf",
            _ => null,
        };
        for (int i = 0; i < fields?.Length; i++) Field(fields[i]) = numbers[i];
        if (fields is [.., 'f'])
        {
            isTooLarge = fraction >= TicksPerSecond;
            last.TakeFraction(1, int.MaxValue, out fraction);
        }
        return fields is not null;
    }

    /// <summary>Takes <c>[-][d.]h:m[:s[.f]]</c> or a number of days, and finds a field too large as soon as it reads it.</summary>
    private bool TakeConstant()
    {
        text.Rest = input.Trim(" \t");
        isNegative = text.Take('-');
        if (text.Rest[text.DigitsAhead..] is not [':', ..])
        {
            if (!TakeAtMost(MostDays, out days)) return false;
            if (!text.Take('.')) return text.AtEnd;
        }
        if (!TakeAtMost(23, out hours) || !text.Take(':') || !TakeAtMost(59, out minutes)) return false;
        if (!text.Take(':')) return text.AtEnd;
        if (text.Next != '.' && !TakeAtMost(59, out seconds)) return false;
        if (text.Take('.')) text.TakeFraction(0, 7, out fraction);
        return text.AtEnd;
    }

    private bool TakeCustom(scoped ReadOnlySpan<char> format)
    {
        string seen = "";
        for (var pattern = new TimePattern(format); pattern.MoveNext();)
        {
            int count = pattern.Count;
            char letter = char.ToLowerInvariant(pattern.Letter);
            bool matched = !seen.Contains(letter) && pattern.Letter switch
            {
                TimePattern.Literal => text.Rest.StartsWith(pattern.Text) && text.Take(pattern.Text),
                'd' when count <= 8 => text.TakeNumber(count, count == 1 ? 8 : count, out days),
                'h' or 'm' or 's' when count <= 2 => text.TakeNumber(count, 2, out Field(letter)),
                'f' or 'F' when count <= 7 => text.TakeFraction(pattern.Letter == 'f' ? count : 0, count, out fraction),
                _ => false,
            };
            if (!matched) return false;
            if (letter != TimePattern.Literal) seen += letter;
        }
        return true;
    }

    private bool TakeAtMost(int most, out int value) => text.TakeNumber(1, int.MaxValue, out value) && !(isTooLarge = value > most);

    [System.Diagnostics.CodeAnalysis.UnscopedRef]
    private ref int Field(char letter)
    {
        switch (letter)
        {
            case 'd': return ref days;
            case 'h': return ref hours;
            case 'm': return ref minutes;
            case 's': return ref seconds;
            default: return ref fraction;
        }
    }

    private readonly Exception Finish(bool isWellFormed, out TimeSpan result)
    {
        result = default;
        if (!isWellFormed && !isTooLarge) return Malformed(input);
        long size = days * TicksPerDay + hours * TicksPerHour + minutes * TicksPerMinute + seconds * TicksPerSecond + fraction;
        bool wraps = size < 0 && !(isNegative && size == long.MinValue);
        if (isTooLarge || days > MostDays || hours > 23 || minutes > 59 || seconds > 59 || wraps)
        {
            return new OverflowException($"The TimeSpan string '{input}' could not be parsed because at least one of the numeric "
                + "components is out of range or contains too many digits.");
        }
        result = new TimeSpan(isNegative ? -size : size);
        return null;
    }
}
