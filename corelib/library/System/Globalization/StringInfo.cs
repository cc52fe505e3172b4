using System.Collections;

namespace System.Globalization;

/// <summary>Divides text into what a reader sees as characters, which are Unicode's extended grapheme clusters.</summary>
public class StringInfo(string value)
{
    public StringInfo() : this("") { }

    public string String { get; set => field = value ?? throw new ArgumentNullException(nameof(value)); } =
        value ?? throw new ArgumentNullException(nameof(value));
    public int LengthInTextElements => ParseCombiningCharacters(String).Length;

    public static string GetNextTextElement(string str) => GetNextTextElement(str, 0);
    public static string GetNextTextElement(string str, int index) => str.Substring(index, GetNextTextElementLength(str, index));
    public static int GetNextTextElementLength(string str) => GetNextTextElementLength(str, 0);
    public static int GetNextTextElementLength(string str, int index) => GetNextTextElementLength(Chars.Of(str)[index..]);
    public static TextElementEnumerator GetTextElementEnumerator(string str) => GetTextElementEnumerator(str, 0);
    public static TextElementEnumerator GetTextElementEnumerator(string str, int index) => new(Chars.Of(str)[index..].ToString());

    public static int GetNextTextElementLength(ReadOnlySpan<char> str)
    {
        if (str is [< '\u0300' and not '\r', < '\u0300', ..]) return 1;

        // The text is shown to the runtime a little at a time, until a whole character follows the element.
        for (long shown = 16; ; shown *= 2)
        {
            int length = Natives.FirstTextElement(str[..(int)Math.Min(shown, str.Length)]);
            if (shown >= str.Length || length + 2 <= shown) return length;
        }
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
