using System.Text;

namespace System.Globalization;

/// <summary>Domain names to and from ASCII. Without cultures, nothing is normalized, and only ASCII changes case.</summary>
public sealed class IdnMapping
{
    private const string Prefix = "xn--", Dots = ".。．｡";
    private const int LongestLabel = 63, LongestName = 255;

    public bool AllowUnassigned { get; set; }
    public bool UseStd3AsciiRules { get; set; }

    public string GetAscii(string unicode) => GetAscii(unicode, 0);
    public string GetAscii(string unicode, int index) => GetAscii(unicode, index, Chars.Of(unicode).Length - index);
    public string GetUnicode(string ascii) => GetUnicode(ascii, 0);
    public string GetUnicode(string ascii, int index) => GetUnicode(ascii, index, Chars.Of(ascii).Length - index);

    public string GetAscii(string unicode, int index, int count)
    {
        string name = Chars.Of(unicode).Slice(index, count).ToString();
        if (Icu.IsOpen) return Convert(name, toAscii: true, nameof(unicode));
        if (name.AsSpan().IndexOfAnyInRange('\0', '\x1F') is >= 0 and var control)
            Fail.Argument($"Invalid Unicode code point found at index {control}.", nameof(unicode));
        bool isPlain = !name.AsSpan().ContainsAnyExceptInRange('\0', '~');
        return MapLabels(name, Dots, label => Checked(isPlain ? label : Encode(label), label), nameof(unicode));
    }

    public string GetUnicode(string ascii, int index, int count)
    {
        string name = Chars.Of(ascii).Slice(index, count).ToString();
        if (Icu.IsOpen) return Convert(name, toAscii: false, nameof(ascii));
        string unicode = MapLabels(name, ".", Decode, nameof(ascii));
        if (!GetAscii(unicode).Equals(name, StringComparison.OrdinalIgnoreCase))
            Fail.Argument("Decoded string is not a valid IDN name.", nameof(ascii));
        return unicode;
    }

    public override bool Equals(object obj) =>
        obj is IdnMapping other && AllowUnassigned == other.AllowUnassigned && UseStd3AsciiRules == other.UseStd3AsciiRules;
    public override int GetHashCode() => HashCode.Combine(AllowUnassigned, UseStd3AsciiRules);

    /// <summary>A name in which nothing but the case would change stays as it is.</summary>
    private string Convert(string name, bool toAscii, string parameter)
    {
        // ICU's UIDNA_ options and errors.
        const int Std3Rules = 2, CheckJoiners = 8, KeepDeviations = 0x10 | 0x20, HyphensInThirdAndFourthPlace = 0x20;
        int options = CheckJoiners | KeepDeviations | (UseStd3AsciiRules ? Std3Rules : 0);
        string converted = Natives.IcuConvertDomain(name, toAscii, options, out int errors);
        if (toAscii) errors &= ~HyphensInThirdAndFourthPlace;
        if (converted is null or "" || errors != 0 || name.AsSpan().ContainsAnyInRange('\0', '\x1F'))
            Fail.Argument("Decoded string is not a valid IDN name.", parameter);
        return converted.Equals(name, StringComparison.OrdinalIgnoreCase) ? name : converted;
    }

    /// <summary>A name may end with a dot.</summary>
    private static string MapLabels(string name, string dots, Func<string, string> map, string parameter)
    {
        string[] labels = name.Split(dots.AsSpan());
        bool isRooted = labels is [_, .., ""];
        for (int i = 0; i < labels.Length - (isRooted ? 1 : 0); i++)
        {
            if (labels[i].Length is 0 or > LongestLabel || (labels[i] = map(labels[i])).Length > LongestLabel)
                Fail.Argument("IDN labels must be between 1 and 63 characters long.", parameter);
        }
        string mapped = string.Join('.', labels);
        if (mapped.Length > LongestName - (isRooted ? 0 : 1))
            Fail.Argument($"IDN names must be between 1 and {LongestName} characters long.", parameter);
        return mapped;
    }

    private static bool HasPrefix(string label) => label.StartsWith(Prefix, StringComparison.OrdinalIgnoreCase);

    private static string Decode(string label) => !HasPrefix(label) ? label
        : Punycode.Decode(label[Prefix.Length..]) ?? throw new ArgumentException("Invalid IDN encoded string.", "ascii");

    private static string Encode(string label)
    {
        var codes = new List<int>();
        for (int at = 0; at < label.Length; at += codes[^1] > char.MaxValue ? 2 : 1)
            codes.Add(char.IsAsciiLetterUpper(label[at]) ? label[at] | 0x20 : char.ConvertToUtf32(label, at));
        if (Ascii.IsValid(label)) return label.ToLowerInvariant();
        if (HasPrefix(label)) Fail.Argument("Invalid IDN encoded string.", "unicode");
        bool isMixed = !IsRightToLeft(codes[0]) || !IsRightToLeft(codes[^1])
            || codes.Exists(code => Rune.IsLetter(new Rune(code)) && !IsRightToLeft(code));
        if (isMixed && codes.Exists(IsRightToLeft))
            Fail.Argument("Left to right characters may not be mixed with right to left characters in IDN labels.", "unicode");
        return Prefix + Punycode.Encode(codes);
    }

    /// <summary>Whether it is a letter in one of the ranges that Unicode keeps for such scripts.</summary>
    private static bool IsRightToLeft(int code) => Rune.IsLetter(new Rune(code)) && code is (>= 0x590 and < 0x900)
        or (>= 0xFB1D and < 0xFE00) or (>= 0xFE70 and < 0xFF00) or (>= 0x10800 and < 0x11000) or (>= 0x1E800 and < 0x1F000);

    private string Checked(string encoded, string label)
    {
        if (!UseStd3AsciiRules) return encoded;
        if (label is ['-', ..] or [.., '-'] || Array.Exists(label.ToCharArray(), c => c < 0x80 && c != '-' && !char.IsAsciiLetterOrDigit(c)))
            Fail.Argument($"Label '{label}' is not allowed with UseStd3AsciiRules.", "unicode");
        return encoded;
    }
}
