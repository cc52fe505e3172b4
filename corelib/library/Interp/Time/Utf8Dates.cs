using System.Globalization;

namespace Interp;

/// <summary>Reads a date from the start of UTF-8 text, for <c>Utf8Parser</c>. Every field has a fixed width.</summary>
internal ref struct Utf8Dates(ReadOnlySpan<byte> source)
{
    private Utf8Cursor text = new(source);
    private int year, month, day, hour, minute, second, fraction;

    /// <summary>Local if the text has an offset, and UTC if it ends with Z.</summary>
    private DateTimeKind kind;
    private TimeSpan offset;

    internal static bool TryRead(ReadOnlySpan<byte> source, char format, out DateTime value, out int consumed)
    {
        var reader = new Utf8Dates(source);
        (value, consumed) = (default, 0);
        if (!reader.Take(format == '\0' ? 'G' : format, out DateTime clock)) return false;
        if (!reader.TryPlace(clock, isLocal: format is '\0' or 'G' or 'O', out DateTimeOffset moment)) return false;
        value = reader.kind == DateTimeKind.Local ? moment.LocalDateTime : DateTime.SpecifyKind(clock, reader.kind);
        consumed = reader.text.Position;
        return true;
    }

    internal static bool TryRead(ReadOnlySpan<byte> source, char format, out DateTimeOffset value, out int consumed)
    {
        var reader = new Utf8Dates(source);
        (value, consumed) = (default, 0);
        if (!reader.Take(format, out DateTime clock) || !reader.TryPlace(clock, isLocal: format is 'G' or 'O', out value)) return false;
        consumed = reader.text.Position;
        return true;
    }

    private bool Take(char format, out DateTime clock)
    {
        bool isWellFormed = format switch
        {
            '\0' => TakeGeneral() && text.Take(' ') && TakeOffset(),
            'G' => TakeGeneral(),
            'O' => TakeRoundTrip(),
            'R' or 'l' => TakeRfc1123(isLowerCase: format == 'l'),
            _ => throw NumberFormatter.BadSpecifier(),
        };
        bool exists = isWellFormed && Gregorian.IsDate(year, month, day) && hour < 24 && minute < 60 && second < 60;
        clock = exists ? new DateTime(year, month, day, hour, minute, second).AddTicks(fraction) : default;
        return exists;
    }

    /// <summary>Joins the clock to its offset. If the text names no zone, <paramref name="isLocal"/> chooses ours over UTC.</summary>
    private readonly bool TryPlace(DateTime clock, bool isLocal, out DateTimeOffset moment)
    {
        TimeSpan ahead = kind == DateTimeKind.Unspecified && isLocal ? TimeZoneInfo.OffsetOf(clock) : offset;
        bool fits = Math.Abs(ahead.Ticks) <= DateTimeOffset.MostOffsetTicks && clock.Ticks - ahead.Ticks is >= 0 and <= DateTime.MostTicks;
        moment = fits ? new DateTimeOffset(clock, ahead) : default;
        return fits;
    }

    /// <summary><c>05/25/2017 10:30:15</c></summary>
    private bool TakeGeneral() => TakeField(2, '/', out month) && TakeField(2, '/', out day) && TakeField(4, ' ', out year) && TakeClock();

    /// <summary><c>2017-06-12T05:30:45.7680000</c>, then an offset, Z or nothing.</summary>
    private bool TakeRoundTrip()
    {
        if (!TakeField(4, '-', out year) || !TakeField(2, '-', out month) || !TakeField(2, 'T', out day)) return false;
        if (!TakeClock() || !text.Take('.') || !text.TakeNumber(7, out fraction)) return false;
        if (text.Next is '+' or '-') return TakeOffset();
        if (text.Take('Z')) kind = DateTimeKind.Utc;
        return true;
    }

    /// <summary><c>Tue, 03 Jan 2017 08:08:05 GMT</c></summary>
    private bool TakeRfc1123(bool isLowerCase)
    {
        DateTimeFormatInfo names = DateTimeFormatInfo.InvariantInfo;
        if (!TakeName(names.ShortDays, isLowerCase, out int weekday) || !text.Take(", ") || !TakeField(2, ' ', out day)) return false;
        if (!TakeName(names.ShortMonths.AsSpan(0, 12), isLowerCase, out int monthsBefore) || !text.Take(' ')) return false;
        month = monthsBefore + 1;
        if (!TakeField(4, ' ', out year) || !TakeClock() || !text.Take(isLowerCase ? " gmt" : " GMT")) return false;
        return Gregorian.IsDate(year, month, day) && (int)new DateTime(year, month, day).DayOfWeek == weekday;
    }

    private bool TakeName(scoped ReadOnlySpan<string> names, bool isLowerCase, out int index)
    {
        for (index = 0; index < names.Length; index++)
        {
            if (text.Take(isLowerCase ? names[index].ToLowerInvariant() : names[index])) return true;
        }
        return false;
    }

    private bool TakeClock() => TakeField(2, ':', out hour) && TakeField(2, ':', out minute) && text.TakeNumber(2, out second);

    private bool TakeOffset()
    {
        bool behind = text.Take('-');
        if (!behind && !text.Take('+')) return false;
        if (!TakeField(2, ':', out int hours) || !text.TakeNumber(2, out int minutes) || minutes > 59) return false;
        var size = new TimeSpan(hours, minutes, 0);
        (kind, offset) = (DateTimeKind.Local, behind ? -size : size);
        return true;
    }

    private bool TakeField(int width, char separator, out int value) => text.TakeNumber(width, out value) && text.Take(separator);
}
