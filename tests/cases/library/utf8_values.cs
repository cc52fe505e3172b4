// Utf8Parser, Utf8Formatter and StandardFormat. Each line is a digest of a grid of calls; an argument prints the calls themselves.
using System.Buffers;
using System.Buffers.Text;
using System.Globalization;
using System.Text;

static class Program
{
    delegate bool Parser<T>(ReadOnlySpan<byte> source, out T value, out int consumed, char format);
    delegate bool Formatter<T>(T value, Span<byte> destination, out int written, StandardFormat format);

    const string Integers = "0|-0|+7|007|127|128|-128|-129|255|256|32768|65536|2147483647|-2147483648|4294967296|9223372036854775807|"
        + "-9223372036854775808|18446744073709551615|18446744073709551616|000000000000000000000000012|1,234|1,,2,|,1|12.00|12.01|.0|.|-.00|"
        + "1.|ff|7F|FFFFFFFF|0000000000000000000a|1FFFFFFFFFFFFFFFF";
    const string Reals =
        "0|-0|-0.00|1.50|.5|5.|.|+1e3|1E-2|1.e+1|0e5|0.0e-40|1e400|1e-400|1e99999999999|1e-99999999999|0e99999999999|4.9e-324|"
        + "3.4028236e38|0.1234567890123456789012345678951|79228162514264337593543950335|79228162514264337593543950335.5|0.00120|1200|"
        + "9.0000000000000000000000000050|0.00000000000000000000000000005|"
        + "2.5000000000000000000000000000500000000000000000000001|Infinity|-Infinity|+Infinity|NaN|-NaN|nan";
    const string Dates = "02/29/2024 23:59:58|01/01/0001 00:00:00 +01:00|12/31/9999 23:59:59 -00:00|05/25/2017 10:30:15 -14:00|"
        + "2017-06-12T05:30:45.7680000|2017-06-12T05:30:45.7680000Z|2017-06-12T05:30:45.7680000-07:30|0001-01-01T00:00:00.0000000+00:01|"
        + "Tue, 03 Jan 2017 08:08:05 GMT|tue, 03 jan 2017 08:08:05 gmt";
    const string Durations = "0|-1| \t1:2|01:02:03|1.02:03|1.02:03:04|1:02:03:04|-1.02:03:04.5|1:2:3:4.5|0:0:0.1234567|24:00:00|23:60|1.2|"
        + "10675199.02:48:05.4775807|-10675199.02:48:05.4775808|10675199:02:48:05.4775807|10675200|0:01:02:03.0000000|00000000001:2";
    const string Guids = "0f8fad5b-d9cb-469f-a165-70867728950e|0F8FAD5BD9CB469FA16570867728950E|{0f8fad5b-d9cb-469f-a165-70867728950e}|"
        + "(0f8fad5b-d9cb-469f-a165-70867728950e)";

    static bool isVerbose;
    static uint digest;

    static void Main(string[] args)
    {
        isVerbose = args.Length > 0;
        Parse<byte>(Utf8Parser.TryParse, Integers, "\0NX");
        Parse<sbyte>(Utf8Parser.TryParse, Integers, "\0NX");
        Parse<short>(Utf8Parser.TryParse, Integers, "");
        Parse<ushort>(Utf8Parser.TryParse, Integers, "");
        Parse<int>(Utf8Parser.TryParse, Integers, "");
        Parse<uint>(Utf8Parser.TryParse, Integers, "");
        Parse<long>(Utf8Parser.TryParse, Integers, "\0N");
        Parse<ulong>(Utf8Parser.TryParse, Integers, "\0N");
        Parse<float>(Utf8Parser.TryParse, Reals, "");
        Parse<double>(Utf8Parser.TryParse, Reals, "\0EF");
        Parse<decimal>(Utf8Parser.TryParse, Reals, "\0");
        Parse<bool>(Utf8Parser.TryParse, "True|false|tRUE|FALSE", "\0");
        Parse<Guid>(Utf8Parser.TryParse, Guids, "\0NB");
        Parse<DateTime>(Utf8Parser.TryParse, Dates, "\0ORl");
        Parse<DateTimeOffset>(Utf8Parser.TryParse, Dates, "\0GOR");
        Parse<TimeSpan>(Utf8Parser.TryParse, Durations, "\0gG");

        var date = new DateTime(2017, 1, 3, 8, 8, 5).AddTicks(1200);
        Format<byte>(Utf8Formatter.TryFormat, 0, 255);
        Format<sbyte>(Utf8Formatter.TryFormat, -128, 9);
        Format<short>(Utf8Formatter.TryFormat, -1, 1000);
        Format<ushort>(Utf8Formatter.TryFormat, 65535);
        Format<int>(Utf8Formatter.TryFormat, int.MinValue, 10);
        Format<uint>(Utf8Formatter.TryFormat, uint.MaxValue);
        Format<long>(Utf8Formatter.TryFormat, long.MinValue, 0);
        Format<ulong>(Utf8Formatter.TryFormat, ulong.MaxValue);
        Format<float>(Utf8Formatter.TryFormat, 0.1f, -1e20f, float.NaN);
        Format<double>(Utf8Formatter.TryFormat, -0.0, 1234.5678, 1e15, 1e-7, double.NegativeInfinity);
        Format<decimal>(Utf8Formatter.TryFormat, 1.50m, -0.0001m, decimal.MaxValue);
        Format<bool>(Utf8Formatter.TryFormat, true, false);
        Format<Guid>(Utf8Formatter.TryFormat, new Guid(Guids[..36]));
        Format<DateTime>(Utf8Formatter.TryFormat, date, DateTime.SpecifyKind(date, DateTimeKind.Utc), DateTime.MinValue);
        Format<DateTimeOffset>(Utf8Formatter.TryFormat, new(date, TimeSpan.FromMinutes(-570)), DateTimeOffset.MaxValue);
        Format<TimeSpan>(Utf8Formatter.TryFormat, TimeSpan.Zero, TimeSpan.MinValue, TimeSpan.FromSeconds(3723.5));

        foreach (string text in new[] { null, "", "G", "x2", "D99", "D007", "D100", "D-1", "Dx", "\u0100", "12" })
        {
            string parsed = Try(() => Describe(StandardFormat.Parse(text)));
            Console.WriteLine($"{text}: {parsed} {Try(() => $"{StandardFormat.TryParse(text, out _)}")}");
        }
        Console.WriteLine(Try(() => Describe(new StandardFormat('G', 100))));
        Console.WriteLine($"{Describe(new StandardFormat('\0', 3))} {new StandardFormat('G') == 'G'} {new StandardFormat('G', 0) != 'G'}");
    }

    static string Describe(StandardFormat f) => $"'{f}' {(int)f.Symbol} {f.Precision} {f.HasPrecision} {f.IsDefault}";

    /// <summary>Tries each text in every format, and small changes to each text in the formats given.</summary>
    static void Parse<T>(Parser<T> parser, string texts, string formats)
    {
        foreach (char format in "\0GgDdNnXxRrEeFflOoBPctT")
        {
            foreach (string text in texts.Split('|'))
            {
                if (!Call(text, format)) break;
                if (!formats.Contains(format)) continue;
                foreach (string changed in Changes(text)) Call(changed, format);
            }
        }
        Finish($"parse {typeof(T).Name}");

        bool Call(string text, char format)
        {
            string outcome = Try(() => $"{parser(Encoding.UTF8.GetBytes(text), out T value, out int used, format)} {Show(value)} {used}");
            Note($"{typeof(T).Name} {(format == 0 ? '_' : format)} '{text}': {outcome}");
            return !outcome.Contains("Exception");
        }
    }

    static IEnumerable<string> Changes(string text)
    {
        string marks = isVerbose ? "09 .:,-+eZx" : "9.";
        foreach (char mark in marks) yield return text + mark;
        for (int at = 0; at < text.Length; at += isVerbose ? 1 : 5)
        {
            yield return text[..at];
            foreach (char mark in marks) yield return text[..at] + mark + text[(at + 1)..];
        }
    }

    static void Format<T>(Formatter<T> formatter, params T[] values)
    {
        var buffer = new byte[200];
        foreach (string format in "|G|g|G0|G3|D|d25|N|n0|N4|X|x|X20|R|r|R2|E|e2|F|F0|f20|C|P|B|l|O|o|c|t|T|Z|0".Split('|'))
        {
            foreach (T value in values)
            {
                Note($"{typeof(T).Name} {format} {Show(value)}: " + Try(() =>
                {
                    bool fits = formatter(value, buffer, out int length, StandardFormat.Parse(format));
                    string text = Encoding.UTF8.GetString(buffer, 0, length);
                    bool fitsInLess = formatter(value, buffer.AsSpan(0, length - 1), out int shorter, StandardFormat.Parse(format));
                    return $"{fits} {text} {fitsInLess} {shorter}";
                }));
            }
        }
        Finish($"format {typeof(T).Name}");
    }

    static string Show(object value) => value switch
    {
        DateTime { Kind: DateTimeKind.Local } time => $"local {time.ToUniversalTime():O}",
        DateTime or DateTimeOffset => $"{value:O}",
        decimal number => $"{number} {decimal.IsNegative(number)}",
        _ => Convert.ToString(value, CultureInfo.InvariantCulture),
    };

    static string Try(Func<string> action)
    {
        try { return action(); }
        catch (Exception e) { return e.GetType().Name; }
    }

    static void Note(string line)
    {
        if (isVerbose) Console.WriteLine(line);
        foreach (char next in line) digest = (digest ^ next) * 16777619;
    }

    static void Finish(string name)
    {
        Console.WriteLine($"{name}: {digest:x8}");
        digest = 0;
    }
}
