// The machine's description, secure random numbers, UTF-8 numbers, encoding providers and the older asynchronous pattern.
using System.Globalization;
using System.Numerics;
using System.Runtime.InteropServices;
using System.Security.Cryptography;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

Show(() => (OperatingSystem.IsWindows(), OperatingSystem.IsLinux() == RuntimeInformation.IsOSPlatform(OSPlatform.Create("Linux"))));
Show(() => (OperatingSystem.IsLinux() || OperatingSystem.IsMacOS(), OperatingSystem.IsWindowsVersionAtLeast(10)));
Show(() => (OSPlatform.OSX, OSPlatform.Create("linux") == OSPlatform.Linux, OSPlatform.Windows == default, Environment.OSVersion.Platform));
Show(() => OSPlatform.Create(""));
Show(() => (new OperatingSystem(PlatformID.Unix, new(1, 2, 3)), new OperatingSystem(PlatformID.Win32NT, new(10, 0))));
Show(() => (Environment.ProcessId > 0, File.Exists(Environment.ProcessPath), Environment.MachineName.Length > 0));
Show(() => RuntimeInformation.ProcessArchitecture is Architecture.X64 or Architecture.Arm64);
Show(() => { Thread.CurrentThread.Abort(); return null; });
Show(() => (Console.WindowLeft, Console.WindowTop, Console.CursorSize));
Show(() => { Console.SetWindowSize(100, 40); return null; });
Show(() => { Console.Beep(440, 100); return null; });
Show(() => Console.BufferHeight = 50);
Show(() => Console.CapsLock);

// Each set of draws is large enough that missing a value is less likely than one in 10^30.
Show(() => string.Join(" ", Draws(() => RandomNumberGenerator.GetInt32(-2, 3))));
Show(() => string.Join(" ", Draws(() => RandomNumberGenerator.GetInt32(4))));
Show(() => string.Join(" ", Draws(() => RandomNumberGenerator.GetInt32(1))));
Show(() => string.Join(" ", Draws(() => RandomNumberGenerator.GetInt32(int.MinValue, int.MaxValue) >> 30)));
Show(() => string.Concat(RandomNumberGenerator.GetHexString(2000, lowercase: true).Distinct().Order()));
Show(() => string.Concat(RandomNumberGenerator.GetString("xyz", 500).Distinct().Order()));
Show(() => string.Join(" ", Draws(() => { char[] deck = ['a', 'b', 'c']; RandomNumberGenerator.Shuffle(deck); return new string(deck); })));
Show(() => RandomNumberGenerator.GetBytes(30000).Distinct().Count());
Show(() =>
{
    using var generator = RandomNumberGenerator.Create();
    byte[] nonZero = new byte[3000], middle = new byte[40];
    generator.GetNonZeroBytes(nonZero);
    generator.GetBytes(middle, 1, 38);
    return (nonZero.Contains((byte)0), middle[0], middle[^1], middle.Max() > 0);
});
Show(() => RandomNumberGenerator.GetInt32(0));
Show(() => RandomNumberGenerator.GetInt32(3, 3));
Show(() => RandomNumberGenerator.GetItems<int>([], 1));

Show(() => (int.Parse("-42"u8), double.Parse("1,234.5e1"u8), decimal.Parse("0.10"u8), long.Parse("ff"u8, NumberStyles.HexNumber)));
Show(() => (byte.TryParse("256"u8, out _), uint.TryParse([0xff], out _), short.TryParse(" 7 "u8, out short seven), seven));
Show(() => int.Parse("x"u8));
Show(() => (RoundTrip(12, "D4"), RoundTrip(1.5f, "F2"), RoundTrip((Int128)(-3), ""), RoundTrip((Half)2, ""), RoundTrip(2.50m, "")));
Show(() => (12345.TryFormat(new byte[4], out int written), written));

Encoding.RegisterProvider(new Provider());
Show(() => (Encoding.GetEncoding("ours").WebName, Encoding.GetEncoding(4242).WebName, Encoding.GetEncoding("utf-8").WebName));

var stream = new MemoryStream();
stream.EndWrite(stream.BeginWrite([1, 2, 3, 4, 5], 0, 5, null, null));
stream.Position = 0;
var done = new TaskCompletionSource<string>();
var block = new byte[4];
stream.BeginRead(block, 1, 2, result => done.SetResult($"{result.AsyncState} {stream.EndRead(result)} {Convert.ToHexString(block)}"), "state");
Console.WriteLine(await done.Task);
Console.WriteLine(await stream.ReadAtLeastAsync(block, 4, throwOnEndOfStream: false));
Show(() => stream.ReadAtLeastAsync(block, 1).AsTask().GetAwaiter().GetResult());
Show(() => new MemoryStream([], writable: false).BeginWrite(block, 0, 1, null, null));

static IEnumerable<T> Draws<T>(Func<T> draw) => Enumerable.Range(0, 500).Select(_ => draw()).Distinct().Order();

static string RoundTrip<T>(T value, string format) where T : INumberBase<T>
{
    Span<byte> text = stackalloc byte[20];
    value.TryFormat(text, out int length, format, null);
    return $"{Encoding.UTF8.GetString(text[..length])}={T.Parse(text[..length], null)}";
}

static void Show(Func<object> get)
{
    try { Console.WriteLine(get()); }
    catch (Exception e) { Console.WriteLine($"{e.GetType().Name}: {e.Message}"); }
}

class Provider : EncodingProvider
{
    public override Encoding GetEncoding(int codepage) => codepage == 4242 ? Encoding.ASCII : null;
    public override Encoding GetEncoding(string name) => name == "ours" ? Encoding.Latin1 : null;
}
