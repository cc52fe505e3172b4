// The members of Environment, AppContext and Console that change the whole process.
using System.Collections;
using System.Text;

Environment.SetEnvironmentVariable("SHOP_REGION", "north\0ignored");
Environment.SetEnvironmentVariable("SHOP_USER", "unseen", EnvironmentVariableTarget.User);
foreach (DictionaryEntry entry in Environment.GetEnvironmentVariables())
{
    if (((string)entry.Key).StartsWith("SHOP_")) Console.WriteLine($"{entry.Key}={entry.Value}");
}
Show(() => Environment.GetEnvironmentVariables().Cast<DictionaryEntry>().Count(entry => entry.Key is "SHOP_REGION"));
Show(() => Environment.GetEnvironmentVariables(EnvironmentVariableTarget.Machine).Count);
Show(() => Environment.GetEnvironmentVariable("SHOP_REGION", (EnvironmentVariableTarget)3));
Show(() => Environment.ExpandEnvironmentVariables("%SHOP_NONE%SHOP_REGION%/%SHOP_REGION%%"));

Environment.SetEnvironmentVariable("XDG_DATA_HOME", "/no/such/data");
Environment.SetEnvironmentVariable("XDG_MUSIC_DIR", "/no/such/music");
Show(() => Environment.GetFolderPath(Environment.SpecialFolder.LocalApplicationData));
Show(() => Environment.GetFolderPath(Environment.SpecialFolder.LocalApplicationData, Environment.SpecialFolderOption.DoNotVerify));
Show(() => Environment.GetFolderPath(Environment.SpecialFolder.MyMusic, Environment.SpecialFolderOption.DoNotVerify));
Show(() => Environment.GetFolderPath((Environment.SpecialFolder)1));
Show(() =>
    (int.IsPow2(Environment.SystemPageSize), Environment.CpuUsage.TotalTime > TimeSpan.Zero, Environment.GetLogicalDrives().Contains("/")));
Show(() => new OperatingSystem(PlatformID.MacOSX, new Version(14, 1)));

AppContext.SetData("as text", "True");
AppContext.SetData("as value", true);
AppContext.SetSwitch("as switch", true);
foreach (string name in new[] { "as text", "as value", "as switch", "", null })
    Show(() => (AppContext.TryGetSwitch(name, out bool isOn), isOn, AppContext.GetData(name)));
Show(() => AppContext.BaseDirectory.Equals(AppContext.GetData("APP_CONTEXT_BASE_DIRECTORY")));

Show(() => Console.ForegroundColor = (ConsoleColor)16);
Show(() => Console.CursorLeft = -1);
Show(() => (Console.CursorLeft = 3, Console.CursorLeft));
Show(() => Console.Title);
Console.OutputEncoding = Encoding.ASCII;
Console.WriteLine("naïve");
Console.OutputEncoding = Encoding.UTF8;
Console.WriteLine("naïve");

TextWriter original = Console.Out;
Console.SetOut(new Overloads(original));
Console.WriteLine(1);
Console.WriteLine("{0}", 2);
Console.WriteLine();
Console.SetOut(original);

static void Show(Func<object> query)
{
    try { Console.WriteLine($"[{query()}]"); }
    catch (Exception e) { Console.WriteLine(e.GetType().Name); }
}

class Overloads(TextWriter inner) : TextWriter
{
    public override Encoding Encoding => inner.Encoding;
    public override void WriteLine() => inner.WriteLine("an empty line");
    public override void WriteLine(int value) => inner.WriteLine($"the number {value}");
    public override void WriteLine(string format, object arg0) => inner.WriteLine($"the format {format}");
}
