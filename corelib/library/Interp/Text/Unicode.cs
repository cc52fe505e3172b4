using System.Globalization;
using static System.Globalization.UnicodeCategory;

namespace Interp;

/// <summary>Properties of code points, on top of the runtime's Unicode tables.</summary>
internal static class Unicode
{
    // The invariant culture leaves alone the dotless i, the long s and the dotted I, whose counterparts are ASCII.
    internal static int ToUpper(int codePoint) => codePoint is 'ı' or 'ſ' ? codePoint : Natives.ToUpper(codePoint);
    internal static int ToLower(int codePoint) => codePoint is 'İ' ? codePoint : Natives.ToLower(codePoint);

    internal static bool IsNumber(this UnicodeCategory category) => category is >= DecimalDigitNumber and <= OtherNumber;
    internal static bool IsSeparator(this UnicodeCategory category) => category is >= SpaceSeparator and <= ParagraphSeparator;
    internal static bool IsPunctuation(this UnicodeCategory category) => category is >= ConnectorPunctuation and <= OtherPunctuation;
    internal static bool IsSymbol(this UnicodeCategory category) => category is >= MathSymbol and <= OtherSymbol;
    internal static bool IsMark(this UnicodeCategory category) => category is >= NonSpacingMark and <= EnclosingMark;
}
