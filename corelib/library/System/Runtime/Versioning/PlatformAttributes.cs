namespace System.Runtime.Versioning;

public abstract class OSPlatformAttribute : Attribute
{
    private protected const AttributeTargets Declarations = AttributeTargets.Assembly | AttributeTargets.Module | AttributeTargets.Class
        | AttributeTargets.Struct | AttributeTargets.Enum | AttributeTargets.Constructor | AttributeTargets.Method | AttributeTargets.Property
        | AttributeTargets.Field | AttributeTargets.Event | AttributeTargets.Interface;

    private protected OSPlatformAttribute(string platformName) => PlatformName = platformName;

    public string PlatformName { get; }
}

[AttributeUsage(AttributeTargets.Assembly, Inherited = false)]
public sealed class TargetPlatformAttribute(string platformName) : OSPlatformAttribute(platformName);

[AttributeUsage(Declarations, AllowMultiple = true, Inherited = false)]
public sealed class SupportedOSPlatformAttribute(string platformName) : OSPlatformAttribute(platformName);

[AttributeUsage(Declarations, AllowMultiple = true, Inherited = false)]
public sealed class UnsupportedOSPlatformAttribute(string platformName, string message) : OSPlatformAttribute(platformName)
{
    public UnsupportedOSPlatformAttribute(string platformName) : this(platformName, null) { }

    public string Message => message;
}
