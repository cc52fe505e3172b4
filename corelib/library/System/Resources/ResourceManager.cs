using System.Globalization;
using System.IO;
using System.Reflection;
using System.Runtime.Serialization;

namespace System.Resources;

/// <summary>Every culture gets the neutral resources, since only the invariant culture exists.</summary>
public class ResourceManager
{
    protected Assembly MainAssembly;

    private readonly Type location;
    private ResourceSet neutral;

    protected ResourceManager() { }

    public ResourceManager(string baseName, Assembly assembly)
    {
        BaseName = baseName ?? throw new ArgumentNullException(nameof(baseName));
        MainAssembly = assembly ?? throw new ArgumentNullException(nameof(assembly));
    }

    public ResourceManager(Type resourceSource)
    {
        ArgumentNullException.ThrowIfNull(resourceSource);
        (BaseName, MainAssembly, location) = (resourceSource.Name, resourceSource.Assembly, resourceSource);
    }

    public virtual string BaseName { get; }
    public virtual bool IgnoreCase { get; set; }

    public virtual string GetString(string name) => GetString(name, null);
    public virtual string GetString(string name, CultureInfo culture) => Neutral().GetString(name, IgnoreCase);
    public virtual object GetObject(string name) => GetObject(name, null);
    public virtual object GetObject(string name, CultureInfo culture) => Neutral().GetObject(name, IgnoreCase);
    public virtual void ReleaseAllResources() => neutral = null;

    public virtual ResourceSet GetResourceSet(CultureInfo culture, bool createIfNotExists, bool tryParents)
    {
        ArgumentNullException.ThrowIfNull(culture);
        return createIfNotExists ? Neutral() : neutral;
    }

    private ResourceSet Neutral() =>
        neutral ??= new ResourceSet(MainAssembly.GetManifestResourceStream(location, BaseName + ".resources") ?? throw Missing());

    private MissingManifestResourceException Missing() => new(
        $"Could not find the resource \"{BaseName}.resources\" among the resources "
        + $"\"{string.Join("\", \"", MainAssembly.GetManifestResourceNames())}\" embedded in the assembly \"{MainAssembly.GetName().Name}\", "
        + "nor among the resources in any satellite assemblies for the specified culture. "
        + "Perhaps the resources were embedded with an incorrect name.");
}

public class MissingManifestResourceException : SystemException
{
    public MissingManifestResourceException() : this(null, null) { }
    public MissingManifestResourceException(string message) : this(message, null) { }
    public MissingManifestResourceException(string message, Exception inner) : base(message ?? "Unable to find manifest resource.", inner) =>
        HResult = unchecked((int)0x80131532);
    protected MissingManifestResourceException(SerializationInfo info, StreamingContext context) : base(info, context) { }
}

[AttributeUsage(AttributeTargets.Assembly)]
public sealed class NeutralResourcesLanguageAttribute(string cultureName) : Attribute
{
    public string CultureName => cultureName;
}
