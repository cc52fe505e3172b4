using System.Diagnostics;
using System.IO;
using Interp.Reflection;

namespace System.Reflection;

public sealed class Assembly : ICustomAttributeProvider, IAttributed
{
    /// <summary>Few enough to search in order.</summary>
    private static Assembly[] known = [];

    internal readonly nint handle;

    private Assembly(nint handle) => this.handle = handle;

    public string FullName => GetName().FullName;
    public string Location => Record.path ?? "";
    public bool IsDynamic => false;
    public MethodInfo EntryPoint => (MethodInfo)MethodBase.Of(Record.entryPoint);
    public Module ManifestModule => field ??= new Module(this);
    public IEnumerable<Module> Modules => GetModules();
    public IEnumerable<TypeInfo> DefinedTypes => Array.ConvertAll(GetTypes(), type => (TypeInfo)type);
    public IEnumerable<Type> ExportedTypes => GetExportedTypes();
    public IEnumerable<CustomAttributeData> CustomAttributes => GetCustomAttributesData();

    internal bool IsLibrary => Record.isLibrary;
    private AssemblyRecord Record => field ??= Natives.DescribeAssembly(handle);
    private string[] TypeNames => field ??= Natives.AssemblyTypeNames(handle);

    AttributeRecord[] IAttributed.Records => Natives.AssemblyAttributes(handle);
    IAttributed IAttributed.Parent => null;
    Assembly IAttributed.Home => this;

    public static bool operator ==(Assembly left, Assembly right) => (object)left == right;
    public static bool operator !=(Assembly left, Assembly right) => (object)left != right;

    public static Assembly GetAssembly(Type type) => (type ?? throw new ArgumentNullException(nameof(type))).Assembly;
    public static Assembly GetEntryAssembly() => Array.Find(Loaded(), assembly => assembly.Record.entryPoint != 0);
    // A direct call goes to Caller instead, which knows the calling assembly.
    public static Assembly GetExecutingAssembly() => GetEntryAssembly() ?? typeof(object).Assembly;

    public static Assembly Load(string assemblyString) => Load(new AssemblyName(assemblyString));
    public static Assembly Load(byte[] rawAssembly) =>
        Of(Natives.LoadAssemblyBytes(rawAssembly ?? throw new ArgumentNullException(nameof(rawAssembly))));
    public static Assembly Load(byte[] rawAssembly, byte[] rawSymbolStore) => Load(rawAssembly);
    public static Assembly LoadFile(string path) => LoadFrom(path ?? throw new ArgumentNullException(nameof(path)));
    public static Assembly LoadFrom(string assemblyFile) =>
        Of(Natives.LoadAssemblyFile(assemblyFile ?? throw new ArgumentNullException(nameof(assemblyFile))));

    public static Assembly Load(AssemblyName assemblyRef)
    {
        try
        {
            return Of(Natives.LoadAssemblyName(assemblyRef?.Name ?? throw new ArgumentNullException(nameof(assemblyRef))));
        }
        catch (FileNotFoundException)
        {
            if (AppDomain.CurrentDomain.Resolve(assemblyRef) is { } resolved) return resolved;
            throw;
        }
    }

    public static Assembly LoadWithPartialName(string partialName)
    {
        try
        {
            return Load(partialName);
        }
        catch (FileNotFoundException)
        {
            return null;
        }
    }

    public static Assembly ReflectionOnlyLoadFrom(string assemblyFile) => ReflectionOnlyLoad(assemblyFile);
    public static Assembly ReflectionOnlyLoad(string assemblyString) =>
        throw new PlatformNotSupportedException("ReflectionOnly loading is not supported on this platform.");

    [StackTraceHidden]
    public static Assembly GetCallingAssembly() => (new StackFrame(1).GetMethod() ?? new StackFrame().GetMethod())?.Module.Assembly;

    /// <summary>The base library goes by the name that .NET's has, which programs store.</summary>
    public AssemblyName GetName() => new(IsLibrary
        ? "System.Private.CoreLib, Version=10.0.0.0, Culture=neutral, PublicKeyToken=7cec85d7bea7798e"
        : $"{Record.name}, Version={string.Join('.', Record.version)}, Culture=neutral, PublicKeyToken=null");

    public Module[] GetModules() => [ManifestModule];
    public Type[] GetTypes() => Complete().TypesNamed(_ => true);
    public Type[] GetExportedTypes() => Array.FindAll(GetTypes(), type => type.IsVisible);
    public Type GetType(string name) => GetType(name, false, false);
    public Type GetType(string name, bool throwOnError) => GetType(name, throwOnError, false);

    public Type GetType(string name, bool throwOnError, bool ignoreCase)
    {
        ArgumentException.ThrowIfNullOrEmpty(name);
        return Natives.AssemblyType(handle, name) ?? TypeNameParser.FindWithin(name, this, throwOnError, ignoreCase);
    }

    public object CreateInstance(string typeName) => CreateInstance(typeName, false);
    public object CreateInstance(string typeName, bool ignoreCase) =>
        GetType(typeName, false, ignoreCase) is { } type ? Activator.CreateInstance(type) : null;

    public string[] GetManifestResourceNames() => Natives.AssemblyResourceNames(handle);

    public Stream GetManifestResourceStream(Type type, string name) =>
        GetManifestResourceStream(type?.Namespace is { } space ? $"{space}.{name}" : name);

    public Stream GetManifestResourceStream(string name)
    {
        ArgumentException.ThrowIfNullOrEmpty(name);
        int index = Array.IndexOf(GetManifestResourceNames(), name);
        return index < 0 ? null : new MemoryStream(Natives.AssemblyResource(handle, index), writable: false);
    }

    public object[] GetCustomAttributes(bool inherit) => GetCustomAttributes(typeof(Attribute), inherit);
    public object[] GetCustomAttributes(Type attributeType, bool inherit) => AttributeSearch.Create(this, attributeType, false);
    public bool IsDefined(Type attributeType, bool inherit) => AttributeSearch.Any(this, attributeType, false);
    public IList<CustomAttributeData> GetCustomAttributesData() => AttributeSearch.Describe(this);
    public override bool Equals(object o) => (object)this == o;
    public override int GetHashCode() => Natives.IdentityHash(this);
    public override string ToString() => FullName;

    internal static Assembly Of(nint handle)
    {
        foreach (Assembly assembly in known)
        {
            if (assembly.handle == handle) return assembly;
        }
        known = [.. known, new Assembly(handle)];
        return known[^1];
    }

    internal static Assembly[] Loaded() => Array.ConvertAll(Natives.LoadedAssemblies(), Of);

    internal Type[] TypesNamed(Predicate<string> accepts) =>
        Array.ConvertAll(Array.FindAll(TypeNames, accepts), name => Natives.AssemblyType(handle, name));

    /// <summary>A type that this assembly declares, by its full name with no type arguments.</summary>
    internal Type FindDefinition(string name, bool ignoreCase) => Natives.AssemblyType(handle, name)
        ?? (ignoreCase && Complete().TypesNamed(other => name.Equals(other, StringComparison.OrdinalIgnoreCase)) is [var first, ..]
            ? first : null);

    /// <summary>This assembly, unless a build has trimmed types from it.</summary>
    private Assembly Complete()
    {
        Natives.RequireTypesKept(handle);
        return this;
    }
}

/// <summary>An assembly has exactly one.</summary>
public sealed class Module
{
    internal Module(Assembly assembly) => Assembly = assembly;

    public Assembly Assembly { get; }
    public string Name => Assembly.GetName().Name + ".dll";
    public string ScopeName => Name;
    public string FullyQualifiedName => Assembly.Location;

    public Type GetType(string className) => Assembly.GetType(className);
    public Type[] GetTypes() => Assembly.GetTypes();
    public override string ToString() => Name;
}
