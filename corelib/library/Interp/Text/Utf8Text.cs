using System.Text;

namespace Interp;

/// <summary>Values are parsed from UTF-8, and formatted to it, by way of strings.</summary>
internal static class Utf8Text
{
    internal static string Read(ReadOnlySpan<byte> utf8) => Encoding.UTF8.GetString(utf8);

    internal static bool TryCopy(ReadOnlySpan<char> text, Span<byte> destination, out int written) =>
        Encoding.UTF8.TryGetBytes(text, destination, out written);

    internal static bool TryFormat<T>(T value, Span<byte> destination, out int written, ReadOnlySpan<char> format, IFormatProvider provider)
        where T : IFormattable =>
        Encoding.UTF8.TryGetBytes(value.ToString(format.IsEmpty ? null : format.ToString(), provider), destination, out written);
}
