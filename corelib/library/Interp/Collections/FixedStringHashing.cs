namespace Interp;

/// <summary>
/// What a hash table uses in place of a built-in string comparer until its keys collide too often. These hashes are faster than
/// <see cref="KeyedHash"/>, and a table that holds them can be stored at build time. Programs never see them.
/// </summary>
internal sealed class FixedStringHashing(StringComparer original, bool ignoresCase)
    : IEqualityComparer<string>, IAlternateEqualityComparer<ReadOnlySpan<char>, string>
{
    internal StringComparer Original => original;

    private StringComparison Comparison => ignoresCase ? StringComparison.OrdinalIgnoreCase : StringComparison.Ordinal;

    public bool Equals(string x, string y) => ignoresCase ? string.Equals(x, y, StringComparison.OrdinalIgnoreCase) : x == y;
    public int GetHashCode(string obj) => GetHashCode(obj.AsSpan());

    public bool Equals(ReadOnlySpan<char> alternate, string other) => other != null && alternate.Equals(other, Comparison);
    public int GetHashCode(ReadOnlySpan<char> alternate) => ignoresCase ? Chars.HashIgnoringCase(alternate) : Chars.Hash(alternate);
    public string Create(ReadOnlySpan<char> alternate) => alternate.ToString();
}
