// Dates, times and durations: arithmetic, formatting and parsing. Nothing printed depends on the local zone.
using System.Globalization;
using System.Runtime.CompilerServices;

var invariant = CultureInfo.InvariantCulture;
var moment = new DateTime(2024, 2, 29, 13, 5, 9, 120);
var zoned = new DateTimeOffset(moment, TimeSpan.FromMinutes(-330));
(DateOnly date, TimeOnly time) = moment;
IFormattable[] values = [moment, zoned, date, time];
string[] formats =
[
    "", "d", "D", "f", "F", "g", "G", "m", "o", "r", "s", "t", "T", "u", "y", "x", "%d", "y yy yyy yyyyy", "M MM MMM MMMM d dd ddd dddd",
    "h hh H HH m s t tt", "ss.f ss.fffffff ss.FFFFF", "'at' HH\\h \"o'c\"", "yyyy/MM/dd gg K", "ffffffff", "'open",
];
foreach (string format in formats)
    Console.WriteLine($"{format}: {string.Join(" | ", values.Select(value => Try(() => value.ToString(format, null), false)))}");

ulong hash = 0;
for (var day = DateTime.MinValue; day.Year < 9990; day = day.AddDays(1237))
{
    foreach (char next in $"{day:o}{(int)day.DayOfWeek}{day.DayOfYear}{ISOWeek.GetWeekOfYear(day)}{day.AddMonths(13).Ticks}")
        hash = hash * 31 + next;
}
Console.WriteLine(hash);
for (var day = new DateTime(2020, 12, 27); day.Day != 5; day = day.AddDays(1))
{
    var weeks = Enumerable.Range(0, 3).Select(rule => invariant.Calendar.GetWeekOfYear(day, (CalendarWeekRule)rule, DayOfWeek.Monday));
    Console.WriteLine($"{day:d} {ISOWeek.GetYear(day)}-{ISOWeek.GetWeekOfYear(day)} {string.Join(" ", weeks)}");
}

string[] texts =
[
    "2024-03-05", "2024-03-05T14:30", "2024-03-05 14:30:15.1234567", "2024-03-05T14:30:15.123456789Z", "2024-03-05T14:30:15+02:00",
    "03/05/2024",
    "3/5/24 2:30 PM", "3/5/75 12:00 am", "2024/3/5 7pm", "5 March 2024", "March 5, 2024 14:30 -0800", "Tue, 05 Mar 2024 14:30:15 GMT",
    "05-Mar-2024",
    "5-mar-24", "Mon, 05 Mar 2024", "March 2024", "2024-03", "03.05.2024", "  2024-3-5  ", "2024-02-30", "13/13/2024", "2024-03-05 24:00",
    "20240305",
    "2024", "", "soon", "5 Marc 2024", "2024-03-05T14:30:15+15:00", "14:30 2024-03-05", "2024-03-05 14", "3/5/2024 13:00 PM",
    "3/5/2024 13:00 AM",
    "5 March", "2020-12-25T10:00:00,5", "2020-12-25 10:00:00 GMT+2",
];
const DateTimeStyles Universal = DateTimeStyles.AssumeUniversal | DateTimeStyles.AdjustToUniversal;
foreach (string text in texts)
{
    Console.WriteLine($"'{text}': {Try(() => DateTime.Parse(text, null, Universal).ToString("o"))} | {Try(() => DateOnly.Parse(text))}"
        + $" | {Try(() => DateTimeOffset.Parse(text, null, DateTimeStyles.AssumeUniversal), false)}");
}
(string, string)[] exact =
[
    ("20240305", "yyyyMMdd"), ("5/3/24", "d/M/yy"), ("5/3/24", "dd/MM/yy"), ("2024-02-30", "yyyy-MM-dd"), ("2024-13-01", "yyyy-MM-dd"),
    ("05 mar 2024 02:30 pm", "dd MMM yyyy hh:mm tt"), ("2024-03-05T14:30:15.1230000+02:00", "o"), ("Tue, 05 Mar 2024 14:30:15 GMT", "r"),
    ("2024-03-05 14:30:15Z", "u"), ("2024 15", "yyyy ss.FFF"), ("2024 15.25", "yyyy ss.FFF"), ("2024-03-05 ", "yyyy-MM-dd"),
    ("2024 25", "yyyy HH"),
    ("Friday 2024-03-05", "dddd yyyy-MM-dd"), ("2024 -3", "yyyy z"),
];
foreach ((string text, string format) in exact)
    Console.WriteLine($"'{text}' as {format}: {Try(() => DateTime.ParseExact(text, format, null, Universal).ToString("o"))}");

Show(() => moment.AddYears(1));
Show(() => moment.AddMonths(-26));
Show(() => moment.AddDays(0.123456789).Ticks);
Show(() => moment.AddYears(9000));
Show(() => moment.AddDays(1e10));
Show(() => DateTime.MinValue.AddDays(-1));
Show(() => DateTime.MaxValue + TimeSpan.FromDays(1));
Show(() => moment - DateTime.UnixEpoch);
Show(() => new DateTime(2023, 2, 29));
Show(() => new DateTime(2023, 1, 1, 24, 0, 0));
Show(() => new DateTime(-1));
Show(() => DateTime.DaysInMonth(1900, 2));
Show(() => DateTime.DaysInMonth(1900, 13));
Show(() => DateTime.IsLeapYear(0));
Show(() => (moment.Date, moment.TimeOfDay, moment.GetHashCode(), moment.ToOADate()));
Show(() => (DateTime.FromOADate(-1.25), DateTime.FromBinary(DateTime.UnixEpoch.ToBinary()).Kind, moment.ToFileTimeUtc(),
    DateTime.UnixEpoch.ToLocalTime().ToUniversalTime()));
Show(() => DateTime.Parse("2024-03-05T14:30:15Z", null, DateTimeStyles.RoundtripKind).Kind);
Show(() => DateTime.Parse("2024-03-05T14:30:15Z").Kind);
Show(() => DateTime.Parse("14:30").TimeOfDay);
Show(() => DateTime.ParseExact("5.3.2024", ["yyyy-MM-dd", "d.M.yyyy"], null, default));
Show(() => DateTime.TryParseExact(null, "d", null, default, out _));
Show(() => DateTime.Parse(null));
Show(() => (zoned.UtcDateTime, zoned.ToOffset(TimeSpan.FromHours(9)), zoned.ToUnixTimeMilliseconds(), zoned == zoned.ToUniversalTime(),
    $"{zoned:z zz zzz}"));
Show(() => DateTimeOffset.FromUnixTimeSeconds(-1));
Show(() => DateTimeOffset.FromUnixTimeSeconds(long.MaxValue));
Show(() => new DateTimeOffset(moment, TimeSpan.FromHours(15)));
Show(() => new DateTimeOffset(DateTime.UnixEpoch, TimeSpan.FromHours(1)));
Show(() => (date.AddMonths(12), date.DayNumber, date.ToDateTime(time), DateOnly.MaxValue));
Show(() => DateOnly.MaxValue.AddDays(1));
Show(() => (time.AddHours(12, out int days), days, time.IsBetween(new(22, 0), new(14, 0)), new TimeOnly(1, 0) - time));
Show(() => TimeOnly.Parse("7:05 pm"));
Show(() => TimeOnly.Parse("25:00"));
Show(() => DateOnly.ParseExact("2024-03-05", "o"));
Show(() => TimeOnly.ParseExact("0705", "HHmm"));
Show(() => (ISOWeek.ToDateTime(2020, 53, DayOfWeek.Sunday), ISOWeek.GetWeeksInYear(2021)));
Show(() => moment.ToString(new DateTimeFormatInfo { ShortDatePattern = "d/M/yy", DateSeparator = "." }));
Show(() => invariant.DateTimeFormat.GetMonthName(9));
Show(() => TimeZoneInfo.ConvertTimeFromUtc(moment, TimeZoneInfo.CreateCustomTimeZone("East", TimeSpan.FromHours(3), "East", "East")));
Show(() => TimeZoneInfo.Utc.Id);

TimeSpan[] spans = [TimeSpan.Zero, new(1, 2, 3), new(-3, -4, -5, -6, -70), new(1), TimeSpan.MinValue];
foreach (string format in new[] { "", "g", "G", @"hh\:mm", @"d\.h\:m\:s\.FFF", "%h", "dddd' days 'fff", "hh:mm", "h" })
    Console.WriteLine($"{format}: {string.Join(" | ", spans.Select(span => Try(() => span.ToString(format))))}");
string[] durations =
[
    "5", "1:30", " -1:02:03 ", "1.02:03", "1.02:03:04.5", "1:2:3:4", "24:00", "24:00:00", "0:60", "0:0:0.12345678", "1.5", "", "1:",
    "10675200",
    "-10675199.02:48:05.4775808", "1:2:.5",
];
foreach (string text in durations) Console.WriteLine($"'{text}': {Try(() => TimeSpan.Parse(text))}");
Show(() => TimeSpan.ParseExact("0130", "hhmm", null));
Show(() => TimeSpan.ParseExact("1:30", @"hh\:mm", null));
Show(() => TimeSpan.ParseExact("5", "%m", null, TimeSpanStyles.AssumeNegative));
Show(() => (TimeSpan.FromDays(1.5), TimeSpan.FromSeconds(0.12345678), TimeSpan.FromHours(1, 90), TimeSpan.FromMilliseconds(5),
    spans[1] * 2.5, spans[1] / 7, spans[2] / spans[1]));
Show(() => (spans[2].Days, spans[2].Hours, spans[2].Milliseconds, spans[2].TotalHours, spans[2].Duration(),
    TimeSpan.MaxValue.TotalMilliseconds));
Show(() => TimeSpan.FromDays(1e10));
Show(() => TimeSpan.FromDays(int.MaxValue));
Show(() => TimeSpan.FromHours(double.NaN));
Show(() => -TimeSpan.MinValue);
Show(() => TimeSpan.MinValue - spans[1]);
Show(() => spans[1] / 0);
Show(() => new TimeSpan(int.MaxValue, 0, 0, 0));
Show(() => TimeSpan.MinValue.Duration());

static void Show(Func<object> compute, [CallerArgumentExpression(nameof(compute))] string code = "") =>
    Console.WriteLine($"{code[6..].Replace("\n    ", " ")} = {Try(compute)}");

static string Try(Func<object> compute, bool explain = true)
{
    try { return compute() is var value && value is Array items ? $"[{string.Join(", ", items.Cast<object>())}]" : $"{value ?? "null"}"; }
    catch (Exception e) { return e.GetType().Name + (explain ? ": " + e.Message.ReplaceLineEndings(" ") : ""); }
}
