using System.Globalization;

namespace System;

// Equality, order and hashing.
public sealed partial class String
{
    public static bool operator ==(string a, string b) => Equals(a, b);
    public static bool operator !=(string a, string b) => !Equals(a, b);

    public static bool Equals(string a, string b)
    {
        if ((object)a == b) return true;
        if (a is null || b is null || a.length != b.length || a.firstChar != b.firstChar) return false;
        ref byte left = ref Unsafe.As<char, byte>(ref a.firstChar), right = ref Unsafe.As<char, byte>(ref b.firstChar);
        return Natives.BytesEqual(ref left, ref right, (nuint)a.length * 2);
    }

    public static bool Equals(string a, string b, StringComparison comparisonType) =>
        Chars.IgnoresCase(comparisonType) && a is not null && b is not null ? Chars.Equal(a, b, ignoreCase: true) : Equals(a, b);

    public bool Equals(string value) => Equals(this, value);
    public bool Equals(string value, StringComparison comparisonType) => Equals(this, value, comparisonType);
    public override bool Equals(object obj) => Equals(this, obj as string);

    public override int GetHashCode() => KeyedHash.Of(Readable);
    public int GetHashCode(StringComparison comparisonType) => GetHashCode(Readable, comparisonType);
    public static int GetHashCode(ReadOnlySpan<char> value) => KeyedHash.Of(value);
    public static int GetHashCode(ReadOnlySpan<char> value, StringComparison comparisonType) =>
        Chars.IgnoresCase(comparisonType) ? KeyedHash.IgnoringCase(value) : KeyedHash.Of(value);

    public int CompareTo(string strB) => Compare(this, strB, false);
    public int CompareTo(object value) => value is string other ? CompareTo(other) : Primitives.CompareToForeign(value, "String");

    public static int Compare(string strA, string strB, bool ignoreCase) =>
        strA is null ? (strB is null ? 0 : -1) : strB is null ? 1 : Chars.Compare(strA.Readable, strB.Readable, ignoreCase);

    public static int Compare(string strA, string strB) => Compare(strA, strB, false);
    public static int Compare(string strA, string strB, bool ignoreCase, CultureInfo culture) => Compare(strA, strB, ignoreCase);
    public static int Compare(string strA, string strB, CultureInfo culture, CompareOptions options) =>
        Compare(strA, strB, CompareInfo.ToComparison(options));
    public static int Compare(string strA, string strB, StringComparison comparisonType) =>
        comparisonType == StringComparison.Ordinal ? CompareOrdinal(strA, strB) : Compare(strA, strB, Chars.IgnoresCase(comparisonType));

    public static int CompareOrdinal(string strA, string strB)
    {
        // .NET compares the first two units before it looks at the lengths, counting the zero that ends a shorter string.
        if (strA is not null && strB is not null)
        {
            if (strA.firstChar != strB.firstChar) return strA.firstChar - strB.firstChar;
            if (strA.length > 0 && strB.length > 0
                && Unsafe.Add(ref strA.firstChar, 1) - Unsafe.Add(ref strB.firstChar, 1) is var order and not 0)
                return order;
        }
        return Compare(strA, strB, false);
    }

    public static int Compare(string strA, int indexA, string strB, int indexB, int length, bool ignoreCase) =>
        Compare(Clip(strA, indexA, length), Clip(strB, indexB, length), ignoreCase);
    public static int Compare(string strA, int indexA, string strB, int indexB, int length) =>
        Compare(strA, indexA, strB, indexB, length, false);
    public static int Compare(string strA, int indexA, string strB, int indexB, int length, bool ignoreCase, CultureInfo culture) =>
        Compare(strA, indexA, strB, indexB, length, ignoreCase);
    public static int Compare(string strA, int indexA, string strB, int indexB, int length, StringComparison comparisonType) =>
        Compare(strA, indexA, strB, indexB, length, Chars.IgnoresCase(comparisonType));
    public static int Compare(string strA, int indexA, string strB, int indexB, int length, CultureInfo culture, CompareOptions options) =>
        Compare(strA, indexA, strB, indexB, length, CompareInfo.ToComparison(options));
    public static int CompareOrdinal(string strA, int indexA, string strB, int indexB, int length) =>
        Compare(strA, indexA, strB, indexB, length);

    public bool StartsWith(char value) => length > 0 && firstChar == value;
    public bool StartsWith(string value) => StartsWith(value, false, null);
    public bool StartsWith(string value, StringComparison comparisonType) => StartsWith(value, Chars.IgnoresCase(comparisonType), null);
    public bool StartsWith(string value, bool ignoreCase, CultureInfo culture) =>
        Chars.Of(value).Length <= length && Chars.Equal(Readable[..value.length], value, ignoreCase);

    public bool EndsWith(char value) => length > 0 && this[length - 1] == value;
    public bool EndsWith(string value) => EndsWith(value, false, null);
    public bool EndsWith(string value, StringComparison comparisonType) => EndsWith(value, Chars.IgnoresCase(comparisonType), null);
    public bool EndsWith(string value, bool ignoreCase, CultureInfo culture) =>
        Chars.Of(value).Length <= length && Chars.Equal(Readable[^value.length..], value, ignoreCase);

    private static string Clip(string text, int index, int length) => text?.Substring(index, Math.Min(length, text.length - index));
}
