using System.Reflection;
using System.Runtime.Serialization;
using System.Text;

namespace System.Globalization;

/// <summary>The invariant culture compares by code unit, so the only option that matters is whether to ignore case.</summary>
[Serializable]
public sealed partial class CompareInfo : IDeserializationCallback
{
    /// <summary>The options that can be combined, which are all but the ordinal ones.</summary>
    internal const CompareOptions Linguistic = (CompareOptions)0x3F | CompareOptions.StringSort;

    internal static readonly CompareInfo Invariant = new();

    private CompareInfo() { }

    public string Name => "";
    public int LCID => CultureInfo.InvariantId;
    public SortVersion Version => new(0, new Guid(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, CultureInfo.InvariantId));

    public static CompareInfo GetCompareInfo(string name) => CultureInfo.GetCultureInfo(name).CompareInfo;
    public static CompareInfo GetCompareInfo(int culture) => CultureInfo.GetCultureInfo(culture).CompareInfo;

    public static CompareInfo GetCompareInfo(string name, Assembly assembly)
    {
        ArgumentNullException.ThrowIfNull(name);
        RequireBaseLibrary(assembly);
        return GetCompareInfo(name);
    }

    public static CompareInfo GetCompareInfo(int culture, Assembly assembly)
    {
        RequireBaseLibrary(assembly);
        return GetCompareInfo(culture);
    }

    public static bool IsSortable(char ch) => IsSortable([ch]);
    public static bool IsSortable(Rune value) => IsSortable(value.ToString());
    public static bool IsSortable(string text) => IsSortable(Chars.Of(text));
    public static bool IsSortable(ReadOnlySpan<char> text) => !text.IsEmpty;

    public int Compare(string string1, string string2) => string.Compare(string1, string2);
    public int Compare(string string1, string string2, CompareOptions options) =>
        string.Compare(string1, string2, Chars.IgnoresCase(ForOrder(options)));
    public int Compare(ReadOnlySpan<char> string1, ReadOnlySpan<char> string2, CompareOptions options = default) =>
        string1.CompareTo(string2, ForOrder(options));
    public int Compare(string string1, int offset1, string string2, int offset2) =>
        Compare(string1, offset1, string2, offset2, CompareOptions.None);
    public int Compare(string string1, int offset1, string string2, int offset2, CompareOptions options) =>
        Compare(string1, offset1, string1?.Length - offset1 ?? 0, string2, offset2, string2?.Length - offset2 ?? 0, options);
    public int Compare(string string1, int offset1, int length1, string string2, int offset2, int length2) =>
        Compare(string1, offset1, length1, string2, offset2, length2, CompareOptions.None);

    public int Compare(string string1, int offset1, int length1, string string2, int offset2, int length2, CompareOptions options)
    {
        int order = Compare(string1.AsSpan(offset1, length1), string2.AsSpan(offset2, length2), options);
        return string1 is null || string2 is null ? Compare(string1, string2) : order;
    }

    public SortKey GetSortKey(string source) => GetSortKey(source, CompareOptions.None);

    public SortKey GetSortKey(string source, CompareOptions options)
    {
        var key = new byte[GetSortKeyLength(Chars.Of(source), options)];
        GetSortKey(source, key, options);
        return new(source, options, key);
    }

    public int GetSortKey(ReadOnlySpan<char> source, Span<byte> destination, CompareOptions options = default)
    {
        int length = GetSortKeyLength(source, options);
        if (destination.Length < length) Fail.ShortDestination();
        if ((options & CompareOptions.IgnoreCase) != 0) source = source.ToString().ToUpperInvariant();
        for (int i = 0; i < source.Length; i++) (destination[2 * i], destination[2 * i + 1]) = ((byte)(source[i] >> 8), (byte)source[i]);
        return length;
    }

    public int GetSortKeyLength(ReadOnlySpan<char> source, CompareOptions options = default) =>
        (options & ~Linguistic) == 0 ? checked(2 * source.Length) : throw InvalidOptions();

    public int GetHashCode(string source, CompareOptions options) => GetHashCode(Chars.Of(source), options);
    public int GetHashCode(ReadOnlySpan<char> source, CompareOptions options) => string.GetHashCode(source, ForOrder(options));
    public override int GetHashCode() => Name.GetHashCode();
    public override bool Equals(object value) => value is CompareInfo;
    public override string ToString() => "CompareInfo - " + Name;
    void IDeserializationCallback.OnDeserialization(object sender) { }

    internal static StringComparison ForOrder(CompareOptions options) =>
        (options & ~Linguistic) == 0 || options is CompareOptions.Ordinal or CompareOptions.OrdinalIgnoreCase
            ? Unchecked(options)
            : throw InvalidOptions();

    private static StringComparison Unchecked(CompareOptions options) =>
        (options & (CompareOptions.IgnoreCase | CompareOptions.OrdinalIgnoreCase)) != 0
            ? StringComparison.InvariantCultureIgnoreCase
            : StringComparison.InvariantCulture;

    private static ArgumentException InvalidOptions() => new("Value of flags is invalid.", "options");

    private static void RequireBaseLibrary(Assembly assembly)
    {
        ArgumentNullException.ThrowIfNull(assembly);
        if (assembly != typeof(object).Assembly) Fail.Argument("Only mscorlib's assembly is valid.", nameof(assembly));
    }
}
