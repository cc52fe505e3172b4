using System.Text;

namespace Interp;

/// <summary>Splits a custom format for dates or durations into runs of one character, and quoted or escaped text.</summary>
internal ref struct TimePattern(ReadOnlySpan<char> pattern)
{
    /// <summary>The <see cref="Letter"/> of quoted or escaped text.</summary>
    internal const char Literal = '\'';

    /// <summary>The <see cref="Letter"/> of an unclosed quote or an escape with nothing after it.</summary>
    internal const char Broken = '\\';

    internal ReadOnlySpan<char> Rest = pattern;
    internal char Letter;
    internal ReadOnlySpan<char> Text;

    internal readonly int Count => Text.Length;

    internal static FormatException Invalid() => new("Input string was not in a correct format.");

    internal bool MoveNext()
    {
        if (Rest.IsEmpty) return false;
        Letter = Rest[0];
        int length = 1;
        if (Letter is '\\' or '%')
        {
            length = Math.Min(2, Rest.Length);
            Text = Rest[1..length];
            Letter = Text.IsEmpty || Rest is ['%', '%' or '\'' or '"' or '\\', ..] ? Broken : Letter == '%' ? Text[0] : Literal;
        }
        else if (Letter is '\'' or '"' && Rest.Length > 2 && Rest[2] == Letter && Rest[1] != Letter && Rest[1] != '\\')
        {
            // The standard formats quote their separators.
            length = 3;
            Text = Rest.Slice(1, 1);
            Letter = Literal;
        }
        else if (Letter is '\'' or '"')
        {
            var text = new StringBuilder();
            for (; length < Rest.Length && Rest[length] != Letter; length++)
                text.Append(Rest[Rest[length] == '\\' && length + 1 < Rest.Length ? ++length : length]);
            Text = text.ToString();
            Letter = length == Rest.Length ? Broken : Literal;
            length = Math.Min(length + 1, Rest.Length);
        }
        else
        {
            while (char.IsAsciiLetter(Letter) && length < Rest.Length && Rest[length] == Letter) length++;
            Text = Rest[..length];
        }
        Rest = Rest[length..];
        return true;
    }

    internal static void AppendNumber(StringBuilder text, long value, int width)
    {
        if (width == 2 && (ulong)value < 100) text.Append((char)('0' + (uint)value / 10)).Append((char)('0' + (uint)value % 10));
        else text.AppendDigits((ulong)value, Math.Max(width, IntegerText.CountDigits((ulong)value)));
    }

    /// <summary>What the current run of 'f' or 'F' shows of the ticks within a second.</summary>
    internal readonly ReadOnlySpan<char> Decimals(long ticks)
    {
        if (Count > 7) throw Invalid();
        string all = Natives.NewString(7);
        IntegerText.WriteDigits((ulong)ticks, all.Writable);
        ReadOnlySpan<char> digits = all.AsSpan(0, Count);
        return Letter == 'F' ? digits.TrimEnd('0') : digits;
    }
}
