using System.Globalization;
using static Program;

static class Dates
{
    static readonly DateTime[] Times = [new(2024, 3, 5, 14, 7, 9), new(2001, 11, 23, 0, 30, 0)];

    public static void Of(CultureInfo culture)
    {
        InCalendar(culture, "");
        foreach (Calendar calendar in culture.OptionalCalendars.Skip(1))
        {
            var changed = (CultureInfo)culture.Clone();
            changed.DateTimeFormat.Calendar = calendar;
            InCalendar(changed, calendar.GetType().Name + " ");
        }
        Show("months read", () => Enumerable.Range(1, 12).SelectMany(month => new[] { "D", "Y", "d MMM yyyy" }.Select(format =>
            Answer(() => DateTime.Parse(new DateTime(2023, month, 20).ToString(format, culture), culture).ToString("yyMMdd", CultureInfo.InvariantCulture)))));
        string[] typed = ["2024-03-05", "2024-03-05T14:07:09", "03/05/2024", "3.5.2024 14:07", "5 March 2024 2:07 PM", "Tue, 05 Mar 2024 14:07:09 GMT", "1-2-3", "5.3.24 14.07", "2024.03.05"];
        foreach (string text in typed) Show($"typed {text}", () => DateTime.Parse(text, culture, DateTimeStyles.AdjustToUniversal));
        Show("date alone", () => DateOnly.FromDateTime(Times[0]).ToString(culture) is var text ? (text, DateOnly.Parse(text, culture).DayNumber) : default);
        Show("time alone", () => TimeOnly.FromDateTime(Times[0]).ToString(culture) is var text ? (text, TimeOnly.Parse(text, culture).Ticks) : default);
        Show("with offset", () => new DateTimeOffset(Times[0], TimeSpan.FromHours(-3)).ToString(culture) is var text
            ? (text, Answer(() => DateTimeOffset.Parse(text, culture).UtcDateTime)) : default);
        Show("earliest", () => DateTime.MinValue.AddHours(5).ToString(culture));
        Show("earliest date", () => DateTime.MinValue.ToString("d", culture));
        Show("wrong calendar", () => new CultureInfo(culture.Name).DateTimeFormat.Calendar = new JulianCalendar());
    }

    static void InCalendar(CultureInfo culture, string prefix)
    {
        DateTimeFormatInfo info = culture.DateTimeFormat;
        ShowProperties(info, prefix + "DateTimeFormat.", "RFC1123Pattern", "SortableDateTimePattern", "UniversalSortableDateTimePattern");
        foreach (char letter in "dDtTY") Show($"{prefix}patterns {letter}", () => info.GetAllDateTimePatterns(letter));
        Show(prefix + "eras", () => info.Calendar.Eras.Select(era => $"{info.GetEraName(era)}/{info.GetAbbreviatedEraName(era)}/{info.GetEra(info.GetEraName(era))}"));
        foreach (string format in new[] { "d", "D", "F", "g", "G", "M", "t", "T", "Y", "r", "s", "ddd d/MMM/yy g", "MMMM yyyy, h:m t" })
        {
            string[] texts = [.. Times.Select(time => Answer(() => time.ToString(format, culture)))];
            // What the text leaves out comes from today.
            string compared = format switch { "M" => "MM", "t" or "T" => "HH:mm:ss", _ => "s" };
            string Read(Func<DateTime> parse) => Answer(() => format == "M"
                ? parse().ToString("M", culture) : parse().ToString(compared, CultureInfo.InvariantCulture));
            Show($"{prefix}date {format}", () => texts);
            Show($"{prefix}date {format} read exactly", () => texts.Select(text => Read(() => DateTime.ParseExact(text, format, culture))));
            if (format.Length == 1)
                Show($"{prefix}date {format} read", () => texts.Select(text => Read(() => DateTime.Parse(text, culture, DateTimeStyles.AdjustToUniversal))));
        }
    }
}
