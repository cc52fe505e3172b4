using System.Configuration.Assemblies;
using System.Globalization;
using System.Reflection;
using System.Runtime.Remoting;
using Interp.Reflection;

namespace System;

public sealed partial class AppDomain
{
    private AssemblyLoadEventHandler loadHandlers;
    private int announcedAssemblies;

    public event ResolveEventHandler AssemblyResolve;
    public event ResolveEventHandler TypeResolve;
    public event ResolveEventHandler ResourceResolve;
    /// <summary>As on .NET, nothing raises this.</summary>
    public event ResolveEventHandler ReflectionOnlyAssemblyResolve { add { } remove { } }

    public event AssemblyLoadEventHandler AssemblyLoad
    {
        add
        {
            if (loadHandlers is null) announcedAssemblies = Natives.LoadedAssemblies().Length;
            loadHandlers += value;
        }
        remove => loadHandlers -= value;
    }

    public Assembly[] GetAssemblies() => [.. RuntimeAssembly.Loaded()];
    public Assembly[] ReflectionOnlyGetAssemblies() => [];
    public Assembly Load(string assemblyString) => Assembly.Load(assemblyString);
    public Assembly Load(AssemblyName assemblyRef) => Assembly.Load(assemblyRef);
    public Assembly Load(byte[] rawAssembly) => Assembly.Load(rawAssembly);
    public Assembly Load(byte[] rawAssembly, byte[] rawSymbolStore) => Assembly.Load(rawAssembly, rawSymbolStore);

    public string ApplyPolicy(string assemblyName)
    {
        ArgumentException.ThrowIfNullOrEmpty(assemblyName);
        return assemblyName[0] != '\0' ? assemblyName : throw new ArgumentException("String cannot be of zero length.", nameof(assemblyName));
    }

    public int ExecuteAssembly(string assemblyFile) => ExecuteAssembly(assemblyFile, null);
    public int ExecuteAssembly(string assemblyFile, string[] args) => Execute(Assembly.LoadFrom(assemblyFile), args);
    public int ExecuteAssembly(string assemblyFile, string[] args, byte[] hashValue, AssemblyHashAlgorithm hashAlgorithm) =>
        throw new PlatformNotSupportedException("Code Access Security is not supported on this platform.");
    public int ExecuteAssemblyByName(string assemblyName) => ExecuteAssemblyByName(assemblyName, null);
    public int ExecuteAssemblyByName(string assemblyName, params string[] args) => Execute(Load(assemblyName), args);
    public int ExecuteAssemblyByName(AssemblyName assemblyName, params string[] args) => Execute(Load(assemblyName), args);

    public ObjectHandle CreateInstance(string assemblyName, string typeName) => CreateInstance(assemblyName, typeName, null);
    public ObjectHandle CreateInstance(string assemblyName, string typeName, object[] activationAttributes) =>
        CreateInstance(assemblyName, typeName, false, default, null, null, null, activationAttributes);
    public ObjectHandle CreateInstance(string assemblyName, string typeName, bool ignoreCase, BindingFlags bindingAttr, Binder binder,
        object[] args, CultureInfo culture, object[] activationAttributes) =>
        Activator.CreateInstance(assemblyName ?? throw new ArgumentNullException(nameof(assemblyName)),
            typeName, ignoreCase, bindingAttr, binder, args, culture, activationAttributes);

    public object CreateInstanceAndUnwrap(string assemblyName, string typeName) => CreateInstance(assemblyName, typeName)?.Unwrap();
    public object CreateInstanceAndUnwrap(string assemblyName, string typeName, object[] activationAttributes) =>
        CreateInstance(assemblyName, typeName, activationAttributes)?.Unwrap();
    public object CreateInstanceAndUnwrap(string assemblyName, string typeName, bool ignoreCase, BindingFlags bindingAttr, Binder binder,
        object[] args, CultureInfo culture, object[] activationAttributes) =>
        CreateInstance(assemblyName, typeName, ignoreCase, bindingAttr, binder, args, culture, activationAttributes)?.Unwrap();

    public ObjectHandle CreateInstanceFrom(string assemblyFile, string typeName) => Activator.CreateInstanceFrom(assemblyFile, typeName);
    public ObjectHandle CreateInstanceFrom(string assemblyFile, string typeName, object[] activationAttributes) =>
        Activator.CreateInstanceFrom(assemblyFile, typeName, activationAttributes);
    public ObjectHandle CreateInstanceFrom(string assemblyFile, string typeName, bool ignoreCase, BindingFlags bindingAttr, Binder binder,
        object[] args, CultureInfo culture, object[] activationAttributes) =>
        Activator.CreateInstanceFrom(assemblyFile, typeName, ignoreCase, bindingAttr, binder, args, culture, activationAttributes);

    public object CreateInstanceFromAndUnwrap(string assemblyFile, string typeName) => CreateInstanceFrom(assemblyFile, typeName)?.Unwrap();
    public object CreateInstanceFromAndUnwrap(string assemblyFile, string typeName, object[] activationAttributes) =>
        CreateInstanceFrom(assemblyFile, typeName, activationAttributes)?.Unwrap();
    public object CreateInstanceFromAndUnwrap(string assemblyFile, string typeName, bool ignoreCase, BindingFlags bindingAttr,
        Binder binder, object[] args, CultureInfo culture, object[] activationAttributes) =>
        CreateInstanceFrom(assemblyFile, typeName, ignoreCase, bindingAttr, binder, args, culture, activationAttributes)?.Unwrap();

    internal RuntimeAssembly ResolveAssembly(string fullName, Assembly requester) => Ask(AssemblyResolve, fullName, requester);
    internal RuntimeAssembly ResolveType(string name, Assembly requester) => Ask(TypeResolve, name, requester);
    internal RuntimeAssembly ResolveResource(string name, Assembly requester) => Ask(ResourceResolve, name, requester);

    /// <summary>Raises <see cref="AssemblyLoad"/> for each assembly that has come since it was last raised.</summary>
    internal void AnnounceLoads()
    {
        while (loadHandlers is not null && RuntimeAssembly.Loaded() is var loaded && announcedAssemblies < loaded.Length)
            loadHandlers(this, new AssemblyLoadEventArgs(loaded[announcedAssemblies++]));
    }

    private static int Execute(Assembly assembly, string[] args)
    {
        MethodInfo main = assembly.EntryPoint ?? throw new MissingMethodException("Entry point was not found.");
        return main.Invoke(null, BindingFlags.DoNotWrapExceptions, null, main.GetParameters().Length > 0 ? [args] : null, null) as int? ?? 0;
    }

    /// <summary>The first answer that is one of the runtime's assemblies.</summary>
    private RuntimeAssembly Ask(ResolveEventHandler handlers, string name, Assembly requester)
    {
        foreach (ResolveEventHandler handler in handlers?.GetInvocationList() ?? [])
        {
            if (handler(this, new ResolveEventArgs(name, requester)) is RuntimeAssembly found) return found;
        }
        return null;
    }
}

public delegate void AssemblyLoadEventHandler(object sender, AssemblyLoadEventArgs args);

public class AssemblyLoadEventArgs(Assembly loadedAssembly) : EventArgs
{
    public Assembly LoadedAssembly { get; } = loadedAssembly;
}

public delegate Assembly ResolveEventHandler(object sender, ResolveEventArgs args);

public class ResolveEventArgs(string name, Assembly requestingAssembly) : EventArgs
{
    public ResolveEventArgs(string name) : this(name, null) { }

    public string Name { get; } = name;
    public Assembly RequestingAssembly { get; } = requestingAssembly;
}
