// An exception that escapes an async void method is unhandled. The caller cannot catch it, and no finally block of its runs.
using System.Threading;

var carriedOn = new ManualResetEventSlim();
AppDomain.CurrentDomain.UnhandledException += (_, e) =>
{
    carriedOn.Wait();
    Console.WriteLine($"unhandled {((Exception)e.ExceptionObject).Message} {e.IsTerminating}");
};
try
{
    Fire();
    Console.WriteLine("carried on");
    carriedOn.Set();
    Thread.Sleep(30_000);
}
catch (Exception) { Console.WriteLine("caught"); }
finally { Console.WriteLine("finally"); }

static async void Fire() => throw new FormatException("lost");
