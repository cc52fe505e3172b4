namespace System.Runtime.Versioning;

public sealed class FrameworkName : IEquatable<FrameworkName>
{
    public FrameworkName(string identifier, Version version) : this(identifier, version, null) { }

    public FrameworkName(string identifier, Version version, string profile)
    {
        ArgumentException.ThrowIfNullOrWhiteSpace(identifier);
        ArgumentNullException.ThrowIfNull(version);
        (Identifier, Version, Profile) = (identifier.Trim(), version, profile?.Trim() ?? "");
    }

    /// <summary>Reads <c>identifier, Version=[v]1.2[, Profile=name]</c>.</summary>
    public FrameworkName(string frameworkName)
    {
        ArgumentException.ThrowIfNullOrEmpty(frameworkName);
        string[] parts = frameworkName.Split(',', StringSplitOptions.TrimEntries);
        if (parts.Length is not (2 or 3))
            throw Invalid("FrameworkName cannot have less than two components or more than three components.");
        (Identifier, Profile) = (parts[0], "");
        if (Identifier == "") throw Invalid();
        foreach (string part in parts.AsSpan(1))
        {
            if (part.Split('=', StringSplitOptions.TrimEntries) is not [var key, var value]) throw Invalid();
            if (key.Equals(nameof(Version), StringComparison.OrdinalIgnoreCase)) Version = ReadVersion(value);
            else if (!key.Equals(nameof(Profile), StringComparison.OrdinalIgnoreCase)) throw Invalid();
            else if (value != "") Profile = value;
        }
        if (Version is null) throw Invalid("FrameworkName version component is missing.");
    }

    public string Identifier { get; }
    public Version Version { get; }
    public string Profile { get; }
    public string FullName => $"{Identifier},Version=v{Version}" + (Profile == "" ? "" : $",Profile={Profile}");

    public static bool operator ==(FrameworkName left, FrameworkName right) => Equals(left, right);
    public static bool operator !=(FrameworkName left, FrameworkName right) => !Equals(left, right);

    public bool Equals(FrameworkName other) =>
        other is not null && Identifier == other.Identifier && Version == other.Version && Profile == other.Profile;
    public override bool Equals(object obj) => Equals(obj as FrameworkName);
    public override int GetHashCode() => HashCode.Combine(Identifier, Version, Profile);
    public override string ToString() => FullName;

    private static Version ReadVersion(string text) =>
        Version.TryParse(text is ['v' or 'V', .. var rest] ? rest : text, out Version version)
            ? version
            : throw Invalid("FrameworkName version component is invalid.");

    private static ArgumentException Invalid(string message = "FrameworkName is invalid.") => new(message, "frameworkName");
}
