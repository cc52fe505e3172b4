namespace System;

public static partial class Environment
{
    public readonly struct ProcessCpuUsage
    {
        public TimeSpan UserTime { get; internal init; }
        public TimeSpan PrivilegedTime { get; internal init; }
        public TimeSpan TotalTime => UserTime + PrivilegedTime;
    }

    public static string NewLine => "\n";
    public static int ProcessorCount => 1;
    public static int CurrentManagedThreadId => ThreadIds.Host + ThreadIds.CurrentAfterHost;
    public static bool Is64BitProcess => true;
    public static bool Is64BitOperatingSystem => true;
    public static bool HasShutdownStarted => false;
    public static Version Version => new(10, 0, 0);
    public static int TickCount => (int)TickCount64;
    public static long TickCount64 => Natives.CoarseMilliseconds();
    public static long WorkingSet => Natives.HeapBytes();
    public static int ProcessId => Host.ProcessId;
    public static string ProcessPath => Host.ProcessPath;
    public static string MachineName => Host.Name.Split('.')[0];
    public static bool IsPrivilegedProcess => Host.IsRoot;
    public static int SystemPageSize => Host.Usage.PageSize;
    public static string UserName => Host.UserName;
    public static string UserDomainName => MachineName;
    public static bool UserInteractive => true;
    public static OperatingSystem OSVersion => field ??= new(PlatformID.Unix, Host.KernelVersion);
    public static string StackTrace => Natives.FormatTrace(Natives.CaptureTrace(), true);
    public static string CommandLine => string.Join(' ', Array.ConvertAll(Natives.CommandLine(), Quoted));

    public static ProcessCpuUsage CpuUsage
    {
        get
        {
            var usage = Host.Usage;
            return new() { UserTime = usage.UserTime, PrivilegedTime = usage.KernelTime };
        }
    }

    public static int ExitCode
    {
        get;
        set => Natives.SetExitCode(field = value);
    }

    public static string[] GetCommandLineArgs() => Natives.CommandLine();
    public static void Exit(int exitCode) => Natives.Exit(exitCode);
    public static void FailFast(string message) => Natives.FailFast(message ?? "");
    public static void FailFast(string message, Exception exception) => FailFast(exception is null ? message : $"{message}\n{exception}");

    /// <summary>As Windows would read it back: backslashes are doubled only before a quote.</summary>
    private static string Quoted(string word)
    {
        if (word != "" && !Array.Exists(word.ToCharArray(), next => next == '"' || char.IsWhiteSpace(next))) return word;
        var text = new Text.StringBuilder("\"");
        int backslashes = 0;
        foreach (char next in word)
        {
            text.Append('\\', next == '"' ? backslashes + 1 : 0).Append(next);
            backslashes = next == '\\' ? backslashes + 1 : 0;
        }
        return text.Append('\\', backslashes).Append('"').ToString();
    }
}
