using System.Globalization;
using System.IO;
using System.Reflection;
using Interp.Reflection;

namespace System.Resources;

/// <summary>Looks in a culture's resources, then in its parents', and last in the neutral ones.</summary>
public class ResourceManager
{
    public static readonly int MagicNumber = unchecked((int)ResourceFile.Magic);
    public static readonly int HeaderVersionNumber = 1;

    protected Assembly MainAssembly;

    /// <summary>By the culture's name. Null for a culture that has none of its own.</summary>
    private readonly Dictionary<string, ResourceSet> sets = [];
    private readonly Type setType;
    /// <summary>Where the files are, if the resources are not embedded.</summary>
    private readonly string folder;
    private readonly string neutralName = "";

    protected ResourceManager() { }
    public ResourceManager(string baseName, Assembly assembly) : this(baseName, assembly, null) { }

    public ResourceManager(Type resourceSource) : this(BaseNameOf(resourceSource), resourceSource.Assembly) { }

    public ResourceManager(string baseName, Assembly assembly, Type usingResourceSet)
    {
        BaseName = baseName ?? throw new ArgumentNullException(nameof(baseName));
        MainAssembly = assembly ?? throw new ArgumentNullException(nameof(assembly));
        if (assembly is not RuntimeAssembly) throw Unanswered.NotOfTheRuntime("Assembly", null);
        if (usingResourceSet is not null && !typeof(ResourceSet).IsAssignableFrom(usingResourceSet))
            Fail.Argument("Type parameter must refer to a subclass of ResourceSet.", nameof(usingResourceSet));
        setType = usingResourceSet;
        if (assembly.GetCustomAttribute<NeutralResourcesLanguageAttribute>() is { } neutral)
            (neutralName, FallbackLocation) = (neutral.CultureName, neutral.Location);
    }

    private ResourceManager(string baseName, string folder, Type setType) => (BaseName, this.folder, this.setType) = (baseName, folder, setType);

    public virtual string BaseName { get; }
    public virtual bool IgnoreCase { get; set; }
    public virtual Type ResourceSetType => setType ?? typeof(RuntimeResourceSet);
    protected UltimateResourceFallbackLocation FallbackLocation { get; set; }

    public static ResourceManager CreateFileBasedResourceManager(string baseName, string resourceDir, Type usingResourceSet)
    {
        ArgumentNullException.ThrowIfNull(baseName);
        ArgumentNullException.ThrowIfNull(resourceDir);
        return new(baseName, resourceDir, usingResourceSet);
    }

    public virtual string GetString(string name) => GetString(name, null);
    public virtual string GetString(string name, CultureInfo culture) => (string)Find(name, culture, isString: true);
    public virtual object GetObject(string name) => GetObject(name, null);
    public virtual object GetObject(string name, CultureInfo culture) => Find(name, culture, isString: false);
    public UnmanagedMemoryStream GetStream(string name) => GetStream(name, null);

    public UnmanagedMemoryStream GetStream(string name, CultureInfo culture) => Find(name, culture, isString: false) switch
    {
        null => null,
        MemoryStream bytes => new UnmanagedMemoryStream(bytes.ToArray()),
        _ => throw new InvalidOperationException($"Resource '{name}' was not a Stream - call GetObject instead."),
    };

    public virtual ResourceSet GetResourceSet(CultureInfo culture, bool createIfNotExists, bool tryParents) =>
        InternalGetResourceSet(culture ?? throw new ArgumentNullException(nameof(culture)), createIfNotExists, tryParents);

    public virtual void ReleaseAllResources()
    {
        foreach (ResourceSet set in sets.Values) set?.Close();
        sets.Clear();
    }

    protected static CultureInfo GetNeutralResourcesLanguage(Assembly a) =>
        a.GetCustomAttribute<NeutralResourcesLanguageAttribute>() is { } neutral ? CultureInfo.GetCultureInfo(neutral.CultureName)
            : CultureInfo.InvariantCulture;

    protected static Version GetSatelliteContractVersion(Assembly a)
    {
        ArgumentNullException.ThrowIfNull(a);
        if (a.GetCustomAttribute<SatelliteContractVersionAttribute>() is not { } contract) return null;
        return Version.TryParse(contract.Version, out Version version) ? version
            : throw new ArgumentException($"The satellite contract version '{contract.Version}' of '{a}' is not valid.");
    }

    protected virtual string GetResourceFileName(CultureInfo culture) => FileName(culture.Name);

    protected virtual ResourceSet InternalGetResourceSet(CultureInfo culture, bool createIfNotExists, bool tryParents)
    {
        for (; ; culture = culture.Parent)
        {
            if (!sets.TryGetValue(culture.Name, out ResourceSet set) && createIfNotExists) set = sets[culture.Name] = Load(culture);
            if (set is not null || !tryParents) return set;
            if (culture.Name == "") return createIfNotExists ? throw Missing() : null;
        }
    }

    private object Find(string name, CultureInfo culture, bool isString)
    {
        ArgumentNullException.ThrowIfNull(name);
        for (culture ??= CultureInfo.CurrentUICulture; ; culture = culture.Parent)
        {
            ResourceSet set = InternalGetResourceSet(culture, true, true);
            object value = isString ? set?.GetString(name, IgnoreCase) : set?.GetObject(name, IgnoreCase);
            if (value is not null || set is null || culture.Name == "") return value;
        }
    }

    private static string BaseNameOf(Type resourceSource)
    {
        ArgumentNullException.ThrowIfNull(resourceSource);
        if (resourceSource is not RuntimeType) throw Unanswered.NotOfTheRuntime("Type", null);
        return resourceSource.Namespace is { } space ? $"{space}.{resourceSource.Name}" : resourceSource.Name;
    }

    private string FileName(string culture) => culture == "" ? $"{BaseName}.resources" : $"{BaseName}.{culture}.resources";

    /// <summary>Null if the culture has no resources of its own.</summary>
    private ResourceSet Load(CultureInfo culture)
    {
        if (folder is not null)
        {
            string path = Path.Combine(folder, GetResourceFileName(culture));
            return !File.Exists(path) ? null : setType is null ? new RuntimeResourceSet(new(path)) : NewSet(path);
        }
        bool isInSatellite = FallbackLocation == UltimateResourceFallbackLocation.Satellite;
        if (culture.Name == neutralName && !isInSatellite) culture = CultureInfo.InvariantCulture;
        string name = culture.Name == "" && isInSatellite ? neutralName : culture.Name;
        Assembly home = name == "" ? MainAssembly
            : AssemblyLoading.Satellite((RuntimeAssembly)MainAssembly, name, GetSatelliteContractVersion(MainAssembly));
        if (home is null && culture.Name == "")
            throw new MissingSatelliteAssemblyException($"The satellite assembly for the fallback culture \"{name}\" was not found.", name);
        Stream stream = home is null ? null : Open(home, name == culture.Name ? GetResourceFileName(culture) : FileName(name));
        return stream is null ? null : setType is null ? new RuntimeResourceSet(new(stream)) : NewSet(stream);
    }

    /// <summary>A name in another case will do.</summary>
    private Stream Open(Assembly home, string file)
    {
        return home.GetManifestResourceStream(file)
            ?? (Array.Find(home.GetManifestResourceNames(), name => name.Equals(file, StringComparison.OrdinalIgnoreCase)) is { } similar
                ? home.GetManifestResourceStream(similar) : null);
    }

    private ResourceSet NewSet(object source) => (ResourceSet)Activator.CreateInstance(setType, source);

    private MissingManifestResourceException Missing() => new(folder is not null
        ? $"Could not find any resources appropriate for the specified culture (or the neutral culture) on disk: {FileName("")}"
        : $"Could not find the resource \"{BaseName}.resources\" among the resources "
        + $"\"{string.Join("\", \"", MainAssembly.GetManifestResourceNames())}\" embedded in the assembly \"{MainAssembly.GetName().Name}\", "
        + "nor among the resources in any satellite assemblies for the specified culture. "
        + "Perhaps the resources were embedded with an incorrect name.");
}

/// <summary>Unlike its base class, it lists the resources in their file's order, and opens each only when it is asked for.</summary>
internal sealed class RuntimeResourceSet(ResourceReader file) : ResourceSet(file, file.Resources);
