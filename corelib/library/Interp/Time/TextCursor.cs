namespace Interp;

/// <summary>Consumes the text of a date or a duration from the left. A method that returns false consumes nothing.</summary>
internal ref struct TextCursor(ReadOnlySpan<char> text)
{
    internal ReadOnlySpan<char> Rest = text;

    internal readonly bool AtEnd => Rest.IsEmpty;
    internal readonly char Next => Rest.IsEmpty ? '\0' : Rest[0];
    internal readonly char After => Rest.Length < 2 ? '\0' : Rest[1];

    /// <summary>How many digits come next.</summary>
    internal readonly int DigitsAhead
    {
        get
        {
            int count = 0;
            while (count < Rest.Length && char.IsAsciiDigit(Rest[count])) count++;
            return count;
        }
    }

    internal void SkipSpaces() => Rest = Rest.TrimStart();
    internal bool Take(char expected) => !AtEnd && Rest[0] == expected && Skip(1);
    internal bool Take(scoped ReadOnlySpan<char> expected) =>
        Rest.StartsWith(expected, StringComparison.OrdinalIgnoreCase) && Skip(expected.Length);

    /// <summary>Takes as many digits as there are, up to <paramref name="most"/>. A number too large for an int saturates.</summary>
    internal bool TakeNumber(int fewest, int most, out int value)
    {
        int count = Math.Min(DigitsAhead, most);
        value = 0;
        foreach (char digit in Rest[..count]) value = (int)Math.Min(value * 10L + (digit - '0'), int.MaxValue);
        return count >= fewest && Skip(count);
    }

    /// <summary>Takes the decimals of a second, rounded to ticks.</summary>
    internal bool TakeFraction(int fewest, int most, out int ticks)
    {
        int count = Math.Min(DigitsAhead, most);
        ticks = 0;
        for (int i = 0; i < 7; i++) ticks = ticks * 10 + (i < count ? Rest[i] - '0' : 0);
        if (count > 7 && Rest[7] >= '5') ticks++;
        return count >= fewest && Skip(count);
    }

    /// <summary>Takes the longest of the names that comes next, in any case.</summary>
    internal bool TakeName(string[] names, out int index)
    {
        index = -1;
        for (int i = 0; i < names.Length; i++)
        {
            bool isLonger = names[i].Length > (index < 0 ? 0 : names[index].Length);
            if (!isLonger || ((Next | names[i][0]) < 0x80 && (Next | 0x20) != (names[i][0] | 0x20))) continue;
            if (Rest.StartsWith(names[i], StringComparison.OrdinalIgnoreCase)) index = i;
        }
        return index >= 0 && Skip(names[index].Length);
    }

    /// <summary>The same for several lists of names for the same things. A list may be null.</summary>
    internal bool TakeName(scoped ReadOnlySpan<string[]> lists, out int index)
    {
        TextCursor furthest = this;
        index = -1;
        for (int i = 0; i < lists.Length; i++)
        {
            TextCursor ahead = this;
            if (lists[i] is null || !ahead.TakeName(lists[i], out int found) || ahead.Rest.Length >= furthest.Rest.Length) continue;
            furthest = ahead;
            index = found;
        }
        this = furthest;
        return index >= 0;
    }

    private bool Skip(int count)
    {
        Rest = Rest[count..];
        return true;
    }
}
