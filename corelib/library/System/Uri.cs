using System.Text;

namespace System;

/// <summary>Only the escaping of data is provided, not the parsing of addresses.</summary>
[Serializable]
public class Uri
{
    private Uri() { }

    public static bool operator ==(Uri uri1, Uri uri2) => Equals(uri1, uri2);
    public static bool operator !=(Uri uri1, Uri uri2) => !Equals(uri1, uri2);
    public override bool Equals(object comparand) => ReferenceEquals(this, comparand);
    public override int GetHashCode() => base.GetHashCode();

    public static string EscapeDataString(string stringToEscape) => EscapeDataString(Chars.Of(stringToEscape));
    public static string UnescapeDataString(string stringToUnescape) => UnescapeDataString(Chars.Of(stringToUnescape));

    public static string EscapeDataString(ReadOnlySpan<char> charsToEscape)
    {
        var text = new StringBuilder();
        foreach (char next in Encoding.UTF8.GetBytes(charsToEscape.ToArray()))
        {
            if (char.IsAsciiLetterOrDigit(next) || next is '-' or '.' or '_' or '~') text.Append(next);
            else text.Append($"%{(int)next:X2}");
        }
        return text.ToString();
    }

    /// <summary>Escapes that do not spell a character in UTF-8 are left as they are.</summary>
    public static string UnescapeDataString(ReadOnlySpan<char> charsToUnescape)
    {
        var text = new StringBuilder();
        Span<byte> bytes = stackalloc byte[4];
        for (ReadOnlySpan<char> rest = charsToUnescape; !rest.IsEmpty;)
        {
            int count = 0;
            while (count < bytes.Length && rest[(3 * count)..] is ['%', var high, var low, ..] && char.IsAsciiHexDigit(high)
                && char.IsAsciiHexDigit(low))
                bytes[count++] = (byte)(IntegerText.HexValue(high) << 4 | IntegerText.HexValue(low));
            bool decoded = Rune.DecodeFromUtf8(bytes[..count], out Rune letter, out int used) == Buffers.OperationStatus.Done;
            if (decoded) text.Append(letter.ToString());
            else text.Append(rest[0]);
            rest = rest[(decoded ? 3 * used : 1)..];
        }
        return text.ToString();
    }
}
