// An exception that nothing catches: filters run, then the event, then the finally blocks.
AppDomain.CurrentDomain.UnhandledException += (_, unhandled) =>
    Console.WriteLine($"unhandled: {((Exception)unhandled.ExceptionObject).Message}");
AppDomain.CurrentDomain.ProcessExit += (_, _) => Console.WriteLine("never announced");

using var log = new StreamWriter(Console.OpenStandardOutput());
log.WriteLine("buffered until disposed");
try
{
    for (int left = 20_000; ; left--) Stock.Take(left);
}
catch (InvalidOperationException) when (Declines()) { }
finally
{
    Console.WriteLine($"taken {Stock.Taken}");
    throw new FormatException("a second one raises no event");
}

static bool Declines()
{
    Console.WriteLine("filter");
    return false;
}

static class Stock
{
    public static int Taken;

    public static void Take(int left)
    {
        try { if (left == 0) throw new InvalidOperationException("sold out"); }
        finally { Taken++; }
    }
}
