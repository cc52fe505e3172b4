using System.Globalization;

namespace Interp;

/// <summary>Reads a date that must follow a given format.</summary>
internal static class ExactDateReader
{
    internal static DateFields Read(ReadOnlySpan<char> input, string[] formats, IFormatProvider provider, DateTimeStyles styles)
    {
        foreach (string format in formats ?? [])
        {
            DateFields fields = Read(input, format, provider, styles);
            if (fields.TryMake(out DateTime _)) return fields;
        }
        return new DateFields(input.ToString(), styles);
    }

    internal static DateFields Read(ReadOnlySpan<char> input, ReadOnlySpan<char> format, IFormatProvider provider, DateTimeStyles styles)
    {
        var fields = new DateFields(input.ToString(), format is "U" ? styles | DateTimeStyles.AssumeUniversal : styles) { IsExact = true };
        var info = DateTimeFormatInfo.GetInstance(provider);
        if (format is [var letter]) format = info.Expand(letter);
        if (format.IsEmpty) return fields;
        if ((styles & DateTimeStyles.AllowLeadingWhite) != 0) input = input.TrimStart();
        if ((styles & DateTimeStyles.AllowTrailingWhite) != 0) input = input.TrimEnd();

        var text = new TextCursor(input);
        bool skipsSpaces = (styles & DateTimeStyles.AllowInnerWhite) != 0;
        for (var pattern = new TimePattern(format); pattern.MoveNext();)
        {
            if (skipsSpaces) text.SkipSpaces();
            if (skipsSpaces && pattern.Text is " ") continue;
            if (!TakePart(ref text, pattern, info, fields)) return fields;
        }
        fields.IsWellFormed = text.AtEnd;
        return fields;
    }

    private static bool TakePart(ref TextCursor text, scoped TimePattern pattern, DateTimeFormatInfo info, DateFields fields)
    {
        int count = pattern.Count, value;
        switch (pattern.Letter)
        {
            case 'y':
                return text.TakeNumber(count, Math.Max(count, 2), out value)
                    && Set(ref fields.Year, count <= 2 ? Gregorian.FullYear(value) : value);
            case 'M' when count > 2:
                return text.TakeName(count == 3 ? info.ShortMonths : info.Months, out value) && Set(ref fields.Month, value + 1);
            case 'd' when count > 2:
                return text.TakeName(count == 3 ? info.ShortDays : info.Days, out value) && Set(ref fields.Weekday, value);
            case 'M':
                return TakeField(ref text, count, ref fields.Month);
            case 'd':
                return TakeField(ref text, count, ref fields.Day);
            case 'H':
                return TakeField(ref text, count, ref fields.Hour);
            case 'h':
                fields.IsAfternoon ??= false;
                return TakeField(ref text, count, ref fields.Hour) && fields.Hour <= 12;
            case 'm':
                return TakeField(ref text, count, ref fields.Minute);
            case 's':
                return TakeField(ref text, count, ref fields.Second);
            case 'f' or 'F':
                return count <= 7 && text.TakeFraction(pattern.Letter == 'f' ? count : 0, count, out value)
                    && Set(ref fields.Fraction, value);
            case 't':
                fields.IsAfternoon = text.Take(count == 1 ? info.PMDesignator[..1] : info.PMDesignator);
                return fields.IsAfternoon.Value || text.Take(count == 1 ? info.AMDesignator[..1] : info.AMDesignator);
            case 'K' when text.Next is not ('Z' or '+' or '-'):
                return true;
            case 'K' or 'z' or 'Z':
                return fields.TakeZone(ref text);
            case '.' when pattern.Rest is ['F', ..]:
                return text.Take('.') || text.DigitsAhead == 0;
            default:
                return pattern.Letter != TimePattern.Broken && text.Take(DateWriter.FixedText(pattern, info));
        }
    }

    private static bool TakeField(ref TextCursor text, int count, ref int? field) =>
        text.TakeNumber(Math.Min(count, 2), 2, out int value) && Set(ref field, value);

    /// <summary>A field may be given twice, if both agree.</summary>
    private static bool Set(ref int? field, int value) => (field ??= value) == value;
}
