using System.Globalization;
using static System.Globalization.DateTimeStyles;

namespace Interp;

/// <summary>Reads a date that must follow a given format.</summary>
internal ref struct ExactDateReader(ReadOnlySpan<char> input, DateTimeFormatInfo info, DateFields fields)
{
    private TextCursor text = new(input);
    private bool hasTwelveHours;

    internal static DateFields Read(ReadOnlySpan<char> input, string[] formats, IFormatProvider provider, DateTimeStyles styles)
    {
        foreach (string format in formats ?? [])
        {
            if (string.IsNullOrEmpty(format)) break;
            DateFields fields = Read(input, format, provider, styles);
            if (fields.TryMake(out DateTime _)) return fields;
        }
        return new DateFields(input.ToString(), styles);
    }

    /// <summary>For a date alone or a time alone, which have standard formats of their own and accept less.</summary>
    internal static DateFields ReadPart(
        ReadOnlySpan<char> input, string[] formats, IFormatProvider provider, DateTimeStyles styles, Func<string, string> expand,
        Predicate<DateFields> accepts)
    {
        foreach (string format in formats ?? [])
        {
            if (string.IsNullOrEmpty(format)) break;
            DateFields fields = ReadPart(input, expand(format), DateTimeFormatInfo.ProviderFor(format, provider), styles);
            if (accepts(fields)) return fields;
        }
        return new DateFields(input.ToString(), styles);
    }

    internal static DateFields ReadPart(
        ReadOnlySpan<char> input, ReadOnlySpan<char> format, IFormatProvider provider, DateTimeStyles styles) =>
        Read(input, (styles & ~AllowWhiteSpaces) == 0 ? format : "", provider, styles);

    internal static DateFields Read(ReadOnlySpan<char> input, ReadOnlySpan<char> format, IFormatProvider provider, DateTimeStyles styles)
    {
        var fields = new DateFields(input.ToString(), styles) { IsExact = true, ImpliesUtc = format is "r" or "R" or "u" };
        if (format is "U") fields.IsOnlyForDateTime = fields.SetUtc();
        DateTimeFormatInfo info = DateTimeFormatInfo.For(format, provider);
        fields.Calendar = info.OtherCalendar;
        if (format.IsEmpty || input.IsEmpty) return fields;
        if (format is [var letter]) format = info.Expand(letter) ?? throw new FormatException($"Format specifier '{letter}' was invalid.");
        if ((styles & AllowLeadingWhite) != 0)
        {
            input = input.TrimStart();
            format = format.TrimStart();
        }
        if ((styles & AllowTrailingWhite) != 0)
        {
            input = input.TrimEnd();
            format = format.TrimEnd();
        }
        fields.IsWellFormed = new ExactDateReader(input, info, fields).TakeAll(format, (styles & AllowInnerWhite) != 0);
        return fields;
    }

    private bool TakeAll(ReadOnlySpan<char> format, bool skipsSpaces)
    {
        for (var pattern = new TimePattern(format); pattern.MoveNext();)
        {
            if (skipsSpaces) text.SkipSpaces();
            if (pattern.Letter == '.' && pattern.Rest is ['F', ..] && text.Next != '.') pattern.MoveNext();
            else if (pattern.Text is "G" && pattern.Rest.StartsWith("MT") && pattern.Letter == 'G')
            {
                pattern.Rest = pattern.Rest[2..];
                if (!text.Take("GMT") || !fields.SetUtc()) return false;
            }
            else if (!TakePart(pattern, skipsSpaces)) return false;
        }
        if (hasTwelveHours) fields.IsAfternoon ??= false;
        if (hasTwelveHours ? fields.Hour > 12 : fields.IsAfternoon is bool afternoon && afternoon != fields.Hour >= 12) return false;
        return text.AtEnd;
    }

    private bool TakePart(scoped TimePattern pattern, bool skipsSpaces)
    {
        int count = pattern.Count, value;
        fields.HasMonthName |= pattern.Letter == 'M' && count > 2;
        switch (pattern.Letter)
        {
            case 'y':
                return TakeYear(count, out value) && Set(ref fields.Year, value);
            case 'M' when count > 2:
                return TakeMonth(count, out value) && Set(ref fields.Month, value + 1);
            case 'd' when count > 2:
                return text.TakeName(count == 3 ? info.ShortDays : info.Days, out value) && Set(ref fields.Weekday, value);
            case 'M' or 'd' when fields.Calendar is HebrewCalendar && HebrewNumerals.Take(ref text, out value):
                return Set(ref pattern.Letter == 'M' ? ref fields.Month : ref fields.Day, value);
            case 'M':
                return TakeField(count, ref fields.Month);
            case 'd':
                return TakeField(count, ref fields.Day);
            case 'H' or 'h':
                hasTwelveHours |= pattern.Letter == 'h';
                return TakeField(count, ref fields.Hour);
            case 'm':
                return TakeField(count, ref fields.Minute);
            case 's':
                return TakeField(count, ref fields.Second);
            case 'f' or 'F':
                return count <= 7 && text.TakeFraction(pattern.Letter == 'f' ? count : 0, count, out value)
                    && Set(ref fields.Fraction, value);
            case 't':
                return TakeHalfOfDay(count);
            case 'g':
                return info.TakeEra(ref text, out fields.Era);
            case 'K':
                for (; count > 0; count--)
                {
                    if (text.Take('Z') ? !fields.SetUtc() : text.Next is '+' or '-' && !TakeOffset(3)) return false;
                }
                return true;
            case 'z':
                return TakeOffset(count);
            case 'Z':
                return count == 1 && (text.Take("Z") || text.Take("GMT")) && fields.SetUtc();
            case '/':
                return text.Take(info.DateSeparator) || text.Take('/');
            case ':':
                return text.Take(info.TimeSeparator) || text.Take(':');
            default:
                return pattern.Letter != TimePattern.Broken && TakeLiteral(pattern.Text, skipsSpaces);
        }
    }

    private bool TakeYear(int count, out int year)
    {
        if (fields.Calendar is HebrewCalendar && HebrewNumerals.Take(ref text, out year))
        {
            year += HebrewNumerals.OmittedYears;
            return true;
        }
        year = 1;
        if (fields.Calendar is JapaneseCalendar && text.Take('元')) return true;
        if (fields.Calendar is JapaneseCalendar or TaiwanCalendar) return text.TakeNumber(1, 4, out year);
        if (!text.TakeNumber(count, Math.Max(count, 2), out year)) return false;
        if (count <= 2) year = info.Calendar.ToFourDigitYear(year);
        return true;
    }

    private bool TakeMonth(int count, out int index) => count == 3
        ? text.TakeName([info.LeapYearMonths, info.ShortMonths, info.ShortGenitiveMonths], out index)
        : text.TakeName([info.LeapYearMonths, info.Months, info.GenitiveMonths], out index);

    private bool TakeLiteral(scoped ReadOnlySpan<char> literal, bool skipsSpaces)
    {
        foreach (char expected in literal)
        {
            if (expected == ' ' && skipsSpaces) text.SkipSpaces();
            else if (!text.Take(expected) && !(expected == ' ' && (text.Take('\u00A0') || text.Take('\u202F')))) return false;
        }
        return true;
    }

    private bool TakeHalfOfDay(int count)
    {
        bool isAfternoon = !TakeDesignator(info.AMDesignator, count);
        return (!isAfternoon || TakeDesignator(info.PMDesignator, count)) && (fields.IsAfternoon ??= isAfternoon) == isAfternoon;
    }

    private bool TakeDesignator(string designator, int count) =>
        count == 1 ? designator != "" && text.Take(designator[0]) : text.Take(designator);

    private bool TakeOffset(int count)
    {
        bool isBehind = text.Take('-');
        if (!(isBehind || text.Take('+')) || !text.TakeNumber(count == 2 ? 2 : 1, 2, out int hours)) return false;
        int minutes = 0;
        if (count > 2) text.Take(':');
        return (count <= 2 || text.TakeNumber(2, 2, out minutes)) && fields.SetOffset(isBehind, hours, minutes);
    }

    private bool TakeField(int count, ref int? field) => text.TakeNumber(Math.Min(count, 2), 2, out int value) && Set(ref field, value);

    /// <summary>A field may be given twice, if both agree.</summary>
    private static bool Set(ref int? field, int value) => (field ??= value) == value;
}
