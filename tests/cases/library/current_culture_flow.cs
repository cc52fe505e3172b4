// The current culture flows into what a method starts and awaits, and not back to its caller.
using System.Globalization;
using System.Threading.Tasks;

static CultureInfo WithPoint(string point)
{
    var culture = new CultureInfo("");
    culture.NumberFormat.NumberDecimalSeparator = point;
    return culture;
}

static async Task Change()
{
    CultureInfo.CurrentCulture = WithPoint("!");
    await Task.Yield();
    Console.WriteLine($"inside {1.5}");
}

CultureInfo.CurrentCulture = WithPoint(",");
Task changing = Change();
string during = $"during {1.5}";
await changing;
Console.WriteLine($"{during}, after {1.5}, started {await Task.Run(() => $"{1.5}")}, duration {TimeSpan.FromSeconds(1.5):g}");

var dotted = new DateTimeFormatInfo { TimeSeparator = ".", ShortDatePattern = "dd/MM/yyyy" };
Console.WriteLine(DateTime.Parse("4/3/2021 17.06.07", dotted).ToString("s"));
