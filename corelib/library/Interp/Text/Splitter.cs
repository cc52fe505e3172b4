namespace Interp;

/// <summary>Cuts text at any of some characters or strings, or at white space if there are neither.</summary>
internal ref struct Splitter
{
    private readonly ReadOnlySpan<char> text, chars;
    private readonly ReadOnlySpan<string> strings;
    private readonly StringSplitOptions options;
    private int position;

    internal Splitter(ReadOnlySpan<char> text, ReadOnlySpan<char> chars, ReadOnlySpan<string> strings, StringSplitOptions options)
    {
        if ((uint)options > 3) Fail.Argument("Value of flags is invalid.", nameof(options));
        this.text = text;
        this.chars = chars;
        this.strings = strings;
        this.options = options;
    }

    /// <summary>Finds the next piece. The last piece wanted takes all the text that is left.</summary>
    internal bool TryTake(bool isLast, out int start, out int length)
    {
        bool isOnly = isLast && position == 0;
        while (position <= text.Length)
        {
            start = position;
            int end = isOnly ? PassEverything() : PassSeparator();
            length = Trim(ref start, end);
            if (length == 0 && (options & StringSplitOptions.RemoveEmptyEntries) != 0) continue;
            if (isLast) length = Trim(ref start, PassEverything());
            return true;
        }
        start = length = 0;
        return false;
    }

    private readonly int Trim(ref int start, int end)
    {
        if ((options & StringSplitOptions.TrimEntries) == 0) return end - start;
        while (start < end && char.IsWhiteSpace(text[start])) start++;
        return text[start..end].TrimEnd().Length;
    }

    private int PassEverything()
    {
        position = text.Length + 1;
        return text.Length;
    }

    /// <summary>Moves past the next separator, and returns where it starts.</summary>
    private int PassSeparator()
    {
        ReadOnlySpan<char> text = this.text;
        int only = chars.Length == 1 ? chars[0] : -1;
        for (int at = position; at < text.Length; at++)
        {
            int width = only < 0 ? SeparatorWidth(at) : text[at] == only ? 1 : 0;
            if (width == 0) continue;
            position = at + width;
            return at;
        }
        return PassEverything();
    }

    private readonly int SeparatorWidth(int at)
    {
        if (strings.IsEmpty) return (chars.IsEmpty ? char.IsWhiteSpace(text[at]) : chars.Contains(text[at])) ? 1 : 0;
        foreach (string separator in strings)
        {
            if (separator is { Length: > 0 } && separator[0] == text[at] && text[at..].StartsWith(separator)) return separator.Length;
        }
        return 0;
    }
}
