using System.Reflection;
using System.Runtime.ExceptionServices;

namespace System;

public sealed partial class AppDomain : MarshalByRefObject
{
    private EventHandler exitHandlers;
    private EventHandler<FirstChanceExceptionEventArgs> throwHandlers;

    private AppDomain() { }

    public event UnhandledExceptionEventHandler UnhandledException;
    /// <summary>As on .NET, nothing raises this, since the one domain is never unloaded.</summary>
    public event EventHandler DomainUnload { add { } remove { } }

    public event EventHandler ProcessExit
    {
        add
        {
            exitHandlers += value;
            Natives.AnnounceExitLater();
        }
        remove => exitHandlers -= value;
    }

    public event EventHandler<FirstChanceExceptionEventArgs> FirstChanceException
    {
        add
        {
            throwHandlers += value;
            Natives.AnnounceThrowsLater();
        }
        remove => throwHandlers -= value;
    }

    public static AppDomain CurrentDomain { get; } = new();
    public int Id => 1;
    public string FriendlyName => Assembly.GetEntryAssembly()?.GetName().Name ?? "DefaultDomain";
    public string BaseDirectory => AppContext.BaseDirectory;
    public string DynamicDirectory => null;
    public string RelativeSearchPath => null;
    public AppDomainSetup SetupInformation => new();
    public bool IsFullyTrusted => true;
    public bool IsHomogenous => true;
    public bool ShadowCopyFiles => false;

    public static bool MonitoringIsEnabled
    {
        get => true;
        set
        {
            if (!value) Fail.Argument("The value must be true.");
        }
    }

    public static long MonitoringSurvivedProcessMemorySize => GC.GetTotalMemory(false);
    public long MonitoringSurvivedMemorySize => MonitoringSurvivedProcessMemorySize;
    public long MonitoringTotalAllocatedMemorySize => GC.GetTotalAllocatedBytes(false);
    public TimeSpan MonitoringTotalProcessorTime => Environment.CpuUsage.TotalTime;

    public static AppDomain CreateDomain(string friendlyName)
    {
        ArgumentNullException.ThrowIfNull(friendlyName);
        throw new PlatformNotSupportedException("Secondary AppDomains are not supported on this platform.");
    }

    public static void Unload(AppDomain domain)
    {
        ArgumentNullException.ThrowIfNull(domain);
        throw new CannotUnloadAppDomainException("Operation is not supported on this platform.");
    }

    public static int GetCurrentThreadId() => Environment.CurrentManagedThreadId;

    public object GetData(string name) => AppContext.GetData(name);
    public void SetData(string name, object data) => AppContext.SetData(name, data);
    public bool? IsCompatibilitySwitchSet(string value) => AppContext.TryGetSwitch(value, out bool isSet) ? isSet : null;
    public bool IsDefaultAppDomain() => true;
    public bool IsFinalizingForUnload() => false;
    public override string ToString() => $"Name:{FriendlyName}\nThere are no context policies.";

    // These do nothing on .NET either.
    public void AppendPrivatePath(string path) { }
    public void ClearPrivatePath() { }
    public void ClearShadowCopyPath() { }
    public void SetCachePath(string path) { }
    public void SetDynamicBase(string path) { }
    public void SetShadowCopyFiles() { }
    public void SetShadowCopyPath(string path) { }

    internal void AnnounceExit() => exitHandlers?.Invoke(this, EventArgs.Empty);

    internal void AnnounceThrow(Exception exception) => throwHandlers?.Invoke(this, new FirstChanceExceptionEventArgs(exception));

    internal void AnnounceUnhandled(Exception exception) =>
        UnhandledException?.Invoke(this, new UnhandledExceptionEventArgs(exception, true));
}

public delegate void UnhandledExceptionEventHandler(object sender, UnhandledExceptionEventArgs e);

public class UnhandledExceptionEventArgs(object exception, bool isTerminating) : EventArgs
{
    public object ExceptionObject { get; } = exception;
    public bool IsTerminating { get; } = isTerminating;
}

public sealed class AppDomainSetup
{
    internal AppDomainSetup() { }

    public string ApplicationBase => AppContext.BaseDirectory;
    public string TargetFrameworkName => AppContext.TargetFrameworkName;
}
