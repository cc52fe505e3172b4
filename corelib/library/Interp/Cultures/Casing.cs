using System.Text;

namespace Interp;

/// <summary>Changes the case of text as a culture does, one character for one.</summary>
internal static class Casing
{
    internal static char Change(char c, bool upper, CultureData culture) => (char)ChangeCodePoint(c, upper, culture);

    /// <summary>The destination may be the source.</summary>
    internal static void Change(ReadOnlySpan<char> source, Span<char> destination, bool upper, CultureData culture)
    {
        char first = upper ? 'a' : 'A';
        bool isTurkic = culture.IsTurkic;
        for (int at = 0; at < source.Length; at++)
        {
            char next = source[at];
            if (next < 0x80 && !isTurkic)
            {
                destination[at] = (uint)(next - first) < 26 ? (char)(next ^ 0x20) : next;
            }
            else if (at + 1 < source.Length && char.IsSurrogatePair(next, source[at + 1]))
            {
                new Rune(ChangeCodePoint(char.ConvertToUtf32(next, source[at + 1]), upper, culture)).EncodeToUtf16(destination[at..]);
                at++;
            }
            else
            {
                destination[at] = Change(next, upper, culture);
            }
        }
    }

    private static int ChangeCodePoint(int code, bool upper, CultureData culture)
    {
        if (code == (upper ? 'i' : 'I') && culture.IsTurkic) return upper ? 'İ' : 'ı';
        if (code < 0x80) return upper ? char.ToUpperInvariant((char)code) : char.ToLowerInvariant((char)code);
        if (!Icu.IsOpen) return upper ? Unicode.ToUpper(code) : Unicode.ToLower(code);
        return culture.IsInvariant && code is 'ı' or 'İ' ? code : Natives.IcuChangeCase(code, upper);
    }
}
