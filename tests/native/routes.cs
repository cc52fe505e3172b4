// Tries each way to native code.
using System.Diagnostics;
using System.Net.Sockets;
using System.Runtime.InteropServices;
using System.Security.Cryptography;
using Microsoft.Win32.SafeHandles;

static unsafe class Program
{
    static nint abs;

    [DllImport("libc")] static extern int getpid();
    [UnmanagedCallersOnly] static void Called() { }

    delegate int Unary(int value);

    static void Try(string route, Action use)
    {
        try
        {
            use();
            Console.WriteLine($"{route}: reached");
        }
        catch (Exception e) when (e.GetBaseException().Message.Contains("P/Invoke is not allowed"))
        {
            Console.WriteLine($"{route}: refused");
        }
    }

    static void Main()
    {
        // If loading is refused, the next two are given a number that is no function.
        abs = 1;
        Try("library", () => abs = NativeLibrary.GetExport(NativeLibrary.Load("libc.so.6"), "abs"));
        Try("pointer", () => ((delegate* unmanaged<int, int>)abs)(1));
        Try("delegate", () => Marshal.GetDelegateForFunctionPointer<Unary>(abs)(1));
        Try("import", () => getpid());
        Try("callback", () => GC.KeepAlive((nint)(delegate* unmanaged<void>)&Called));
        Try("descriptor", () => new FileStream(new SafeFileHandle(1, ownsHandle: false), FileAccess.Write).Dispose());
        Try("hash", () => SHA256.HashData([1]));
        Try("process", () => Process.Start("/bin/sh", ["-c", ":"]).WaitForExit());
        Try("socket", () => new Socket(AddressFamily.InterNetwork, SocketType.Stream, ProtocolType.Tcp).Dispose());
    }
}
