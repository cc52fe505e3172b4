using System.Collections;
using System.Globalization;

namespace System;

[Serializable]
public abstract class StringComparer : IComparer, IEqualityComparer, IComparer<string>, IEqualityComparer<string>
{
    public static StringComparer Ordinal { get; } = new ByCodeUnit(StringComparison.Ordinal);
    public static StringComparer OrdinalIgnoreCase { get; } = new ByCodeUnit(StringComparison.OrdinalIgnoreCase);
    public static StringComparer InvariantCulture { get; } = new ByCulture(null, CompareOptions.None);
    public static StringComparer InvariantCultureIgnoreCase { get; } = new ByCulture(null, CompareOptions.IgnoreCase);
    public static StringComparer CurrentCulture => new ByCulture(CompareInfo.Current, CompareOptions.None);
    public static StringComparer CurrentCultureIgnoreCase => new ByCulture(CompareInfo.Current, CompareOptions.IgnoreCase);

    public static StringComparer Create(CultureInfo culture, bool ignoreCase) =>
        Create(culture, ignoreCase ? CompareOptions.IgnoreCase : CompareOptions.None);

    public static StringComparer Create(CultureInfo culture, CompareOptions options)
    {
        ArgumentNullException.ThrowIfNull(culture);
        return Of(culture.CompareInfo, options);
    }

    public static bool IsWellKnownOrdinalComparer(IEqualityComparer<string> comparer, out bool ignoreCase)
    {
        ignoreCase = comparer == OrdinalIgnoreCase;
        return ignoreCase || comparer == Ordinal || comparer == EqualityComparer<string>.Default;
    }

    public static bool IsWellKnownCultureAwareComparer(
        IEqualityComparer<string> comparer, out CompareInfo compareInfo, out CompareOptions compareOptions)
    {
        var known = comparer as ByCulture;
        (compareInfo, compareOptions) = (known?.Culture, known?.Options ?? default);
        return known is not null;
    }

    public static StringComparer FromComparison(StringComparison comparisonType) => comparisonType switch
    {
        StringComparison.Ordinal => Ordinal,
        StringComparison.OrdinalIgnoreCase => OrdinalIgnoreCase,
        StringComparison.CurrentCulture => CurrentCulture,
        StringComparison.CurrentCultureIgnoreCase => CurrentCultureIgnoreCase,
        _ => Chars.IgnoresCase(comparisonType) ? InvariantCultureIgnoreCase : InvariantCulture,
    };

    public abstract int Compare(string x, string y);
    public abstract bool Equals(string x, string y);
    public abstract int GetHashCode(string obj);

    public int Compare(object x, object y) => x is string a && y is string b ? Compare(a, b) : DefaultOrder<object>.Of(x, y);
    public new bool Equals(object x, object y) => x is string a && y is string b ? Equals(a, b) : object.Equals(x, y);
    public int GetHashCode(object obj) =>
        obj is string text ? GetHashCode(text) : (obj ?? throw new ArgumentNullException(nameof(obj))).GetHashCode();

    /// <summary>The stand-in that hash tables start with, if this is a built-in comparer.</summary>
    internal virtual FixedStringHashing WithFixedHashes() => null;

    internal static StringComparer Of(CompareInfo culture, CompareOptions options)
    {
        if ((options & ~CompareInfo.Linguistic) != 0) Fail.Argument("Value of flags is invalid.", nameof(options));
        return new ByCulture(culture, options);
    }

    private sealed class ByCodeUnit(StringComparison comparison) : StringComparer, IAlternateEqualityComparer<ReadOnlySpan<char>, string>
    {
        // Being readonly, it lets static constructors that use these comparers run at build time.
        private readonly StringComparison comparison = comparison;

        public override bool Equals(object obj) => obj is ByCodeUnit other && comparison == other.comparison;
        public override int GetHashCode() => (int)comparison;
        public override int Compare(string x, string y) => string.Compare(x, y, comparison);
        public override bool Equals(string x, string y) => string.Equals(x, y, comparison);
        public override int GetHashCode(string obj) => GetHashCode(Chars.Of(obj));

        public bool Equals(ReadOnlySpan<char> alternate, string other) => other != null && alternate.Equals(other, comparison);
        public int GetHashCode(ReadOnlySpan<char> alternate) => string.GetHashCode(alternate, comparison);
        public string Create(ReadOnlySpan<char> alternate) => alternate.ToString();

        internal override FixedStringHashing WithFixedHashes() => new(this, Chars.IgnoresCase(comparison));
    }

    /// <summary>A null culture stands for the invariant one, so that this class's static constructor touches no culture.</summary>
    private sealed class ByCulture(CompareInfo culture, CompareOptions options)
        : StringComparer, IAlternateEqualityComparer<ReadOnlySpan<char>, string>
    {
        internal CompareInfo Culture => culture ?? CompareInfo.Invariant;
        internal CompareOptions Options => options;

        public override bool Equals(object obj) => obj is ByCulture other && Culture.Equals(other.Culture) && options == other.Options;
        public override int GetHashCode() => Culture.GetHashCode() ^ (int)options;
        public override int Compare(string x, string y) => Culture.Compare(x, y, options);
        public override bool Equals(string x, string y) => (object)x == y || Compare(x, y) == 0;
        public override int GetHashCode(string obj) => GetHashCode(Chars.Of(obj));

        public bool Equals(ReadOnlySpan<char> alternate, string other) => other != null && Culture.Order(alternate, other, options) == 0;
        public int GetHashCode(ReadOnlySpan<char> alternate) => Culture.GetHashCode(alternate, options);
        public string Create(ReadOnlySpan<char> alternate) => alternate.ToString();

        internal override FixedStringHashing WithFixedHashes() => Icu.IsWanted ? null : new(this, (options & CompareOptions.IgnoreCase) != 0);
    }
}
