// Ends in the way that its argument names, while the main thread is in native code.
using System.Runtime.InteropServices;
using System.Threading;

Console.WriteLine("before");
try
{
    if (args[0] == "load") absent();
    if (args[0] is "TERM" or "INT")
    {
        Console.CancelKeyPress += (_, _) => Environment.Exit(7);
        System.Diagnostics.Process.Start("/bin/sh", ["-c", ":"]).WaitForExit();
        Console.WriteLine("unflushed");
        System.Diagnostics.Process.Start("/bin/sh", ["-c", $"kill -{args[0]} $PPID"]);
        pause();
    }
    if (args[0].EndsWith("callback"))
    {
        qsort([3, 2, 1], 3, sizeof(int), (_, _) => End());
    }
    else
    {
        new Thread(() => { Thread.Sleep(100); End(); }).Start();
        pause();
    }
}
catch (FormatException)
{
    Console.WriteLine("caught across a native frame");
}
Console.WriteLine("after");

int End()
{
    if (args[0].StartsWith("exit")) Environment.Exit(7);
    throw new FormatException();
}

[DllImport("absent")] static extern void absent();
[DllImport("libc")] static extern int pause();
[DllImport("libc")] static extern void qsort(int[] items, nuint count, nuint size, Order order);

delegate int Order(nint a, nint b);
