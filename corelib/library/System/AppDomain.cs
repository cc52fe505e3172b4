using System.Reflection;

namespace System;

public sealed class AppDomain : MarshalByRefObject
{
    private EventHandler exitHandlers;

    private AppDomain() { }

    public event UnhandledExceptionEventHandler UnhandledException;
    /// <summary>Raised by <c>Assembly.Load</c>, and not for the references that the runtime follows itself.</summary>
    public event ResolveEventHandler AssemblyResolve;
    /// <summary>As on .NET, nothing raises this.</summary>
    public event ResolveEventHandler ReflectionOnlyAssemblyResolve { add { } remove { } }

    public event EventHandler ProcessExit
    {
        add
        {
            exitHandlers += value;
            Natives.AnnounceExitLater();
        }
        remove => exitHandlers -= value;
    }

    public static AppDomain CurrentDomain { get; } = new();
    public int Id => 1;
    public string FriendlyName => Assembly.GetEntryAssembly()?.GetName().Name ?? "DefaultDomain";
    public string BaseDirectory => AppContext.BaseDirectory;

    public Assembly[] GetAssemblies() => Assembly.Loaded();
    public object GetData(string name) => AppContext.GetData(name);
    public void SetData(string name, object data) => AppContext.SetData(name, data);
    public bool IsDefaultAppDomain() => true;
    public Assembly Load(string assemblyString) => Assembly.Load(assemblyString);
    public Assembly Load(AssemblyName assemblyRef) => Assembly.Load(assemblyRef);
    public Assembly Load(byte[] rawAssembly) => Assembly.Load(rawAssembly);

    /// <summary>The first answer that is not null.</summary>
    internal Assembly Resolve(AssemblyName name)
    {
        foreach (ResolveEventHandler handler in AssemblyResolve?.GetInvocationList() ?? [])
        {
            if (handler(this, new ResolveEventArgs(name.FullName)) is { } found) return found;
        }
        return null;
    }

    internal void AnnounceExit() => exitHandlers?.Invoke(this, EventArgs.Empty);

    internal void AnnounceUnhandled(Exception exception) =>
        UnhandledException?.Invoke(this, new UnhandledExceptionEventArgs(exception, true));
}

public delegate void UnhandledExceptionEventHandler(object sender, UnhandledExceptionEventArgs e);

public class UnhandledExceptionEventArgs(object exception, bool isTerminating) : EventArgs
{
    public object ExceptionObject { get; } = exception;
    public bool IsTerminating { get; } = isTerminating;
}

public delegate Assembly ResolveEventHandler(object sender, ResolveEventArgs args);

public class ResolveEventArgs(string name, Assembly requestingAssembly) : EventArgs
{
    public ResolveEventArgs(string name) : this(name, null) { }

    public string Name { get; } = name;
    public Assembly RequestingAssembly { get; } = requestingAssembly;
}
