using System.Buffers;
using System.Reflection;
using System.Runtime.Serialization;
using System.Text;

namespace System.Globalization;

/// <summary>Without cultures, text is compared by code unit, and the only option that matters is whether to ignore case.</summary>
[Serializable]
public sealed partial class CompareInfo : IDeserializationCallback
{
    /// <summary>The options that can be combined, which are all but the ordinal ones.</summary>
    internal const CompareOptions Linguistic = (CompareOptions)0x3F | CompareOptions.StringSort;

    internal static readonly CompareInfo Invariant = new(CultureData.Invariant);

    private readonly CultureData data;

    /// <summary>Whether the culture keeps ICU's root order, so that the short paths of <see cref="PlainText"/> hold.</summary>
    private readonly bool hasRootOrder;

    /// <summary>By their options.</summary>
    private Collator[] collators;

    internal CompareInfo(CultureData data)
    {
        this.data = data;
        hasRootOrder = data.IsInvariant
            || (CollatorFor(CompareOptions.None).Describe(out int version) == "" && version == Invariant.Version.FullVersion);
    }

    public string Name => data.SortName;
    public int LCID => data.Id;

    public SortVersion Version
    {
        get
        {
            int version = 0, id = LCID;
            if (Icu.IsOpen) CollatorFor(CompareOptions.None).Describe(out version);
            return new(version, new Guid(version, 0, 0, 0, 0, 0, 0, (byte)(id >> 24), (byte)(id >> 16), (byte)(id >> 8), (byte)id));
        }
    }

    internal static CompareInfo Current => CultureInfo.ChosenCulture?.CompareInfo ?? Invariant;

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

    public static bool IsSortable(ReadOnlySpan<char> text)
    {
        for (ReadOnlySpan<char> rest = Icu.IsOpen ? text : default; !rest.IsEmpty;)
        {
            if (Rune.DecodeFromUtf16(rest, out Rune next, out int length) != OperationStatus.Done) return false;
            if (Rune.GetUnicodeCategory(next) is UnicodeCategory.PrivateUse or UnicodeCategory.OtherNotAssigned) return false;
            rest = rest[length..];
        }
        return !text.IsEmpty;
    }

    public int Compare(string string1, string string2) => Compare(string1, string2, CompareOptions.None);

    public int Compare(string string1, string string2, CompareOptions options)
    {
        RequireForOrder(options);
        return string1 is null || string2 is null ? string.OrderWithNull(string1, string2) : Order(string1, string2, options);
    }

    public int Compare(ReadOnlySpan<char> string1, ReadOnlySpan<char> string2, CompareOptions options = default) =>
        Order(string1, string2, RequireForOrder(options));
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
        return new(this, source, options, key);
    }

    public int GetSortKey(ReadOnlySpan<char> source, Span<byte> destination, CompareOptions options = default)
    {
        int length = GetSortKeyLength(source, options);
        if (destination.Length < length) Fail.ShortDestination();
        if (Icu.IsOpen) return CollatorFor(options).SortKey(source, destination);
        if ((options & CompareOptions.IgnoreCase) != 0) source = source.ToString().ToUpperInvariant();
        for (int i = 0; i < source.Length; i++) (destination[2 * i], destination[2 * i + 1]) = ((byte)(source[i] >> 8), (byte)source[i]);
        return length;
    }

    public int GetSortKeyLength(ReadOnlySpan<char> source, CompareOptions options = default)
    {
        if ((options & ~Linguistic) != 0) throw InvalidOptions();
        return Icu.IsOpen ? CollatorFor(options).SortKey(source, default) : checked(2 * source.Length);
    }

    public int GetHashCode(string source, CompareOptions options) => GetHashCode(Chars.Of(source), options);

    public int GetHashCode(ReadOnlySpan<char> source, CompareOptions options)
    {
        if (!IsByCodeUnit(RequireForOrder(options))) return CollatorFor(options).Hash(source);
        return IgnoresCase(options) ? KeyedHash.IgnoringCase(source) : KeyedHash.Of(source);
    }

    public override int GetHashCode() => Name.GetHashCode();
    public override bool Equals(object value) => value is CompareInfo other && Name == other.Name;
    public override string ToString() => "CompareInfo - " + Name;
    void IDeserializationCallback.OnDeserialization(object sender) { }

    /// <summary>The options must be valid.</summary>
    internal int Order(ReadOnlySpan<char> a, ReadOnlySpan<char> b, CompareOptions options)
    {
        if (IsByCodeUnit(options)) return Chars.Compare(a, b, IgnoresCase(options));
        if (HasShortPath(options) && PlainText.Compare(a, b, IgnoresCase(options)) is not PlainText.Unknown and var order) return order;
        return CollatorFor(options).Compare(a, b);
    }

    internal Collator CollatorFor(CompareOptions options)
    {
        options &= Collator.Options;
        collators ??= new Collator[(int)Collator.Options + 1];
        return collators[(int)options] ??= new Collator(data.CollationLocale, options);
    }

    private static bool IsOrdinal(CompareOptions options) => (options & (CompareOptions.Ordinal | CompareOptions.OrdinalIgnoreCase)) != 0;
    private static bool IsByCodeUnit(CompareOptions options) => IsOrdinal(options) || !Icu.IsOpen;
    private static bool IgnoresCase(CompareOptions options) => (options & (CompareOptions.IgnoreCase | CompareOptions.OrdinalIgnoreCase)) != 0;

    /// <summary>
    /// Plain text has no kana, widths or accents. But ICU's search cannot ignore accents and heed case, and only in English does .NET
    /// make up for that.
    /// </summary>
    private bool HasShortPath(CompareOptions options) => hasRootOrder
        && (options & ~(CompareOptions.IgnoreCase | CompareOptions.IgnoreKanaType | CompareOptions.IgnoreWidth)) is var others
        && (others == CompareOptions.None || (others == CompareOptions.IgnoreNonSpace && data.Language is "iv" or "en"));

    private static CompareOptions RequireForOrder(CompareOptions options) =>
        (options & ~Linguistic) == 0 || options is CompareOptions.Ordinal or CompareOptions.OrdinalIgnoreCase ? options : throw InvalidOptions();

    private static ArgumentException InvalidOptions() => new("Value of flags is invalid.", "options");

    private static void RequireBaseLibrary(Assembly assembly)
    {
        ArgumentNullException.ThrowIfNull(assembly);
        if (assembly != typeof(object).Assembly) Fail.Argument("Only mscorlib's assembly is valid.", nameof(assembly));
    }
}
