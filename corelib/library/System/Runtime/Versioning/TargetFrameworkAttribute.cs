namespace System.Runtime.Versioning;

[AttributeUsage(AttributeTargets.Assembly, Inherited = false)]
public sealed class TargetFrameworkAttribute : Attribute
{
    public TargetFrameworkAttribute(string frameworkName) =>
        FrameworkName = frameworkName ?? throw new ArgumentNullException(nameof(frameworkName));

    public string FrameworkName { get; }
    public string FrameworkDisplayName { get; set; }
}
