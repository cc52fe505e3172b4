namespace System.Reflection;

public sealed class AssemblyName : ICloneable
{
    private string publicKeyToken;

    public AssemblyName() { }

    public AssemblyName(string assemblyName)
    {
        ArgumentException.ThrowIfNullOrEmpty(assemblyName);
        string[] parts = assemblyName.Split(',', StringSplitOptions.TrimEntries);
        Name = parts[0];
        foreach (string part in parts.AsSpan(1))
        {
            switch (part.Split('=', StringSplitOptions.TrimEntries))
            {
                case ["Version", var version]: Version = Version.Parse(version); break;
                case ["Culture", var culture]: CultureName = culture == "neutral" ? "" : culture; break;
                case ["PublicKeyToken", var token]: publicKeyToken = token; break;
            }
        }
    }

    public string Name { get; set; }
    public Version Version { get; set; }
    public string CultureName { get; set; }

    public string FullName => string.IsNullOrEmpty(Name) ? ""
        : Name + Part("Version", Version) + Part("Culture", CultureName == "" ? "neutral" : CultureName)
            + Part("PublicKeyToken", publicKeyToken);

    public static AssemblyName GetAssemblyName(string assemblyFile) => Assembly.LoadFrom(assemblyFile).GetName();

    public object Clone() => MemberwiseClone();
    public override string ToString() => FullName;

    private static string Part(string key, object value) => value is null ? "" : $", {key}={value}";
}
