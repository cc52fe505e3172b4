// Prints what the library says of cultures, one answer to a line: the subject, the question and the answer, between tabs.
// The arguments are `quick`, `full` or a list of cultures, and then the parts to run, if not all.
using System.Collections;
using System.Globalization;
using System.Text;

static class Program
{
    /// <summary>Between them, these have every calendar, kind of casing and unusual layout.</summary>
    const string Sample = ",en-US,de-DE,fr-CA,sv-SE,tr-TR,ru-RU,ja-JP,zh-Hant-TW,ko-KR,th-TH,ar-SA,fa-IR,he-IL,hi-IN,es,fi-FI";

    static readonly StringBuilder output = new();

    public static bool IsFull { get; private set; }
    public static string Subject { get; set; }

    static void Main(string[] args)
    {
        IsFull = args[0] == "full";
        CultureInfo[] all = CultureInfo.GetCultures(CultureTypes.AllCultures);
        var names = IsFull ? all.Select(culture => culture.Name) : (args[0] == "quick" ? Sample : args[0]).Split(',');
        bool Runs(string part) => args.Length == 1 || args.Contains(part);

        foreach (string name in names.Order(StringComparer.Ordinal))
        {
            Subject = name;
            var culture = new CultureInfo(name);
            if (Runs("identity")) Identity.Of(culture);
            if (Runs("numbers")) Numbers.Of(culture);
            if (Runs("dates")) Dates.Of(culture);
            if (Runs("text")) Text.Of(culture);
            Flush();
        }
        (string Name, Action Run)[] others =
        [
            ("names", Identity.OfNames), ("seeded", Text.Seeded), ("unicode", Unicode.All), ("calendars", Calendars.All),
        ];
        foreach (var (name, run) in others.Where(part => Runs(part.Name)))
        {
            Subject = name;
            run();
            Flush();
        }
    }

    public static void Show(string question, Func<object> ask) =>
        output.Append(Subject).Append('\t').Append(Escaped(question)).Append('\t').Append(Escaped(Answer(ask))).Append('\n');

    public static string Answer(Func<object> ask)
    {
        try
        {
            return Describe(ask());
        }
        catch (Exception error)
        {
            return error.GetType().Name;
        }
    }

    public static void ShowProperties(object value, string prefix, params string[] skipped)
    {
        foreach (var property in value.GetType().GetProperties().OrderBy(property => property.Name, StringComparer.Ordinal))
        {
            if (property.GetMethod.IsStatic || skipped.Contains(property.Name)) continue;
            Show(prefix + property.Name, () => property.GetValue(value));
        }
    }

    static string Describe(object value) => value switch
    {
        null => "null",
        string text => text,
        byte[] bytes => Convert.ToHexString(bytes),
        DateTime time => time.ToString("s"),
        GregorianCalendar calendar => $"Gregorian {calendar.CalendarType}",
        SortVersion version => $"{version.FullVersion}",
        IEnumerable items => string.Join('|', items.Cast<object>().Select(Describe)),
        _ => Convert.ToString(value, CultureInfo.InvariantCulture),
    };

    /// <summary>Spells out what cannot be seen.</summary>
    static string Escaped(string text)
    {
        static bool IsHidden(char c) => c != ' ' && (char.IsControl(c) || char.IsWhiteSpace(c) || char.IsSurrogate(c)
            || c > 0x7F && char.GetUnicodeCategory(c) == UnicodeCategory.Format);
        return text.Any(IsHidden) ? string.Concat(text.Select(c => IsHidden(c) ? $"\\u{(int)c:x4}" : c.ToString())) : text;
    }

    static void Flush()
    {
        Console.Write(output);
        output.Clear();
    }
}
