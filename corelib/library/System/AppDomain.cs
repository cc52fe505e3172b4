using System.Reflection;

namespace System;

public sealed class AppDomain : MarshalByRefObject
{
    private AppDomain() { }

    public event UnhandledExceptionEventHandler UnhandledException;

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

    internal void AnnounceUnhandled(Exception exception) =>
        UnhandledException?.Invoke(this, new UnhandledExceptionEventArgs(exception, true));
}

public delegate void UnhandledExceptionEventHandler(object sender, UnhandledExceptionEventArgs e);

public class UnhandledExceptionEventArgs(object exception, bool isTerminating) : EventArgs
{
    public object ExceptionObject { get; } = exception;
    public bool IsTerminating { get; } = isTerminating;
}
