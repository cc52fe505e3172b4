using System.Globalization;

namespace Interp;

/// <summary>A date in one of the standard formats that put each field in a fixed place, and so need no pattern.</summary>
internal readonly struct FixedDate
{
    private const int DateLength = 10, ClockLength = 8, FractionLength = 8, OffsetLength = 6, NamedDateLength = 16;
    private const int DateAndClockLength = DateLength + 1 + ClockLength;

    private readonly DateTime time;
    private readonly TimeSpan? offset;
    private readonly char letter;

    /// <summary>The length of the text. It is 0 if the format is not a fixed one.</summary>
    internal readonly int Length;

    /// <summary>The offset is null for a <see cref="DateTime"/>.</summary>
    internal FixedDate(DateTime time, TimeSpan? offset, ReadOnlySpan<char> format, IFormatProvider provider)
    {
        letter = format switch { [] => 'G', ['O'] => 'o', ['R'] => 'r', [var only] => only, _ => '\0' };
        if (letter == 'o' && time.Kind == DateTimeKind.Local) offset ??= TimeZoneInfo.OffsetOf(time);
        if (letter is 'r' or 'u' && offset is TimeSpan toUtc) time -= toUtc;
        this.time = time;
        this.offset = letter == 'o' || format.IsEmpty ? offset : null;
        Length = letter switch
        {
            'o' => DateAndClockLength + FractionLength + (offset is not null ? OffsetLength : time.Kind == DateTimeKind.Utc ? 1 : 0),
            's' => DateAndClockLength,
            'u' => DateAndClockLength + 1,
            'r' => NamedDateLength + 1 + ClockLength + 4,
            'G' when DateTimeFormatInfo.GetInstance(provider) == DateTimeFormatInfo.InvariantInfo =>
                DateAndClockLength + (this.offset is null ? 0 : 1 + OffsetLength),
            _ => 0,
        };
    }

    public override string ToString()
    {
        string text = Natives.NewString(Length);
        Write(text.Writable);
        return text;
    }

    internal bool TryWrite(Span<char> destination, out int written)
    {
        written = Length <= destination.Length ? Length : 0;
        if (written > 0) Write(destination[..Length]);
        return written > 0;
    }

    /// <summary>A date alone, in the format "o" or else "r".</summary>
    internal static string Format(DateOnly date, bool isIso)
    {
        string text = Natives.NewString(isIso ? DateLength : NamedDateLength);
        if (isIso) WriteIsoDate(text.Writable, date);
        else WriteNamedDate(text.Writable, date);
        return text;
    }

    /// <summary>The same for a time alone.</summary>
    internal static string Format(TimeOnly clock, bool isIso)
    {
        string text = Natives.NewString(isIso ? ClockLength + FractionLength : ClockLength);
        WriteClock(text.Writable, clock.Ticks);
        if (isIso) WriteFraction(text.Writable[ClockLength..], clock.Ticks);
        return text;
    }

    private void Write(Span<char> text)
    {
        var date = DateOnly.FromDateTime(time);
        if (letter == 'r') WriteNamedDate(text, date);
        else if (letter == 'G') WriteInvariantDate(text, date);
        else WriteIsoDate(text, date);

        Span<char> rest = text[(letter == 'r' ? NamedDateLength : DateLength)..];
        rest[0] = letter is 'o' or 's' ? 'T' : ' ';
        WriteClock(rest[1..], time.Ticks);
        rest = rest[(1 + ClockLength)..];
        if (letter == 'o')
        {
            WriteFraction(rest, time.Ticks);
            rest = rest[FractionLength..];
        }
        if (offset is TimeSpan zone)
        {
            if (letter == 'G') rest[0] = ' ';
            WriteOffset(rest[^OffsetLength..], zone);
        }
        else if (letter == 'r') " GMT".CopyTo(rest);
        else if (!rest.IsEmpty) rest[0] = 'Z';
    }

    private static void WriteIsoDate(Span<char> text, DateOnly date)
    {
        (int year, int month, int day) = date;
        WritePair(text, 8, day);
        WritePair(text, 5, month);
        WriteYear(text, 0, year);
        text[4] = text[7] = '-';
    }

    private static void WriteInvariantDate(Span<char> text, DateOnly date)
    {
        (int year, int month, int day) = date;
        WriteYear(text, 6, year);
        WritePair(text, 3, day);
        WritePair(text, 0, month);
        text[2] = text[5] = '/';
    }

    /// <summary>As in "Wed, 04 Mar 2020".</summary>
    private static void WriteNamedDate(Span<char> text, DateOnly date)
    {
        (int year, int month, int day) = date;
        WriteYear(text, 12, year);
        "JanFebMarAprMayJunJulAugSepOctNovDec".AsSpan(3 * (month - 1), 3).CopyTo(text[8..]);
        WritePair(text, 5, day);
        "SunMonTueWedThuFriSat".AsSpan(3 * (int)date.DayOfWeek, 3).CopyTo(text);
        text[3] = ',';
        text[4] = text[7] = text[11] = ' ';
    }

    private static void WriteClock(Span<char> text, long ticks)
    {
        uint seconds = (uint)((ulong)ticks / TimeSpan.TicksPerSecond % TimeSpan.SecondsPerDay);
        WritePair(text, 6, (int)(seconds % 60));
        WritePair(text, 3, (int)(seconds / 60 % 60));
        WritePair(text, 0, (int)(seconds / 3600));
        text[2] = text[5] = ':';
    }

    private static void WriteFraction(Span<char> text, long ticks)
    {
        uint fraction = (uint)((ulong)ticks % TimeSpan.TicksPerSecond);
        WritePair(text, 6, (int)(fraction % 100));
        WritePair(text, 4, (int)(fraction / 100 % 100));
        WritePair(text, 2, (int)(fraction / 10_000 % 100));
        text[1] = (char)('0' + fraction / 1_000_000);
        text[0] = '.';
    }

    private static void WriteOffset(Span<char> text, TimeSpan offset)
    {
        WritePair(text, 4, Math.Abs(offset.Minutes));
        WritePair(text, 1, Math.Abs(offset.Hours));
        text[3] = ':';
        text[0] = offset.Ticks < 0 ? '-' : '+';
    }

    private static void WriteYear(Span<char> text, int start, int year)
    {
        WritePair(text, start + 2, (int)((uint)year % 100));
        WritePair(text, start, (int)((uint)year / 100));
    }

    private static void WritePair(Span<char> text, int start, int value)
    {
        // For a number below 100, this is its tens.
        int tens = value * 103 >> 10;
        text[start + 1] = (char)('0' + value - tens * 10);
        text[start] = (char)('0' + tens);
    }
}
