namespace System.Resources;

public enum UltimateResourceFallbackLocation { MainAssembly, Satellite }

[AttributeUsage(AttributeTargets.Assembly)]
public sealed class NeutralResourcesLanguageAttribute(string cultureName, UltimateResourceFallbackLocation location) : Attribute
{
    public NeutralResourcesLanguageAttribute(string cultureName) : this(cultureName, UltimateResourceFallbackLocation.MainAssembly) { }

    public string CultureName { get; } = cultureName ?? throw new ArgumentNullException(nameof(cultureName));
    public UltimateResourceFallbackLocation Location { get; } = Enum.IsDefined(location) ? location
        : throw new ArgumentException($"The fallback location {location} is not valid.");
}

[AttributeUsage(AttributeTargets.Assembly)]
public sealed class SatelliteContractVersionAttribute(string version) : Attribute
{
    public string Version { get; } = version ?? throw new ArgumentNullException(nameof(version));
}
