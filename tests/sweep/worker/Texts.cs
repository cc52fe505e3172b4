namespace Sweep;

/// <summary>Makes strings that suit a member and a parameter: formats, texts to parse, names, or just words.</summary>
static class Texts
{
    public const string OddCharacters =
        "\0\t\n\r\u007f\u0085\u00a0\u00adßéÉİıǅσς٣\u0301\u2028\u2160½中\ud83d\ude00\ufeff\ufffd\uffff\"\\{}%+-.,:eE09";

    static readonly string[] Words =
        ["a", "b", "c", "A", "ab", "abc", "ABC", "b,a", "Hello, World", " a b  c ", "abcabc", "one\ntwo\r\n", "12"];

    static readonly string[] OddWords =
    [
        "", "", " ", "\0", "a\0b", "\ud83d\ude00", "a\ud83d", "\ude00b", "éÉß", "e\u0301", "İıiI", "ΣΑΣ σας",
        "\u00a0a\u2003", "\r\r\n\u2028\f", "中文", ",,a,,", "\ufeffa", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaab",
    ];

    public static bool IsFormat(string name) => name is "format" or "formats";

    public static bool IsUtf8(string member, string name) => name.StartsWith("utf8") || name is "searchPattern" || member.Contains("Parse");

    public static string Make(Dice dice, string member, string name, bool isEdge)
    {
        if (name == "searchPattern") return dice.Pick("*", "*.txt", "?.*", "*.*", "a*", "sub/*", "", "A.TXT", "*.", "s?b", "a\0");
        string[] suited = Vocabulary.For(member, name);
        if (suited is null) return dice.Pick(isEdge ? OddWords : Words);
        if (isEdge && dice.OneIn(5)) return dice.Pick(OddWords);
        string text = dice.Pick(suited);
        return Harmless(isEdge ? Damage(dice, text, dice.Pick(suited), IsFormat(name)) : text);
    }

    /// <summary>Should a text be taken for a path after all, it names something in the working folder.</summary>
    public static string Harmless(string text)
    {
        if (text.StartsWith('/')) text = " " + text;
        return text == ".." || text.Contains("../") || text.Contains("/..") ? text.Replace("..", ". .").Replace("..", ". .") : text;
    }

    static string Damage(Dice dice, string text, string other, bool isFormat)
    {
        int at = dice.Below(text.Length + 1);
        return dice.Below(7) switch
        {
            0 => text[..at],
            1 => text.Insert(at, dice.Pick(OddCharacters.ToCharArray()).ToString()),
            2 => at < text.Length ? text.Remove(at, 1) : text + " ",
            3 => dice.Pick(" ", "\t", "-", "+", "0") + text,
            4 => text + dice.Pick(" ", "\n", "\0", "-", "."),
            5 => dice.OneIn(2) ? text.ToUpperInvariant() : text.ToLowerInvariant(),
            // Two precisions in a row would ask for millions of digits.
            _ => text[..at] + (isFormat ? " " : "") + other[dice.Below(other.Length + 1)..],
        };
    }
}
