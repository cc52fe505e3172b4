using System.Collections;
using System.Globalization;

namespace System;

[Serializable]
public abstract class StringComparer : IComparer, IEqualityComparer, IComparer<string>, IEqualityComparer<string>
{
    public static StringComparer Ordinal { get; } = new BuiltIn(StringComparison.Ordinal);
    public static StringComparer OrdinalIgnoreCase { get; } = new BuiltIn(StringComparison.OrdinalIgnoreCase);
    public static StringComparer InvariantCulture { get; } = new BuiltIn(StringComparison.InvariantCulture);
    public static StringComparer InvariantCultureIgnoreCase { get; } = new BuiltIn(StringComparison.InvariantCultureIgnoreCase);
    public static StringComparer CurrentCulture => new BuiltIn(StringComparison.InvariantCulture);
    public static StringComparer CurrentCultureIgnoreCase => new BuiltIn(StringComparison.InvariantCultureIgnoreCase);

    public static StringComparer Create(CultureInfo culture, bool ignoreCase) =>
        Create(culture, ignoreCase ? CompareOptions.IgnoreCase : CompareOptions.None);

    public static StringComparer Create(CultureInfo culture, CompareOptions options)
    {
        ArgumentNullException.ThrowIfNull(culture);
        if ((options & ~CompareInfo.Linguistic) != 0) Fail.Argument("Value of flags is invalid.", nameof(options));
        return new BuiltIn(CompareInfo.ForOrder(options)) { Options = options };
    }

    public static bool IsWellKnownOrdinalComparer(IEqualityComparer<string> comparer, out bool ignoreCase)
    {
        ignoreCase = comparer == OrdinalIgnoreCase;
        return ignoreCase || comparer == Ordinal || comparer == EqualityComparer<string>.Default;
    }

    public static bool IsWellKnownCultureAwareComparer(
        IEqualityComparer<string> comparer, out CompareInfo compareInfo, out CompareOptions compareOptions)
    {
        CompareOptions? options = (comparer as BuiltIn)?.Options;
        (compareInfo, compareOptions) = (options is null ? null : CompareInfo.Invariant, options.GetValueOrDefault());
        return options is not null;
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

    private sealed class BuiltIn(StringComparison comparison) : StringComparer, IAlternateEqualityComparer<ReadOnlySpan<char>, string>
    {
        // Being readonly, it lets static constructors that use these comparers run at build time.
        private readonly StringComparison comparison = comparison;

        /// <summary>Null for the two ordinal comparers.</summary>
        internal CompareOptions? Options { get; init; } = comparison >= StringComparison.Ordinal ? null
            : Chars.IgnoresCase(comparison) ? CompareOptions.IgnoreCase : CompareOptions.None;

        public override bool Equals(object obj) => obj is BuiltIn other && comparison == other.comparison && Options == other.Options;
        public override int GetHashCode() => (int)comparison;
        public override int Compare(string x, string y) => string.Compare(x, y, comparison);
        public override bool Equals(string x, string y) => string.Equals(x, y, comparison);
        public override int GetHashCode(string obj) => GetHashCode(Chars.Of(obj));

        public bool Equals(ReadOnlySpan<char> alternate, string other) => other != null && alternate.Equals(other, comparison);
        public int GetHashCode(ReadOnlySpan<char> alternate) => string.GetHashCode(alternate, comparison);
        public string Create(ReadOnlySpan<char> alternate) => alternate.ToString();

        internal override FixedStringHashing WithFixedHashes() => new(this, Chars.IgnoresCase(comparison));
    }
}
