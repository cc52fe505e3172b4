// What the tests in host.rs call.
using System.Diagnostics;
using System.Runtime.InteropServices;
using System.Threading;

public static class Guest
{
    [DllImport("libc")] public static extern int abs(int value);
    [DllImport("libc")] static extern int pause();

    public static int Sum(int count) => Enumerable.Range(0, count).Sum(_ => abs(-1));

    public static int Child(int code)
    {
        using Process child = Process.Start("/bin/sh", ["-c", $"exit {code}"]);
        child.WaitForExit();
        return child.ExitCode;
    }

    public static bool Strand()
    {
        var thread = new Thread(() => pause()) { IsBackground = true };
        thread.Start();
        return !thread.Join(200);
    }

    static void Main() { }
}
