using System.IO;
using System.Reflection;
using System.Threading;
using Interp.Reflection;

namespace System.Runtime.Loader;

/// <summary>
/// The runtime has one set of assemblies. A further context adds to that set, and remembers what it added, so that it can be asked for
/// their references. It isolates nothing, and unloading it frees nothing.
/// </summary>
public class AssemblyLoadContext
{
    private static readonly AsyncLocal<AssemblyLoadContext> contextual = new();
    private static readonly ConditionalWeakTable<AssemblyLoadContext, object> notUnloaded = new();

    /// <summary>The assemblies that came through a context. All others belong to the default one.</summary>
    private static readonly Dictionary<Assembly, AssemblyLoadContext> owners = [];
    private static int created;

    private readonly int id = created++;
    private bool isUnloaded;

    protected AssemblyLoadContext() : this(null) { }
    protected AssemblyLoadContext(bool isCollectible) : this(null, isCollectible) { }

    public AssemblyLoadContext(string name, bool isCollectible = false)
    {
        (Name, IsCollectible) = (name, isCollectible);
        notUnloaded.Add(this, null);
    }

    // Derived finalizers call this one by name.
    ~AssemblyLoadContext() { }

    public event Func<AssemblyLoadContext, AssemblyName, Assembly> Resolving;
    public event Action<AssemblyLoadContext> Unloading;

    public event Func<Assembly, string, nint> ResolvingUnmanagedDll;

    public static AssemblyLoadContext Default { get; } = new DefaultAssemblyLoadContext();
    public static AssemblyLoadContext CurrentContextualReflectionContext => contextual.Value;

    public static IEnumerable<AssemblyLoadContext> All
    {
        get
        {
            foreach (KeyValuePair<AssemblyLoadContext, object> entry in notUnloaded) yield return entry.Key;
        }
    }

    public string Name { get; }
    public bool IsCollectible { get; }
    public IEnumerable<Assembly> Assemblies => Array.FindAll(AppDomain.CurrentDomain.GetAssemblies(), loaded => GetLoadContext(loaded) == this);

    public static AssemblyName GetAssemblyName(string assemblyPath)
    {
        ArgumentNullException.ThrowIfNull(assemblyPath);
        return AssemblyName.GetAssemblyName(assemblyPath);
    }

    public static AssemblyLoadContext GetLoadContext(Assembly assembly)
    {
        ArgumentNullException.ThrowIfNull(assembly);
        if (assembly is not RuntimeAssembly) return null;
        return owners.TryGetValue(assembly, out AssemblyLoadContext owner) ? owner : Default;
    }

    public static ContextualReflectionScope EnterContextualReflection(Assembly activating)
    {
        if (activating is null) return new(null);
        return new(GetLoadContext(activating) ?? throw new ArgumentException("The assembly is not the runtime's.", nameof(activating)));
    }

    public ContextualReflectionScope EnterContextualReflection() => new(this);

    public Assembly LoadFromAssemblyName(AssemblyName assemblyName)
    {
        ArgumentNullException.ThrowIfNull(assemblyName);
        return AssemblyLoading.ByName(assemblyName, null, this);
    }

    public Assembly LoadFromAssemblyPath(string assemblyPath)
    {
        RequireAbsolute(assemblyPath);
        return Adopt(() => AssemblyLoading.FromFile(assemblyPath));
    }

    public Assembly LoadFromNativeImagePath(string nativeImagePath, string assemblyPath)
    {
        RequireAbsolute(nativeImagePath);
        return LoadFromAssemblyPath(assemblyPath ?? nativeImagePath);
    }

    public Assembly LoadFromStream(Stream assembly) => LoadFromStream(assembly, null);

    public Assembly LoadFromStream(Stream assembly, Stream assemblySymbols)
    {
        ArgumentNullException.ThrowIfNull(assembly);
        var image = new MemoryStream();
        assembly.CopyTo(image);
        return Adopt(() => AssemblyLoading.FromBytes(image.ToArray()));
    }

    public void Unload()
    {
        if (!IsCollectible) Fail.InvalidOperation("Only a collectible context can be unloaded.");
        if (!notUnloaded.Remove(this)) return;
        Unloading?.Invoke(this);
        isUnloaded = true;
    }

    // These are hints for .NET's compiler.
    public void SetProfileOptimizationRoot(string directoryPath) { }
    public void StartProfileOptimization(string profile) { }

    public override string ToString() => $"\"{Name}\" {GetType()} #{id}";

    protected virtual Assembly Load(AssemblyName assemblyName) => null;
    protected virtual nint LoadUnmanagedDll(string unmanagedDllName) => 0;

    protected nint LoadUnmanagedDllFromPath(string unmanagedDllPath)
    {
        ArgumentException.ThrowIfNullOrEmpty(unmanagedDllPath);
        RequireAbsolute(unmanagedDllPath);
        return InteropServices.NativeLibrary.Load(unmanagedDllPath);
    }

    internal nint LoadOwnUnmanaged(string name) => LoadUnmanagedDll(name);

    internal nint ResolveUnmanaged(Assembly user, string name)
    {
        foreach (Func<Assembly, string, nint> handler in Delegate.EnumerateInvocationList(ResolvingUnmanagedDll))
        {
            if (handler(user, name) is not 0 and var library) return library;
        }
        return 0;
    }

    /// <summary>What this context has already added under the name, or else what its own Load gives.</summary>
    internal RuntimeAssembly FindOwn(AssemblyName name)
    {
        foreach ((Assembly assembly, AssemblyLoadContext owner) in owners)
        {
            if (owner == this && AssemblyName.ReferenceMatchesDefinition(name, assembly.GetName())) return (RuntimeAssembly)assembly;
        }
        return Load(name) as RuntimeAssembly;
    }

    internal RuntimeAssembly RaiseResolving(AssemblyName name)
    {
        foreach (Func<AssemblyLoadContext, AssemblyName, Assembly> handler in Resolving?.GetInvocationList() ?? [])
        {
            if (handler(this, name) is RuntimeAssembly found) return found;
        }
        return null;
    }

    private static void RequireAbsolute(string path, [CallerArgumentExpression(nameof(path))] string name = null)
    {
        ArgumentNullException.ThrowIfNull(path, name);
        if (!Path.IsPathFullyQualified(path)) Fail.Argument($"The path '{path}' is not absolute.", name);
    }

    /// <summary>An assembly that the runtime already had stays with its context.</summary>
    private Assembly Adopt(Func<Assembly> load)
    {
        if (isUnloaded) Fail.InvalidOperation("The context has been unloaded.");
        Assembly[] earlier = AppDomain.CurrentDomain.GetAssemblies();
        Assembly loaded = load();
        if (Array.IndexOf(earlier, loaded) < 0) owners.TryAdd(loaded, this);
        return loaded;
    }

    public struct ContextualReflectionScope : IDisposable
    {
        private readonly AssemblyLoadContext outer;
        private readonly bool isEntered;

        internal ContextualReflectionScope(AssemblyLoadContext inner)
        {
            (outer, isEntered) = (contextual.Value, true);
            contextual.Value = inner;
        }

        public void Dispose()
        {
            if (isEntered) contextual.Value = outer;
        }
    }
}

internal sealed class DefaultAssemblyLoadContext() : AssemblyLoadContext("Default");
