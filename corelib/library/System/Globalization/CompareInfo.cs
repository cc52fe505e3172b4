namespace System.Globalization;

/// <summary>The invariant culture compares by code unit, so the only option that matters is whether to ignore case.</summary>
public sealed class CompareInfo
{
    internal static readonly CompareInfo Invariant = new();

    private CompareInfo() { }

    public string Name => "";

    public static CompareInfo GetCompareInfo(string name) => new CultureInfo(name).CompareInfo;

    public int Compare(string string1, string string2) => string.Compare(string1, string2);
    public int Compare(string string1, string string2, CompareOptions options) => string.Compare(string1, string2, ToComparison(options));
    public int IndexOf(string source, string value) => source.IndexOf(value);
    public int IndexOf(string source, string value, CompareOptions options) => source.IndexOf(value, ToComparison(options));
    public int LastIndexOf(string source, string value, CompareOptions options) => source.LastIndexOf(value, ToComparison(options));
    public bool IsPrefix(string source, string prefix, CompareOptions options) => source.StartsWith(prefix, ToComparison(options));
    public bool IsSuffix(string source, string suffix, CompareOptions options) => source.EndsWith(suffix, ToComparison(options));
    public int GetHashCode(string source, CompareOptions options) => source.GetHashCode(ToComparison(options));

    internal static StringComparison ToComparison(CompareOptions options) =>
        (options & (CompareOptions.IgnoreCase | CompareOptions.OrdinalIgnoreCase)) != 0
            ? StringComparison.InvariantCultureIgnoreCase
            : StringComparison.InvariantCulture;
}
