// Dates and durations are written in many formats, damaged a little, and read back under many styles.
using System.Globalization;

static class Program
{
    static readonly Random Choice = new(7);

    static readonly string[] Dates =
    [
        "yyyy-MM-dd", "yyyy/M/d", "M/d/yyyy", "MM/dd/yy", "d MMM yyyy", "MMMM d, yyyy", "ddd, dd MMM yyyy", "dd-MMM-yy", "M.d.yyyy",
        "yyyyMMdd", "yyyy-MMM-d", "yyyy年M月d日", "d/M/yyy g",
    ];

    static readonly string[] Times = ["HH:mm", "H:m:s.fff", "HH:mm:ss.FFFFFFF", "h:mm tt", "htt", "HH:mm:ss,ff", "h:mm t", "HHmmss", "H:mm tt"];
    static readonly string[] Zones = ["", "", "K", "zzz", " zz", "z", "Z", " 'GMT'", "'Z'", "'+'hhmm"];
    static readonly string[] Numbers = ["0", "1", "05", "23", "24", "60", "007", "1234567", "00000001", "12345678", "99999999999", ""];

    static T Any<T>(params T[] choices) => choices[Choice.Next(choices.Length)];
    static string Damaged(string text) => Any(text, text, text, " " + text, text + " ", text.ToLower(), text.Insert(4, Any(" ", ",")));

    static string Try(Func<IFormattable> read, string format = "o")
    {
        try { return read().ToString(format, null).Replace(".0000000", ""); }
        catch (Exception e) { return e.GetType().Name; }
    }

    static void Main()
    {
        Environment.SetEnvironmentVariable("TZ", "America/Chicago");
        TimeZoneInfo.ClearCachedData();
        for (int i = 0; i < 150; i++)
        {
            var time = new DateTime(Any(1949, 1999, 2021, 2050), Choice.Next(1, 13), Choice.Next(1, 29), Choice.Next(24), 7, Any(0, 59));
            time = DateTime.SpecifyKind(time.AddTicks(Any(0, 1_234_567)), (DateTimeKind)Choice.Next(3));
            string format = i % 5 == 0 ? Any("o", "r", "s", "u", "U", "F", "g") : Any(Dates) + Any(" ", "T", ", ") + Any(Times) + Any(Zones);
            string text = Damaged(time.ToString(format));
            var style = (DateTimeStyles)Any(0, 0, 16, 32, 64, 128, 80, 48, 7, 8, 96);
            Console.WriteLine($"[{text}] {format} {(int)style}");
            Console.WriteLine($"  {Try(() => DateTime.Parse(text, null, style))} {Try(() => DateTimeOffset.Parse(text, null, style))}");
            Console.WriteLine($"  {Try(() => DateTime.ParseExact(text, format, null, style))} "
                + $"{Try(() => DateTimeOffset.ParseExact(text, format, null, style))} "
                + $"{Try(() => DateOnly.ParseExact(text, format))} {Try(() => TimeOnly.ParseExact(text, format))}");
        }
        for (int i = 0; i < 100; i++)
        {
            string text = Any("", "-") + Any(Numbers), format = Any("c", "g", "G", @"h\:m", @"d\.h\:h");
            for (int more = Choice.Next(5); more > 0; more--) text += Any(":", ":", ".") + Any(Any(Numbers), "02", "30");
            Console.WriteLine($"[{text}] {Try(() => TimeSpan.Parse(text), "c")} {format} {Try(() => TimeSpan.ParseExact(text, format, null), "c")}");
        }

        var info = new DateTimeFormatInfo { LongDatePattern = "lost", Calendar = new GregorianCalendar { TwoDigitYearMax = 1999 } };
        info.ShortDatePattern = "dd/MM/yyyy";
        info.MonthGenitiveNames = [.. info.MonthNames.Select(name => "of " + name)];
        DateTime read = DateTime.Parse("3/4/21", info);
        Console.WriteLine($"{read:o} | {read.ToString("D", info)} | {read.ToString("d MMMM", info)} | {read.ToString("MMMM", info)}");
        Console.WriteLine(string.Join(" | ", read.GetDateTimeFormats('g', info)));
    }
}
