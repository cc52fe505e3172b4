namespace System;

public static partial class Environment
{
    public static string NewLine => "\n";
    public static int ProcessorCount => 1;
    public static int CurrentManagedThreadId => 1;
    public static bool Is64BitProcess => true;
    public static bool Is64BitOperatingSystem => true;
    public static bool HasShutdownStarted => false;
    public static Version Version => new(10, 0, 0);
    public static int TickCount => (int)TickCount64;
    public static long TickCount64 => Natives.MonotonicNanoseconds() / 1_000_000;
    public static long WorkingSet => Natives.HeapBytes();
    public static int ProcessId => Host.ProcessId;
    public static string ProcessPath => Host.ProcessPath;
    public static string MachineName => Host.Name.Split('.')[0];
    public static string UserDomainName => MachineName;
    public static bool UserInteractive => true;
    public static OperatingSystem OSVersion => field ??= new(PlatformID.Unix, Host.KernelVersion);
    public static string StackTrace => Natives.FormatTrace(Natives.CaptureTrace(), true);
    public static string CommandLine => string.Join(' ', Natives.CommandLine());

    public static int ExitCode
    {
        get;
        set => Natives.SetExitCode(field = value);
    }

    public static string[] GetCommandLineArgs() => Natives.CommandLine();
    public static void Exit(int exitCode) => Natives.Exit(exitCode);
    public static void FailFast(string message) => Natives.FailFast(message ?? "");
    public static void FailFast(string message, Exception exception) => FailFast(exception is null ? message : $"{message}\n{exception}");
}
