using System.Collections;
using System.Text;

namespace System.Globalization;

/// <summary>
/// Divides text into what a reader sees as characters: a base with its marks, CR LF, a flag, or emoji and their joiners.
/// Decomposed Hangul syllables and the few scripts with prepended marks are not joined.
/// </summary>
public class StringInfo(string value)
{
    private const int ZeroWidthJoiner = 0x200D;

    public StringInfo() : this("") { }

    public string String { get; set => field = value ?? throw new ArgumentNullException(nameof(value)); } = value;
    public int LengthInTextElements => ParseCombiningCharacters(String).Length;

    public static string GetNextTextElement(string str) => GetNextTextElement(str, 0);
    public static string GetNextTextElement(string str, int index) => str.Substring(index, GetNextTextElementLength(str, index));
    public static int GetNextTextElementLength(string str) => GetNextTextElementLength(str, 0);
    public static int GetNextTextElementLength(string str, int index) => GetNextTextElementLength(Chars.Of(str)[index..]);
    public static TextElementEnumerator GetTextElementEnumerator(string str) => GetTextElementEnumerator(str, 0);
    public static TextElementEnumerator GetTextElementEnumerator(string str, int index) => new(Chars.Of(str)[index..].ToString());

    public static int GetNextTextElementLength(ReadOnlySpan<char> str)
    {
        if (str is ['\r', '\n', ..]) return 2;
        Rune.DecodeFromUtf16(str, out Rune first, out int length);
        if (Rune.IsControl(first)) return length;
        for (Rune previous = first; length < str.Length;)
        {
            Rune.DecodeFromUtf16(str[length..], out Rune next, out int width);
            bool joins = Extends(next) || (previous.Value == ZeroWidthJoiner && IsPicture(first) && IsPicture(next))
                || (length == 2 && IsFlagLetter(first) && IsFlagLetter(next));
            if (!joins) break;
            (previous, length) = (next, length + width);
        }
        return length;
    }

    public static int[] ParseCombiningCharacters(string str)
    {
        var starts = new List<int>();
        for (int at = 0; at < Chars.Of(str).Length; at += GetNextTextElementLength(str, at)) starts.Add(at);
        return starts.ToArray();
    }

    public string SubstringByTextElements(int startingTextElement) =>
        SubstringByTextElements(startingTextElement, LengthInTextElements - startingTextElement);

    public string SubstringByTextElements(int startingTextElement, int lengthInTextElements)
    {
        int[] starts = ParseCombiningCharacters(String);
        if ((uint)startingTextElement >= (uint)starts.Length) Fail.OutOfRange(nameof(startingTextElement));
        if ((uint)lengthInTextElements > (uint)(starts.Length - startingTextElement)) Fail.OutOfRange(nameof(lengthInTextElements));
        int end = startingTextElement + lengthInTextElements;
        return String[starts[startingTextElement]..(end < starts.Length ? starts[end] : String.Length)];
    }

    public override bool Equals(object value) => value is StringInfo other && String == other.String;
    public override int GetHashCode() => String.GetHashCode();

    // Marks, the two joiners, skin tones and tag characters.
    private static bool Extends(Rune rune) => Rune.GetUnicodeCategory(rune).IsMark()
        || rune.Value is 0x200C or ZeroWidthJoiner or (>= 0x1F3FB and <= 0x1F3FF) or (>= 0xE0020 and <= 0xE007F);

    private static bool IsPicture(Rune rune) => Rune.GetUnicodeCategory(rune) == UnicodeCategory.OtherSymbol;
    private static bool IsFlagLetter(Rune rune) => rune.Value is >= 0x1F1E6 and <= 0x1F1FF;
}

public class TextElementEnumerator : IEnumerator
{
    private readonly string text;
    private int start;
    private string element;

    internal TextElementEnumerator(string text) => this.text = text;

    public object Current => GetTextElement();
    public int ElementIndex => element is null ? throw NotOnElement() : start;

    public string GetTextElement() => element ?? throw NotOnElement();
    public void Reset() => (start, element) = (0, null);

    public bool MoveNext()
    {
        start += element?.Length ?? 0;
        element = start < text.Length ? StringInfo.GetNextTextElement(text, start) : null;
        return element != null;
    }

    private static InvalidOperationException NotOnElement() => new("Enumeration has either not started or has already finished.");
}
