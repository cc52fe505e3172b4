using System.Globalization;
using System.Text;

namespace System;

// Strings made from one other string.
public sealed partial class String
{
    public string Substring(int startIndex) => Substring(startIndex, length - startIndex);

    public string Substring(int startIndex, int length)
    {
        if ((ulong)(uint)startIndex + (uint)length > (uint)Length) RejectRange(startIndex, length);
        return length == Length ? this : Copy(ref Unsafe.Add(ref firstChar, startIndex), length);
    }

    public string Insert(int startIndex, string value)
    {
        ArgumentNullException.ThrowIfNull(value);
        ArgumentOutOfRangeException.ThrowIfGreaterThan((uint)startIndex, (uint)length, nameof(startIndex));
        return Concat(Readable[..startIndex], value, Readable[startIndex..]);
    }

    public string Remove(int startIndex)
    {
        if (startIndex < 0) Fail.OutOfRange(nameof(startIndex), "StartIndex cannot be less than zero.");
        if (startIndex > length) RejectRange(startIndex, 0);
        return Substring(0, startIndex);
    }

    public string Remove(int startIndex, int count)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(startIndex);
        ArgumentOutOfRangeException.ThrowIfNegative(count);
        ArgumentOutOfRangeException.ThrowIfGreaterThan(count, length - startIndex);
        return Concat(Readable[..startIndex], Readable[(startIndex + count)..]);
    }

    public string PadLeft(int totalWidth) => PadLeft(totalWidth, ' ');
    public string PadLeft(int totalWidth, char paddingChar) => Padding(totalWidth, paddingChar) + this;
    public string PadRight(int totalWidth) => PadRight(totalWidth, ' ');
    public string PadRight(int totalWidth, char paddingChar) => this + Padding(totalWidth, paddingChar);

    public string Trim() => Part(Readable.Trim());
    public string Trim(char trimChar) => Part(Readable.Trim(trimChar));
    public string Trim(params char[] trimChars) => Part(Readable.Trim(trimChars));
    public string TrimStart() => Part(Readable.TrimStart());
    public string TrimStart(char trimChar) => Part(Readable.TrimStart(trimChar));
    public string TrimStart(params char[] trimChars) => Part(Readable.TrimStart(trimChars));
    public string TrimEnd() => Part(Readable.TrimEnd());
    public string TrimEnd(char trimChar) => Part(Readable.TrimEnd(trimChar));
    public string TrimEnd(params char[] trimChars) => Part(Readable.TrimEnd(trimChars));

    public string ToUpper() => ToUpper(null);
    public string ToUpper(CultureInfo culture) => Icu.IsWanted ? InCase(upper: true, TextInfo.CasingOf(culture)) : InCase(upper: true);
    public string ToUpperInvariant() => InCase(upper: true);
    public string ToLower() => ToLower(null);
    public string ToLower(CultureInfo culture) => Icu.IsWanted ? InCase(upper: false, TextInfo.CasingOf(culture)) : InCase(upper: false);
    public string ToLowerInvariant() => InCase(upper: false);

    public string Normalize() => Normalize(NormalizationForm.FormC);
    public string Normalize(NormalizationForm normalizationForm) => Normalization.Of(this, normalizationForm);
    public bool IsNormalized() => Normalize() == this;
    public bool IsNormalized(NormalizationForm normalizationForm) => Normalize(normalizationForm) == this;

    public string Replace(char oldChar, char newChar)
    {
        if (!Contains(oldChar)) return this;
        string replaced = From(Readable);
        replaced.Writable.Replace(oldChar, newChar);
        return replaced;
    }

    public string Replace(string oldValue, string newValue) => Replace(oldValue, newValue, null, ignoreCase: false);
    public string Replace(string oldValue, string newValue, StringComparison comparisonType) =>
        Replace(oldValue, newValue, ignoreCase: Chars.IgnoresCase(comparisonType), culture: Compared.CultureOf(comparisonType));
    public string Replace(string oldValue, string newValue, bool ignoreCase, CultureInfo culture) =>
        Replace(oldValue, newValue, Compared.CultureOf(culture), ignoreCase);

    public string ReplaceLineEndings() => ReplaceLineEndings("\n");

    public string ReplaceLineEndings(string replacementText)
    {
        ArgumentNullException.ThrowIfNull(replacementText);
        StringBuilder replaced = StringBuilder.Rent();
        string separator = null;
        foreach (ReadOnlySpan<char> line in Readable.EnumerateLines())
        {
            replaced.Append(separator).Append(line);
            separator = replacementText;
        }
        return replaced.Release();
    }

    /// <summary>A string for a slice of this one, which is this one if the slice is all of it.</summary>
    private string Part(ReadOnlySpan<char> slice) => slice.Length == length ? this : From(slice);

    private string Padding(int totalWidth, char paddingChar)
    {
        if (totalWidth > length) return Construct(paddingChar, totalWidth - length);
        if (totalWidth < 0) ArgumentOutOfRangeException.ThrowIfNegative(totalWidth);
        return null;
    }

    /// <summary>With no culture, the search is ordinal.</summary>
    private string Replace(string oldValue, string newValue, CompareInfo culture, bool ignoreCase)
    {
        ArgumentException.ThrowIfNullOrEmpty(oldValue);
        ReadOnlySpan<char> rest = Readable;
        StringBuilder replaced = null;
        while (true)
        {
            int matched = oldValue.length;
            int found = culture is null ? Chars.IndexOf(rest, oldValue, ignoreCase)
                : culture.Find(rest, oldValue, Compared.Options(ignoreCase), isBackward: false, out matched);

            // What a culture ignores matches everywhere, and is replaced nowhere.
            if (found < 0 || matched == 0) return replaced is null ? this : replaced.Append(rest).Release();
            (replaced ??= StringBuilder.Rent()).Append(rest[..found]).Append(newValue);
            rest = rest[(found + matched)..];
        }
    }

    internal string InCase(bool upper, CultureData culture)
    {
        string changed = Natives.NewString(length);
        Casing.Change(Readable, changed.Writable, upper, culture);
        return changed == this ? this : changed;
    }

    private string InCase(bool upper)
    {
        string changed = Natives.NewString(length);
        Chars.ChangeCase(Readable, changed.Writable, upper);
        return changed == this ? this : changed;
    }

    private void RejectRange(int startIndex, int length)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(startIndex);
        if (startIndex > Length) Fail.OutOfRange(nameof(startIndex), "startIndex cannot be larger than length of string.");
        ArgumentOutOfRangeException.ThrowIfNegative(length);
        Fail.OutOfRange(nameof(length), "Index and length must refer to a location within the string.");
    }
}
