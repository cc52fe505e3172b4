using System.Globalization;

namespace System.Buffers.Text;

public static class Utf8Formatter
{
    public static bool TryFormat(byte value, Span<byte> destination, out int bytesWritten, StandardFormat format = default) =>
        TryFormatInteger(value, destination, out bytesWritten, format);
    public static bool TryFormat(sbyte value, Span<byte> destination, out int bytesWritten, StandardFormat format = default) =>
        TryFormatInteger(value, destination, out bytesWritten, format);
    public static bool TryFormat(short value, Span<byte> destination, out int bytesWritten, StandardFormat format = default) =>
        TryFormatInteger(value, destination, out bytesWritten, format);
    public static bool TryFormat(ushort value, Span<byte> destination, out int bytesWritten, StandardFormat format = default) =>
        TryFormatInteger(value, destination, out bytesWritten, format);
    public static bool TryFormat(int value, Span<byte> destination, out int bytesWritten, StandardFormat format = default) =>
        TryFormatInteger(value, destination, out bytesWritten, format);
    public static bool TryFormat(uint value, Span<byte> destination, out int bytesWritten, StandardFormat format = default) =>
        TryFormatInteger(value, destination, out bytesWritten, format);
    public static bool TryFormat(long value, Span<byte> destination, out int bytesWritten, StandardFormat format = default) =>
        TryFormatInteger(value, destination, out bytesWritten, format);
    public static bool TryFormat(ulong value, Span<byte> destination, out int bytesWritten, StandardFormat format = default) =>
        TryFormatInteger(value, destination, out bytesWritten, format);

    public static bool TryFormat(float value, Span<byte> destination, out int bytesWritten, StandardFormat format = default) =>
        TryFormatFloat(value, single: true, destination, out bytesWritten, format);
    public static bool TryFormat(double value, Span<byte> destination, out int bytesWritten, StandardFormat format = default) =>
        TryFormatFloat(value, single: false, destination, out bytesWritten, format);
    public static bool TryFormat(decimal value, Span<byte> destination, out int bytesWritten, StandardFormat format = default) =>
        TryFormatAs(value, format.ToString(), destination, out bytesWritten);

    public static bool TryFormat(bool value, Span<byte> destination, out int bytesWritten, StandardFormat format = default)
    {
        string text = SymbolOr('G', format) switch
        {
            'G' => value ? "True" : "False",
            'l' => value ? "true" : "false",
            _ => throw NumberFormatter.BadSpecifier(),
        };
        return Utf8Text.TryCopy(text, destination, out bytesWritten);
    }

    public static bool TryFormat(Guid value, Span<byte> destination, out int bytesWritten, StandardFormat format = default)
    {
        char symbol = SymbolOr('D', format);
        if (symbol is not ('D' or 'B' or 'P' or 'N')) throw NumberFormatter.BadSpecifier();
        return value.TryFormat(destination, out bytesWritten, [symbol]);
    }

    public static bool TryFormat(TimeSpan value, Span<byte> destination, out int bytesWritten, StandardFormat format = default)
    {
        char symbol = SymbolOr('c', format);
        if (symbol is not ('c' or 't' or 'T' or 'g' or 'G')) throw NumberFormatter.BadSpecifier();
        return Utf8Text.TryCopy(DurationWriter.Format(value.Ticks, [symbol], CultureInfo.InvariantCulture), destination, out bytesWritten);
    }

    public static bool TryFormat(DateTime value, Span<byte> destination, out int bytesWritten, StandardFormat format = default) =>
        Utf8Text.TryCopy(FormatDate(value, null, SymbolOr('G', format)), destination, out bytesWritten);

    public static bool TryFormat(DateTimeOffset value, Span<byte> destination, out int bytesWritten, StandardFormat format = default)
    {
        string text = format.IsDefault
            ? value.ToString(CultureInfo.InvariantCulture)
            : FormatDate(value.DateTime, value.Offset, format.Symbol);
        return Utf8Text.TryCopy(text, destination, out bytesWritten);
    }

    private static char SymbolOr(char usual, StandardFormat format) => format.IsDefault ? usual : format.Symbol;

    private static string FormatDate(DateTime time, TimeSpan? offset, char symbol) => symbol switch
    {
        'G' or 'O' or 'R' => DateWriter.Format(time, offset, [symbol], CultureInfo.InvariantCulture),
        'l' => FormatDate(time, offset, 'R').ToLowerInvariant(),
        _ => throw NumberFormatter.BadSpecifier(),
    };

    private static bool TryFormatAs<T>(T value, string format, Span<byte> destination, out int written) where T : IFormattable =>
        Utf8Text.TryCopy(value.ToString(format, CultureInfo.InvariantCulture), destination, out written);

    private static bool TryFormatInteger<T>(T value, Span<byte> destination, out int written, StandardFormat format)
        where T : struct, IPrimitiveInteger<T>
    {
        if (!format.IsDefault) return TryFormatAs(value, IntegerFormat(format), destination, out written);
        ulong magnitude = Whole<T>.Magnitude(value);
        int start = T.IsNegative(value) ? 1 : 0, end = start + IntegerText.CountDigits(magnitude);
        written = 0;
        if (end > destination.Length) return false;
        if (start > 0) destination[0] = (byte)'-';
        for (int at = end - 1; at >= start; at--, magnitude /= 10) destination[at] = (byte)('0' + magnitude % 10);
        written = end;
        return true;
    }

    private static string IntegerFormat(StandardFormat format) => Chars.AsciiUpper(format.Symbol) switch
    {
        'G' or 'R' when format.HasPrecision =>
            throw new NotSupportedException("The 'G' format combined with a precision is not supported."),
        'G' or 'R' => "D",
        'D' or 'N' or 'X' => format.ToString(),
        _ => throw NumberFormatter.BadSpecifier(),
    };

    private static bool TryFormatFloat(double value, bool single, Span<byte> destination, out int written, StandardFormat format)
    {
        Span<char> pattern = format.WriteTo(stackalloc char[StandardFormat.LongestText]);
        System.Text.StringBuilder text = FloatText.Write(value, single, pattern, NumberFormatInfo.InvariantInfo);
        bool fits = Utf8Text.TryCopy(text.Content, destination, out written);
        text.Return();
        return fits;
    }
}
