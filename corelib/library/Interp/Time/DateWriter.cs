using System.Globalization;
using System.Text;
using static Interp.TimePattern;

namespace Interp;

/// <summary>Formats dates and times of day.</summary>
internal static class DateWriter
{
    /// <summary>The offset is null for a <see cref="DateTime"/>.</summary>
    internal static string Format(DateTime time, TimeSpan? offset, ReadOnlySpan<char> format, IFormatProvider provider)
    {
        var date = new FixedDate(time, offset, format, provider);
        return date.Length > 0 ? date.ToString() : FormatByPattern(time, offset, format, provider);
    }

    internal static bool TryFormat(
        DateTime time, TimeSpan? offset, Span<char> destination, out int written, ReadOnlySpan<char> format, IFormatProvider provider)
    {
        var date = new FixedDate(time, offset, format, provider);
        if (date.Length > 0) return date.TryWrite(destination, out written);
        return Chars.TryCopy(FormatByPattern(time, offset, format, provider), destination, out written);
    }

    private static string FormatByPattern(DateTime time, TimeSpan? offset, ReadOnlySpan<char> format, IFormatProvider provider)
    {
        var info = DateTimeFormatInfo.GetInstance(provider);

        // A time on the first day has no date, and a calendar that starts later must not fail on it.
        if (format.IsEmpty && time.Ticks < TimeSpan.TicksPerDay && time < info.OtherCalendar?.MinSupportedDateTime)
        {
            info = DateTimeFormatInfo.InvariantInfo;
            format = offset is null ? "s" : "yyyy'-'MM'-'ddTHH':'mm':'ss zzz";
        }
        if (format.IsEmpty) format = info.Expand('G') + (offset is null ? "" : " zzz");
        if (format is [var letter])
        {
            if (letter == 'U') time = offset is null ? time.ToUniversalTime() : throw Invalid();
            format = info.Expand(letter) ?? throw Invalid();
        }

        StringBuilder text = StringBuilder.Rent();
        (int year, int month, int day) = time;
        Calendar calendar = info.OtherCalendar;

        // Until its date is written, a time on the first day stands for a time with no date, and gets today's offset.
        bool isUndated = time.Ticks < TimeSpan.TicksPerDay;
        for (var pattern = new TimePattern(format); pattern.MoveNext();)
        {
            int count = pattern.Count;
            isUndated &= pattern.Letter is not ('y' or 'M' or 'd');
            switch (pattern.Letter)
            {
                case 'y' or 'M' or 'd' or 'g' when calendar is not null:
                    AppendInCalendar(text, time, pattern, format, info);
                    break;
                case 'y':
                    AppendNumber(text, count <= 2 ? year % 100 : year, count);
                    break;
                case 'M' when count > 2:
                    text.Append(MonthNames(info, pattern, format)[month - 1]);
                    break;
                case 'd' when count > 2:
                    text.Append((count == 3 ? info.ShortDays : info.Days)[(int)time.DayOfWeek]);
                    break;
                case 'M' or 'd' or 'H' or 'h' or 'm' or 's':
                    AppendNumber(text, Field(time, month, day, pattern.Letter), Math.Min(count, 2));
                    break;
                case 'f' or 'F':
                    ReadOnlySpan<char> decimals = pattern.Decimals(time.Ticks % TimeSpan.TicksPerSecond);
                    if (decimals.IsEmpty && text.Length > 0 && text[^1] == '.') text.Length--;
                    text.Append(decimals);
                    break;
                case 't':
                    string half = time.Hour < 12 ? info.AMDesignator : info.PMDesignator;
                    text.Append(count == 1 && half.Length > 1 ? half[..1] : half);
                    break;
                case 'z':
                    AppendOffset(text, offset ?? TimeZoneInfo.OffsetOf(isUndated ? DateTime.Now : time), count);
                    break;
                case 'K':
                    for (; count > 0; count--) AppendKind(text, time, offset);
                    break;
                case Broken:
                    throw Invalid();
                default:
                    ReadOnlySpan<char> literal = FixedText(pattern, info);
                    if (literal is [var only]) text.Append(only);
                    else text.Append(literal);
                    break;
            }
        }
        return text.Release();
    }

    /// <summary>The time in every pattern of each of the standard formats.</summary>
    internal static string[] FormatEach(DateTime time, ReadOnlySpan<char> letters, IFormatProvider provider)
    {
        var info = DateTimeFormatInfo.GetInstance(provider);
        var texts = new List<string>();
        foreach (char letter in letters)
        {
            if (info.Expand(letter) is null) throw Invalid();
            foreach (string pattern in info.GetAllDateTimePatterns(letter))
            {
                bool isFixed = letter is 'o' or 'O' or 'r' or 'R' or 's' or 'u';
                texts.Add(Format(letter == 'U' ? time.ToUniversalTime() : time, null, isFixed ? [letter] : pattern.AsSpan(), info));
            }
        }
        return texts.ToArray();
    }

    /// <summary>Formats a date alone or a time alone, refusing the letters that ask for the other.</summary>
    internal static string FormatPart(
        DateTime time, ReadOnlySpan<char> format, IFormatProvider provider, string standardLetters, string refused)
    {
        if (format is [var letter] && !standardLetters.Contains(letter)) throw Invalid();
        for (var pattern = new TimePattern(format); format.Length > 1 && pattern.MoveNext();)
            if (refused.Contains(pattern.Letter)) throw Invalid();
        return Format(time, null, format, provider);
    }

    /// <summary>Writes a part of the date in a calendar other than the Gregorian.</summary>
    private static void AppendInCalendar(StringBuilder text, DateTime time, TimePattern part, ReadOnlySpan<char> format, DateTimeFormatInfo info)
    {
        Calendar calendar = info.Calendar;
        int count = part.Count;
        switch (part.Letter)
        {
            case 'g':
                text.Append(info.GetEraName(calendar.GetEra(time)));
                break;
            case 'd' when count > 2:
                text.Append((count == 3 ? info.ShortDays : info.Days)[(int)time.DayOfWeek]);
                break;
            case 'M' when count > 2 && calendar is HebrewCalendar:
                // The names are those of a leap year, whose seventh month a common year lacks.
                int month = calendar.GetMonth(time);
                if (calendar.IsLeapYear(calendar.GetYear(time))) text.Append(info.LeapYearMonths[month - 1]);
                else text.Append((count == 3 ? info.ShortMonths : info.Months)[month >= 7 ? month : month - 1]);
                break;
            case 'M' when count > 2:
                text.Append(MonthNames(info, part, format)[calendar.GetMonth(time) - 1]);
                break;
            default:
                int number = part.Letter switch { 'y' => calendar.GetYear(time), 'M' => calendar.GetMonth(time), _ => calendar.GetDayOfMonth(time) };
                bool isWholeYear = part.Letter == 'y' && calendar is not (JapaneseCalendar or TaiwanCalendar);
                bool isFirstYearInWords = (part.Letter, number) == ('y', 1) && part.Rest is ['年', ..] or ['\'', '年', ..];
                if (calendar is HebrewCalendar) text.Append(HebrewNumerals.Format(number));
                else if (calendar is JapaneseCalendar && isFirstYearInWords) text.Append('元');
                else if (isWholeYear) AppendNumber(text, count <= 2 ? number % 100 : number, count);
                else AppendNumber(text, number, Math.Min(count, 2));
                break;
        }
    }

    /// <summary>The text of a part of a format that is the same for every date.</summary>
    private static ReadOnlySpan<char> FixedText(TimePattern pattern, DateTimeFormatInfo info) => pattern.Letter switch
    {
        '/' => info.DateSeparator,
        ':' => info.TimeSeparator,
        'g' => info.Eras[^1],
        _ => pattern.Text,
    };

    private static int Field(DateTime time, int month, int day, char letter) => letter switch
    {
        'M' => month,
        'd' => day,
        'H' => time.Hour,
        'h' => (time.Hour + 11) % 12 + 1,
        'm' => time.Minute,
        _ => time.Second,
    };

    /// <summary>Beside the number of a day, a month's name is in the genitive. As on .NET, a quoted "d" counts too.</summary>
    private static string[] MonthNames(DateTimeFormatInfo info, TimePattern month, ReadOnlySpan<char> format)
    {
        ReadOnlySpan<char> before = format[..^month.Rest.Length], after = month.Rest;
        bool followsDay = before.LastIndexOf('d') is >= 0 and var last && !before[..last].EndsWith("dd");
        bool precedesDay = after.IndexOf('d') is >= 0 and var first && !after[first..].StartsWith("ddd");
        if (followsDay || precedesDay) return month.Count == 3 ? info.ShortGenitiveMonths : info.GenitiveMonths;
        return month.Count == 3 ? info.ShortMonths : info.Months;
    }

    private static void AppendKind(StringBuilder text, DateTime time, TimeSpan? offset)
    {
        if (offset is not null || time.Kind == DateTimeKind.Local) AppendOffset(text, offset ?? TimeZoneInfo.OffsetOf(time), 3);
        else if (time.Kind == DateTimeKind.Utc) text.Append('Z');
    }

    private static void AppendOffset(StringBuilder text, TimeSpan offset, int count)
    {
        AppendNumber(text.Append(offset.Ticks < 0 ? '-' : '+'), Math.Abs(offset.Hours), Math.Min(count, 2));
        if (count > 2) AppendNumber(text.Append(':'), Math.Abs(offset.Minutes), 2);
    }
}
