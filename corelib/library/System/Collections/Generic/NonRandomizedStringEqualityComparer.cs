using System.Runtime.Serialization;

namespace System.Collections.Generic;

/// <summary>What .NET's own hash tables use in place of a built-in string comparer, as ours use <see cref="FixedStringHashing"/>.</summary>
[Serializable]
public class NonRandomizedStringEqualityComparer : IEqualityComparer<string>, ISerializable
{
    private static readonly NonRandomizedStringEqualityComparer
        ForDefault = new WithSpans(EqualityComparer<string>.Default, StringComparer.Ordinal),
        ForOrdinal = new WithSpans(StringComparer.Ordinal, StringComparer.Ordinal),
        ForIgnoringCase = new WithSpans(StringComparer.OrdinalIgnoreCase, StringComparer.OrdinalIgnoreCase);

    private readonly IEqualityComparer<string> original;
    private readonly FixedStringHashing hashing;

    protected NonRandomizedStringEqualityComparer(SerializationInfo information, StreamingContext context)
        : this(EqualityComparer<string>.Default, StringComparer.Ordinal) { }

    private NonRandomizedStringEqualityComparer(IEqualityComparer<string> original, StringComparer equivalent) =>
        (this.original, hashing) = (original, equivalent.WithFixedHashes());

    /// <summary>Null if the comparer has no stand-in.</summary>
    public static IEqualityComparer<string> GetStringComparer(object comparer) =>
        comparer == ForDefault.original ? ForDefault
        : comparer == ForOrdinal.original ? ForOrdinal
        : comparer == ForIgnoringCase.original ? ForIgnoringCase
        : null;

    public virtual bool Equals(string x, string y) => hashing.Equals(x, y);
    public virtual int GetHashCode(string obj) => obj is null ? 0 : hashing.GetHashCode(obj);
    public virtual IEqualityComparer<string> GetUnderlyingEqualityComparer() => original;

    void ISerializable.GetObjectData(SerializationInfo info, StreamingContext context) =>
        info.SetType(EqualityComparer<string>.Default.GetType());

    private sealed class WithSpans(IEqualityComparer<string> original, StringComparer equivalent)
        : NonRandomizedStringEqualityComparer(original, equivalent), IAlternateEqualityComparer<ReadOnlySpan<char>, string>
    {
        public bool Equals(ReadOnlySpan<char> alternate, string other) => hashing.Equals(alternate, other);
        public int GetHashCode(ReadOnlySpan<char> alternate) => hashing.GetHashCode(alternate);
        public string Create(ReadOnlySpan<char> alternate) => hashing.Create(alternate);
    }
}
