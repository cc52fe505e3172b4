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

    public static bool Equals(string a, string b, StringComparison comparisonType)
    {
        if (comparisonType == Ordinal) return Equals(a, b);
        if (a is not null && b is not null) return Compared.Equal(a, b, comparisonType);
        Chars.RequireKnown(comparisonType);
        return (object)a == b;
    }

    public bool Equals(string value) => Equals(this, value);
    public bool Equals(string value, StringComparison comparisonType) => Equals(this, value, comparisonType);
    public override bool Equals(object obj) => Equals(this, obj as string);

    public override int GetHashCode() => KeyedHash.Of(Readable);
    public int GetHashCode(StringComparison comparisonType) => GetHashCode(Readable, comparisonType);
    public static int GetHashCode(ReadOnlySpan<char> value) => KeyedHash.Of(value);
    public static int GetHashCode(ReadOnlySpan<char> value, StringComparison comparisonType) => Compared.Hash(value, comparisonType);

    public int CompareTo(string strB) => Compare(this, strB, false);
    public int CompareTo(object value) => value is string other ? CompareTo(other) : Primitives.CompareToForeign(value, "String");

    public static int Compare(string strA, string strB) => Compare(strA, strB, false);
    public static int Compare(string strA, string strB, bool ignoreCase) => Compare(strA, strB, ignoreCase, null);
    public static int Compare(string strA, string strB, bool ignoreCase, CultureInfo culture) =>
        strA is null || strB is null ? OrderWithNull(strA, strB)
        : Compared.Order(strA.Readable, strB.Readable, Compared.CultureOf(culture), ignoreCase);
    public static int Compare(string strA, string strB, CultureInfo culture, CompareOptions options) =>
        (culture?.CompareInfo ?? CompareInfo.Current).Compare(strA, strB, options);

    public static int Compare(string strA, string strB, StringComparison comparisonType)
    {
        if (comparisonType == Ordinal) return CompareOrdinal(strA, strB);
        if (strA is not null && strB is not null) return Compared.Order(strA.Readable, strB.Readable, comparisonType);
        Chars.RequireKnown(comparisonType);
        return OrderWithNull(strA, strB);
    }

    public static int CompareOrdinal(string strA, string strB)
    {
        if (strA is null || strB is null) return OrderWithNull(strA, strB);
        if (strA.firstChar != strB.firstChar) return strA.firstChar - strB.firstChar;

        // .NET compares two units at a time, so after an odd number it also counts the zero that ends the shorter string.
        int count = (Math.Min(strA.length, strB.length) + 1) & ~1;
        int order = Chars.Compare(new(ref strA.firstChar, count), new(ref strB.firstChar, count), ignoreCase: false);
        return order != 0 ? order : strA.length - strB.length;
    }

    public static int Compare(string strA, int indexA, string strB, int indexB, int length) =>
        Compare(strA, indexA, strB, indexB, length, false);
    public static int Compare(string strA, int indexA, string strB, int indexB, int length, bool ignoreCase) =>
        Compare(strA, indexA, strB, indexB, length, ignoreCase, null);
    public static int Compare(string strA, int indexA, string strB, int indexB, int length, bool ignoreCase, CultureInfo culture) =>
        Compare(strA, indexA, strB, indexB, length, culture, ignoreCase ? CompareOptions.IgnoreCase : CompareOptions.None);
    public static int Compare(string strA, int indexA, string strB, int indexB, int length, CultureInfo culture, CompareOptions options) =>
        (culture?.CompareInfo ?? CompareInfo.Current)
            .Compare(strA, indexA, Clipped(strA, indexA, length), strB, indexB, Clipped(strB, indexB, length), options);
    public static int CompareOrdinal(string strA, int indexA, string strB, int indexB, int length) =>
        Compare(strA, indexA, strB, indexB, length, Ordinal);

    /// <summary>Unlike the overloads for cultures, this orders a null string before it looks at the range.</summary>
    public static int Compare(string strA, int indexA, string strB, int indexB, int length, StringComparison comparisonType)
    {
        if (strA is null || strB is null) return Compare(strA, strB, comparisonType);
        Chars.RequireKnown(comparisonType);
        return Compared.Order(strA.AsSpan(indexA, Clipped(strA, indexA, length)), strB.AsSpan(indexB, Clipped(strB, indexB, length)), comparisonType);
    }

    public bool StartsWith(char value) => length > 0 && firstChar == value;
    public bool StartsWith(string value) => StartsWith(value, false, null);
    public bool StartsWith(string value, StringComparison comparisonType) => Readable.StartsWith(Chars.Of(value), comparisonType);
    public bool StartsWith(string value, bool ignoreCase, CultureInfo culture) =>
        Compared.StartsWith(Readable, Chars.Of(value), Compared.CultureOf(culture), ignoreCase);

    public bool EndsWith(char value) => length > 0 && this[length - 1] == value;
    public bool EndsWith(string value) => EndsWith(value, false, null);
    public bool EndsWith(string value, StringComparison comparisonType) => Readable.EndsWith(Chars.Of(value), comparisonType);
    public bool EndsWith(string value, bool ignoreCase, CultureInfo culture) =>
        Compared.EndsWith(Readable, Chars.Of(value), Compared.CultureOf(culture), ignoreCase);

    /// <summary>Null comes first.</summary>
    internal static int OrderWithNull(string a, string b) => (a is null ? 0 : 1) - (b is null ? 0 : 1);

    private static int Clipped(string text, int index, int length) => text is null ? length : Math.Min(length, text.length - index);
}
