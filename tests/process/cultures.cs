// Does each thing that its arguments name, and prints the results on one line.
using System.Globalization;
using System.Resources;

var results = args.Select(word => word switch
{
    "sort" => string.Join(",", new[] { "b", "C", "a" }.Order()),
    "number" => 1.5.ToString(),
    "ordinal" => $"{-12}:{"a-b".Replace("-", "+").ToUpperInvariant()}:{string.CompareOrdinal("a", "B") > 0}:{int.Parse("-3")}:{DayOfWeek.Friday}",
    "loaded" => File.ReadAllText("/proc/self/maps").Contains("libicu") ? "loaded" : "unloaded",
    "statics" => $"{Sorted.Names[0]}:{Upper.Name}:{Written.Half}:{Ordinal.Names[0]}",
    "greetings" => string.Join(",", new[] { null, "de-AT", "fr", "ja" }.Select(Greeting)),
    "many" => Many(),
    _ => Named(word),
});
Console.WriteLine(string.Join(" ", results));

static string Greeting(string culture) =>
    new ResourceManager("Texts", typeof(Sorted).Assembly).GetString("Greeting", culture is null ? null : new CultureInfo(culture));

// More collators than the runtime keeps open, each used again after the others.
static string Many()
{
    var orders = CultureInfo.GetCultures(CultureTypes.NeutralCultures).Take(80).Append(new("sv")).Select(culture => culture.CompareInfo).ToList();
    int[] Signs() => [.. orders.Select(order => order.Compare("ä", "z"))];
    return $"{Signs().SequenceEqual(Signs())}:{Signs()[0]}:{Signs()[^1]}";
}

static string Named(string name)
{
    try
    {
        return 1.5.ToString(new CultureInfo(name));
    }
    catch (CultureNotFoundException)
    {
        return "unknown";
    }
}

static class Sorted
{
    public static readonly string[] Names = ["B", "a"];

    static Sorted() => Array.Sort(Names);
}

static class Upper
{
    public static readonly string Name = "i".ToUpper();
}

static class Written
{
    public static readonly string Half = 0.5.ToString();
}

static class Ordinal
{
    public static readonly string[] Names = ["a", "B"];

    static Ordinal() => Array.Sort(Names, StringComparer.Ordinal);
}
