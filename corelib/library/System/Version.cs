using System.Globalization;

namespace System;

[Serializable]
public sealed class Version : ICloneable, IComparable, IComparable<Version>, IEquatable<Version>, ISpanFormattable,
    IUtf8SpanFormattable, IUtf8SpanParsable<Version>
{
    private static readonly string[] PartNames = ["major", "minor", "build", "revision"];

    /// <summary>A part that is left out is -1.</summary>
    private readonly int _Major, _Minor, _Build, _Revision;

    public Version() : this(0, 0) { }
    public Version(int major, int minor) : this([major, minor]) { }
    public Version(int major, int minor, int build) : this([major, minor, build]) { }
    public Version(int major, int minor, int build, int revision) : this([major, minor, build, revision]) { }
    public Version(string version) : this(Parse(version).Parts) { }

    private Version(int[] parts)
    {
        for (int i = 0; i < parts.Length; i++) ArgumentOutOfRangeException.ThrowIfNegative(parts[i], PartNames[i]);
        (_Major, _Minor, _Build, _Revision) = (parts[0], parts[1], parts.Length > 2 ? parts[2] : -1, parts.Length > 3 ? parts[3] : -1);
    }

    public int Major => _Major;
    public int Minor => _Minor;
    public int Build => _Build;
    public int Revision => _Revision;
    public short MajorRevision => (short)(Revision >> 16);
    public short MinorRevision => (short)Revision;

    private int PartCount => Build < 0 ? 2 : Revision < 0 ? 3 : 4;
    private int[] Parts => Build < 0 ? [Major, Minor] : Revision < 0 ? [Major, Minor, Build] : [Major, Minor, Build, Revision];

    public static bool operator ==(Version v1, Version v2) => DefaultOrder<Version>.Of(v1, v2) == 0;
    public static bool operator !=(Version v1, Version v2) => !(v1 == v2);
    public static bool operator <(Version v1, Version v2) => DefaultOrder<Version>.Of(v1, v2) < 0;
    public static bool operator >(Version v1, Version v2) => v2 < v1;
    public static bool operator <=(Version v1, Version v2) => !(v2 < v1);
    public static bool operator >=(Version v1, Version v2) => !(v1 < v2);

    public static Version Parse(string input) => Parse(Chars.Of(input));

    public static Version Parse(ReadOnlySpan<char> input)
    {
        if (input.Count('.') is < 1 or > 3) Fail.Argument("Version string portion was too short or too long.", nameof(input));
        return new Version(Array.ConvertAll(input.ToString().Split('.'), ParsePart));

        static int ParsePart(string text)
        {
            int part = int.Parse(text, CultureInfo.InvariantCulture);
            ArgumentOutOfRangeException.ThrowIfNegative(part, nameof(input));
            return part;
        }
    }

    public static Version Parse(ReadOnlySpan<byte> utf8Text) => Parse(Utf8Text.Read(utf8Text));
    public static bool TryParse(ReadOnlySpan<byte> utf8Text, out Version result) => TryParse(Utf8Text.Read(utf8Text), out result);
    static Version IUtf8SpanParsable<Version>.Parse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider) =>
        TryParse(utf8Text, out Version result) ? result : throw new FormatException("Input string was not in a correct format.");
    static bool IUtf8SpanParsable<Version>.TryParse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider, out Version result) =>
        TryParse(utf8Text, out result);
    public static bool TryParse(string input, out Version result) => TryParse(input.AsSpan(), out result);

    public static bool TryParse(ReadOnlySpan<char> input, out Version result)
    {
        int[] parts = Array.ConvertAll(input.ToString().Split('.'),
            part => int.TryParse(part, CultureInfo.InvariantCulture, out int number) ? number : -1);
        result = parts.Length is >= 2 and <= 4 && Array.TrueForAll(parts, part => part >= 0) ? new Version(parts) : null;
        return result is not null;
    }

    public object Clone() => MemberwiseClone();
    public int CompareTo(Version value) => value is null ? 1
        : Major != value.Major ? Major.CompareTo(value.Major) : Minor != value.Minor ? Minor.CompareTo(value.Minor)
        : Build != value.Build ? Build.CompareTo(value.Build) : Revision.CompareTo(value.Revision);
    public int CompareTo(object version) => version is Version other ? CompareTo(other) : Primitives.CompareToForeign(version, "Version");
    public bool Equals(Version obj) => this == obj;
    public override bool Equals(object obj) => this == obj as Version;
    public override int GetHashCode() => Major << 28 | (Minor & 0xFF) << 20 | (Build & 0xFF) << 12 | Revision & 0xFFF;
    public override string ToString() => string.Join('.', Parts);
    public bool TryFormat(Span<char> destination, out int charsWritten) => Chars.TryCopy(ToString(), destination, out charsWritten);
    public bool TryFormat(Span<char> destination, int fieldCount, out int charsWritten) =>
        Chars.TryCopy(ToString(fieldCount), destination, out charsWritten);
    public bool TryFormat(Span<byte> utf8Destination, out int bytesWritten) => TryFormat(utf8Destination, PartCount, out bytesWritten);
    public bool TryFormat(Span<byte> utf8Destination, int fieldCount, out int bytesWritten) =>
        Utf8Text.TryCopy(ToString(fieldCount), utf8Destination, out bytesWritten);
    bool IUtf8SpanFormattable.TryFormat(
        Span<byte> utf8Destination, out int bytesWritten, ReadOnlySpan<char> format, IFormatProvider provider) =>
        TryFormat(utf8Destination, out bytesWritten);
    string IFormattable.ToString(string format, IFormatProvider formatProvider) => ToString();
    bool ISpanFormattable.TryFormat(Span<char> destination, out int charsWritten, ReadOnlySpan<char> format, IFormatProvider provider) =>
        TryFormat(destination, out charsWritten);

    public string ToString(int fieldCount) => (uint)fieldCount <= PartCount
        ? string.Join('.', Parts[..fieldCount])
        : throw new ArgumentException($"Argument must be between 0 and {PartCount}.", nameof(fieldCount));
}
