namespace System.Globalization;

public sealed class SortKey
{
    private readonly CompareInfo culture;
    private readonly CompareOptions options;
    private readonly byte[] key;

    internal SortKey(CompareInfo culture, string text, CompareOptions options, byte[] key) =>
        (this.culture, OriginalString, this.options, this.key) = (culture, text, options, key);

    public string OriginalString { get; }
    public byte[] KeyData => [.. key];

    public static int Compare(SortKey sortkey1, SortKey sortkey2)
    {
        ArgumentNullException.ThrowIfNull(sortkey1);
        ArgumentNullException.ThrowIfNull(sortkey2);
        return sortkey1.key.AsSpan().SequenceCompareTo(sortkey2.key);
    }

    public override bool Equals(object value) => value is SortKey other && Compare(this, other) == 0;
    public override int GetHashCode() => culture.GetHashCode(OriginalString, options);
    public override string ToString() => $"SortKey - {culture.Name}, {options}, {OriginalString}";
}

[Serializable]
public sealed class SortVersion(int fullVersion, Guid sortId) : IEquatable<SortVersion>
{
    public int FullVersion { get; } = fullVersion;
    public Guid SortId { get; } = sortId;

    public static bool operator ==(SortVersion left, SortVersion right) => left?.Equals(right) ?? right is null;
    public static bool operator !=(SortVersion left, SortVersion right) => !(left == right);
    public bool Equals(SortVersion other) => other is not null && FullVersion == other.FullVersion && SortId == other.SortId;
    public override bool Equals(object obj) => Equals(obj as SortVersion);
    public override int GetHashCode() => HashCode.Combine(FullVersion, SortId);
}
