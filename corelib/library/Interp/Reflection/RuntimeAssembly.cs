using System.Configuration.Assemblies;
using System.Globalization;
using System.IO;
using System.Reflection;
using System.Runtime.Serialization;

namespace Interp.Reflection;

internal sealed class RuntimeAssembly : Assembly, IAttributed
{
    /// <summary>The base library goes by the name that .NET's has, which programs store.</summary>
    private const string LibraryName = "System.Private.CoreLib, Version=10.0.0.0, Culture=neutral, PublicKeyToken=7cec85d7bea7798e";
    private const string AliasIdentity = "Version=10.0.0.0, Culture=neutral, PublicKeyToken=b03f5f7f11d50a3a";

    /// <summary>Few enough to search in order.</summary>
    private static RuntimeAssembly[] known = [];

    internal readonly nint handle;
    /// <summary>Set if this is the base library under a second name.</summary>
    private readonly AliasRecord alias;

    private RuntimeAssembly(nint handle, AliasRecord alias = null) => (this.handle, this.alias) = (handle, alias);

    /// <summary>As on .NET, nothing raises this.</summary>
    public override event ModuleResolveEventHandler ModuleResolve { add { } remove { } }

    public override string FullName => field ??= alias is not null ? $"{alias.assembly}, {AliasIdentity}" : IsLibrary ? LibraryName : GetName().FullName;
    public override string Location => Record.path ?? "";
    public override string CodeBase => "file://" + (Record.path ?? AppContext.BaseDirectory);
    public override string ImageRuntimeVersion => "v4.0.30319";
    public override bool IsCollectible => false;
    public override bool ReflectionOnly => false;
    public override bool GlobalAssemblyCache => false;
    public override long HostContext => 0;
    public override MethodInfo EntryPoint => (MethodInfo)MethodBase.Of(Record.entryPoint);
    public override Module ManifestModule => field ??= new RuntimeModule(this);

    internal static RuntimeAssembly Library => ((RuntimeType)typeof(object)).Home;
    internal static RuntimeAssembly Entry => Array.Find(Loaded(), assembly => assembly.Record.entryPoint != 0);
    internal bool IsLibrary => Record.isLibrary;
    internal bool IsTrimmed => Record.isTrimmed;
    internal AssemblyRecord Record => field ??= Natives.DescribeAssembly(handle);
    internal ManifestRecord Manifest => field ??= Natives.DescribeManifest(handle);
    internal Tokens Tokens => field ??= new Tokens(handle);

    AttributeRecord[] IAttributed.Records => Natives.AssemblyAttributes(handle, ofModule: false);
    IAttributed IAttributed.Parent => null;
    RuntimeAssembly IAttributed.Home => this;

    private static RuntimeAssembly[] Aliases => field ??= Array.ConvertAll(Natives.LibraryAliases(), alias => new RuntimeAssembly(Library.handle, alias));
    private string[] TypeNames => field ??= Natives.AssemblyTypeNames(handle);

    public override AssemblyName GetName(bool copiedName)
    {
        AssemblyName name = IsLibrary ? new AssemblyName(FullName) : Manifest.identity.ToName(isReference: false);
        name.HashAlgorithm = AssemblyHashAlgorithm.SHA1;
        name.ProcessorArchitecture = ProcessorArchitecture.MSIL;
        name.CodeBase = Record.path is null ? null : CodeBase;
        return name;
    }

    public override AssemblyName[] GetReferencedAssemblies() => Array.ConvertAll(Manifest.references, other => other.ToName(isReference: true));
    public override Assembly GetSatelliteAssembly(CultureInfo culture) => GetSatelliteAssembly(culture, null);

    public override Assembly GetSatelliteAssembly(CultureInfo culture, Version version)
    {
        ArgumentNullException.ThrowIfNull(culture);
        return AssemblyLoading.Satellite(this, culture.Name, version)
            ?? throw new FileNotFoundException($"Could not load file or assembly '{Record.name}.resources, Culture={culture.Name}'.");
    }

    public override Module[] GetModules(bool getResourceModules) => [ManifestModule];
    public override Module[] GetLoadedModules(bool getResourceModules) => [ManifestModule];

    public override Module GetModule(string name)
    {
        ArgumentException.ThrowIfNullOrEmpty(name);
        return name.Equals(ManifestModule.ScopeName, StringComparison.OrdinalIgnoreCase) ? ManifestModule : null;
    }

    public override Type[] GetExportedTypes() => Array.FindAll(GetTypes(), type => type.IsVisible);
    public override Type[] GetForwardedTypes() => Array.ConvertAll(Manifest.forwardedTypes, name => Natives.AssemblyType(handle, name));

    public override Type[] GetTypes()
    {
        Natives.RequireTypesKept(handle, null);
        return TypesNamed(name => alias is null || Shows(name[..Math.Max(name.LastIndexOf('.'), 0)]));
    }

    public override Type GetType(string name, bool throwOnError, bool ignoreCase)
    {
        ArgumentException.ThrowIfNullOrEmpty(name);
        return new TypeSearch(this, throwOnError, ignoreCase).FindWithin(name);
    }

    public override string[] GetManifestResourceNames() => Natives.AssemblyResourceNames(handle);

    public override ManifestResourceInfo GetManifestResourceInfo(string resourceName) => IndexOfResource(resourceName) < 0 ? null
        : new(null, null, ResourceLocation.Embedded | ResourceLocation.ContainedInManifestFile);

    public override Stream GetManifestResourceStream(Type type, string name)
    {
        if (type is null && name is null) Fail.Null(nameof(type));
        return GetManifestResourceStream(type?.Namespace is not { } space ? name : name is null ? space : $"{space}.{name}");
    }

    public override Stream GetManifestResourceStream(string name) =>
        OwnResource(name) ?? AppDomain.CurrentDomain.ResolveResource(name, this)?.OwnResource(name);

    public override FileStream GetFile(string name) => GetModule(name) is null ? null : GetFiles()[0];
    public override FileStream[] GetFiles(bool getResourceModules) =>
        [File.OpenRead(Record.path ?? throw new FileNotFoundException("The assembly was not loaded from a file."))];

    public override object[] GetCustomAttributes(bool inherit) => AttributeSearch.Create(this, typeof(object), false);
    public override object[] GetCustomAttributes(Type attributeType, bool inherit) => AttributeSearch.Create(this, attributeType, false);
    public override bool IsDefined(Type attributeType, bool inherit) => AttributeSearch.Any(this, attributeType, false);
    public override IList<CustomAttributeData> GetCustomAttributesData() => AttributeSearch.Describe(this);
    public override void GetObjectData(SerializationInfo info, StreamingContext context) => throw new PlatformNotSupportedException();

    internal static RuntimeAssembly Of(nint handle)
    {
        foreach (RuntimeAssembly assembly in known)
        {
            if (assembly.handle == handle) return assembly;
        }
        known = [.. known, new RuntimeAssembly(handle)];
        return known[^1];
    }

    internal static RuntimeAssembly[] Loaded() => Array.ConvertAll(Natives.LoadedAssemblies(), Of);

    /// <summary>The assembly that a program sees as the home of one of this one's types.</summary>
    internal RuntimeAssembly ShownFor(RuntimeType type)
    {
        if (!IsLibrary) return this;
        foreach (RuntimeAssembly other in Aliases)
        {
            if (other.Shows(type.Namespace)) return other;
        }
        return this;
    }

    /// <summary>Null if the base library has no such second name.</summary>
    internal static RuntimeAssembly AliasNamed(string name) =>
        Array.Find(Aliases, other => name.Equals(other.alias.assembly, StringComparison.OrdinalIgnoreCase));

    internal Type[] TypesNamed(Predicate<string> accepts) =>
        Array.ConvertAll(Array.FindAll(TypeNames, accepts), Type (name) => Natives.AssemblyType(handle, name));

    /// <summary>A type that this assembly declares, by its full name with no type arguments and no escapes.</summary>
    internal Type FindDefinition(string name, bool ignoreCase)
    {
        if (Natives.AssemblyType(handle, name) is { } exact) return exact;
        if (!ignoreCase) return null;
        Natives.RequireTypesKept(handle, name);
        return TypesNamed(other => name.Equals(other, StringComparison.OrdinalIgnoreCase)) is [var first, ..] ? first : null;
    }

    private bool Shows(string space) => Array.IndexOf(alias.namespaces, space) >= 0;

    private int IndexOfResource(string name)
    {
        ArgumentException.ThrowIfNullOrEmpty(name);
        return Array.IndexOf(GetManifestResourceNames(), name);
    }

    private Stream OwnResource(string name) =>
        IndexOfResource(name) is >= 0 and var index ? new MemoryStream(Natives.AssemblyResource(handle, index), writable: false) : null;
}
