namespace System.Buffers.Text;

/// <summary>Each method reads a value from the start of the text, and leaves what follows it.</summary>
public static class Utf8Parser
{
    public static bool TryParse(ReadOnlySpan<byte> source, out byte value, out int bytesConsumed, char standardFormat = '\0') =>
        Utf8Integers.TryRead(source, standardFormat, out value, out bytesConsumed);
    public static bool TryParse(ReadOnlySpan<byte> source, out sbyte value, out int bytesConsumed, char standardFormat = '\0') =>
        Utf8Integers.TryRead(source, standardFormat, out value, out bytesConsumed);
    public static bool TryParse(ReadOnlySpan<byte> source, out short value, out int bytesConsumed, char standardFormat = '\0') =>
        Utf8Integers.TryRead(source, standardFormat, out value, out bytesConsumed);
    public static bool TryParse(ReadOnlySpan<byte> source, out ushort value, out int bytesConsumed, char standardFormat = '\0') =>
        Utf8Integers.TryRead(source, standardFormat, out value, out bytesConsumed);
    public static bool TryParse(ReadOnlySpan<byte> source, out int value, out int bytesConsumed, char standardFormat = '\0') =>
        Utf8Integers.TryRead(source, standardFormat, out value, out bytesConsumed);
    public static bool TryParse(ReadOnlySpan<byte> source, out uint value, out int bytesConsumed, char standardFormat = '\0') =>
        Utf8Integers.TryRead(source, standardFormat, out value, out bytesConsumed);
    public static bool TryParse(ReadOnlySpan<byte> source, out long value, out int bytesConsumed, char standardFormat = '\0') =>
        Utf8Integers.TryRead(source, standardFormat, out value, out bytesConsumed);
    public static bool TryParse(ReadOnlySpan<byte> source, out ulong value, out int bytesConsumed, char standardFormat = '\0') =>
        Utf8Integers.TryRead(source, standardFormat, out value, out bytesConsumed);

    public static bool TryParse(ReadOnlySpan<byte> source, out double value, out int bytesConsumed, char standardFormat = '\0') =>
        Utf8Reals.TryRead(source, standardFormat, single: false, out value, out bytesConsumed);
    public static bool TryParse(ReadOnlySpan<byte> source, out decimal value, out int bytesConsumed, char standardFormat = '\0') =>
        Utf8Reals.TryRead(source, standardFormat, out value, out bytesConsumed);

    public static bool TryParse(ReadOnlySpan<byte> source, out float value, out int bytesConsumed, char standardFormat = '\0')
    {
        bool parsed = Utf8Reals.TryRead(source, standardFormat, single: true, out double wide, out bytesConsumed);
        value = (float)wide;
        return parsed;
    }

    public static bool TryParse(ReadOnlySpan<byte> source, out DateTime value, out int bytesConsumed, char standardFormat = '\0') =>
        Utf8Dates.TryRead(source, standardFormat, out value, out bytesConsumed);
    public static bool TryParse(ReadOnlySpan<byte> source, out DateTimeOffset value, out int bytesConsumed, char standardFormat = '\0') =>
        Utf8Dates.TryRead(source, standardFormat, out value, out bytesConsumed);
    public static bool TryParse(ReadOnlySpan<byte> source, out TimeSpan value, out int bytesConsumed, char standardFormat = '\0') =>
        Utf8Durations.TryRead(source, standardFormat, out value, out bytesConsumed);

    public static bool TryParse(ReadOnlySpan<byte> source, out bool value, out int bytesConsumed, char standardFormat = '\0')
    {
        if (standardFormat is not ('\0' or 'G' or 'l')) throw NumberFormatter.BadSpecifier();
        var text = new Utf8Cursor(source);
        value = text.TakeInAnyCase("true");
        bool parsed = value || text.TakeInAnyCase("false");
        bytesConsumed = text.Position;
        return parsed;
    }

    public static bool TryParse(ReadOnlySpan<byte> source, out Guid value, out int bytesConsumed, char standardFormat = '\0')
    {
        if (standardFormat is not ('\0' or 'D' or 'B' or 'P' or 'N')) throw NumberFormatter.BadSpecifier();
        string layout = Guid.Layout([standardFormat == '\0' ? 'D' : standardFormat]);
        (value, bytesConsumed) = (default, 0);
        if (source.Length < layout.Length) return false;
        if (layout[^1] == '#' && source[layout.Length..] is [var extra, ..] && char.IsAsciiHexDigit((char)extra)) return false;
        UInt128 bits = 0u;
        for (int i = 0; i < layout.Length; i++)
        {
            char next = (char)source[i];
            if (layout[i] == '#' && char.IsAsciiHexDigit(next)) bits = bits << 4 | (uint)IntegerText.HexValue(next);
            else if (layout[i] == '#' || layout[i] != next) return false;
        }
        (value, bytesConsumed) = (new Guid(bits), layout.Length);
        return true;
    }
}
