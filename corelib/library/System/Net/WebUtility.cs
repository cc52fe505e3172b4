using System.Globalization;
using System.IO;
using System.Text;

namespace System.Net;

public static class WebUtility
{
    public static void HtmlEncode(string value, TextWriter output)
    {
        ArgumentNullException.ThrowIfNull(output);
        output.Write(HtmlEncode(value));
    }

    public static void HtmlDecode(string value, TextWriter output)
    {
        ArgumentNullException.ThrowIfNull(output);
        output.Write(HtmlDecode(value));
    }

    public static string HtmlEncode(string value)
    {
        int plain = 0;
        while (plain < value?.Length && !NeedsEntity(value[plain])) plain++;
        if (value is null || plain == value.Length) return value;

        StringBuilder text = StringBuilder.Rent().Append(value, 0, plain);
        foreach (Rune next in value.AsSpan(plain).EnumerateRunes())
        {
            if (next.IsBmp && !NeedsEntity((char)next.Value)) text.Append((char)next.Value);
            else if (EntityFor(next.Value) is { } entity) text.Append(entity);
            else text.Append("&#").Append(next.Value).Append(';');
        }
        return text.Release();
    }

    public static string HtmlDecode(string value)
    {
        if (value is null || !value.Contains('&')) return value;
        StringBuilder text = StringBuilder.Rent();
        ReadOnlySpan<char> rest = value;
        for (int start; (start = rest.IndexOf('&')) >= 0;)
        {
            text.Append(rest[..start]);
            rest = rest[(start + 1)..];
            int end = rest.IndexOfAny(';', '&');
            if (end >= 0 && rest[end] == ';' && TryReadEntity(rest[..end], out Rune character))
            {
                text.Append(character.ToString());
                rest = rest[(end + 1)..];
            }
            else
            {
                text.Append('&');
            }
        }
        return text.Append(rest).Release();
    }

    public static string UrlEncode(string value) => value is null ? null : Encoding.ASCII.GetString(Escape(Encoding.UTF8.GetBytes(value)));

    public static byte[] UrlEncodeToBytes(byte[] value, int offset, int count) =>
        IsPresent(value, offset, count) ? Escape(value.AsSpan(offset, count)) : null;

    public static string UrlDecode(string encodedValue)
    {
        if (encodedValue is null || !encodedValue.AsSpan().ContainsAny('%', '+')) return encodedValue;

        // Each run of ASCII spells UTF-8. Other characters pass through, even half of a surrogate pair.
        StringBuilder text = StringBuilder.Rent();
        for (ReadOnlySpan<char> rest = encodedValue; !rest.IsEmpty;)
        {
            int end = rest.IndexOfAnyExceptInRange('\0', '\x7F');
            ReadOnlySpan<char> run = end < 0 ? rest : rest[..Math.Max(end, 1)];
            text.Append(end == 0 ? run : Encoding.UTF8.GetString(Unescape(Encoding.ASCII.GetBytes(run.ToArray()))));
            rest = rest[run.Length..];
        }
        return text.Release();
    }

    public static byte[] UrlDecodeToBytes(byte[] encodedValue, int offset, int count) =>
        IsPresent(encodedValue, offset, count) ? Unescape(encodedValue.AsSpan(offset, count)) : null;

    private static bool NeedsEntity(char next) =>
        next is '<' or '>' or '"' or '\'' or '&' or (>= '\xA0' and <= '\xFF') || char.IsSurrogate(next);

    private static string EntityFor(int character) => character switch
    {
        '<' => "&lt;",
        '>' => "&gt;",
        '"' => "&quot;",
        '&' => "&amp;",
        _ => null,
    };

    private static bool TryReadEntity(ReadOnlySpan<char> name, out Rune character)
    {
        character = default;
        if (name is not ['#', ..]) return HtmlEntities.TryFind(name, out char named) && Rune.TryCreate(named, out character);
        bool isNumber = name is [_, 'x' or 'X', ..]
            ? uint.TryParse(name[2..], NumberStyles.AllowHexSpecifier, CultureInfo.InvariantCulture, out uint code)
            : uint.TryParse(name[1..], NumberStyles.Integer, CultureInfo.InvariantCulture, out code);
        return isNumber && Rune.TryCreate(code, out character);
    }

    /// <summary>Checks the range. No array is allowed only if no bytes are wanted.</summary>
    private static bool IsPresent(byte[] bytes, int offset, int count)
    {
        if (bytes is null && count == 0) return false;
        ArgumentNullException.ThrowIfNull(bytes);
        ArgumentOutOfRangeException.ThrowIfNegative(offset);
        ArgumentOutOfRangeException.ThrowIfGreaterThan(offset, bytes.Length);
        ArgumentOutOfRangeException.ThrowIfNegative(count);
        ArgumentOutOfRangeException.ThrowIfGreaterThan(count, bytes.Length - offset);
        return true;
    }

    private static byte[] Escape(ReadOnlySpan<byte> bytes)
    {
        ReadOnlySpan<byte> hex = "0123456789ABCDEF"u8;
        var escaped = new List<byte>(bytes.Length);
        foreach (byte next in bytes)
        {
            if (char.IsAsciiLetterOrDigit((char)next) || "-_.!*()"u8.Contains(next)) escaped.Add(next);
            else if (next == ' ') escaped.Add((byte)'+');
            else escaped.AddRange((byte)'%', hex[next >> 4], hex[next & 15]);
        }
        return escaped.ToArray();
    }

    private static byte[] Unescape(ReadOnlySpan<byte> bytes)
    {
        var plain = new List<byte>(bytes.Length);
        for (int at = 0; at < bytes.Length; at++)
        {
            if (bytes[at..] is [(byte)'%', var high, var low, ..] && char.IsAsciiHexDigit((char)high) && char.IsAsciiHexDigit((char)low))
            {
                plain.Add((byte)(IntegerText.HexValue((char)high) << 4 | IntegerText.HexValue((char)low)));
                at += 2;
            }
            else
            {
                plain.Add(bytes[at] == '+' ? (byte)' ' : bytes[at]);
            }
        }
        return plain.ToArray();
    }
}
