namespace System.Globalization;

public sealed class TextInfo
{
    internal static readonly TextInfo Invariant = new();

    private TextInfo() { }

    public string CultureName => "";
    public string ListSeparator => ",";
    public bool IsRightToLeft => false;

    public char ToLower(char c) => char.ToLowerInvariant(c);
    public char ToUpper(char c) => char.ToUpperInvariant(c);
    public string ToLower(string str) => (str ?? throw new ArgumentNullException(nameof(str))).ToLowerInvariant();
    public string ToUpper(string str) => (str ?? throw new ArgumentNullException(nameof(str))).ToUpperInvariant();

    /// <summary>A word runs from a letter to the next separator, and one that is all capitals stays so.</summary>
    public string ToTitleCase(string str)
    {
        string title = string.From(Chars.Of(str));
        Span<char> rest = title.Writable;
        while (!rest.IsEmpty)
        {
            int length = 1;
            if (char.IsLetter(rest[0]))
            {
                bool hasLower = char.IsLower(rest[0]);
                for (; length < rest.Length && ContinuesWord(rest[length]); length++) hasLower |= char.IsLower(rest[length]);
                rest[0] = ToUpper(rest[0]);
                if (hasLower) Chars.ChangeCase(rest[1..length], rest[1..length], upper: false);
            }
            rest = rest[length..];
        }
        return title;
    }

    private static bool ContinuesWord(char c) =>
        c == '\'' || char.GetUnicodeCategory(c) is <= UnicodeCategory.OtherNumber or UnicodeCategory.Surrogate;
}
