using System.Runtime.Serialization;

namespace System.Globalization;

public sealed class TextInfo : ICloneable, IDeserializationCallback
{
    private string listSeparator = ",";

    internal TextInfo(bool isReadOnly) => IsReadOnly = isReadOnly;

    public string CultureName => "";
    public int LCID => CultureInfo.InvariantId;
    public int ANSICodePage => 1252;
    public int OEMCodePage => 437;
    public int MacCodePage => 10000;
    public int EBCDICCodePage => 37;
    public bool IsRightToLeft => false;
    public bool IsReadOnly { get; }

    public string ListSeparator
    {
        get => listSeparator;
        set
        {
            ArgumentNullException.ThrowIfNull(value);
            if (IsReadOnly) Fail.InvalidOperation("Instance is read-only.");
            listSeparator = value;
        }
    }

    public static TextInfo ReadOnly(TextInfo textInfo)
    {
        ArgumentNullException.ThrowIfNull(textInfo);
        return textInfo.IsReadOnly ? textInfo : new(isReadOnly: true) { listSeparator = textInfo.listSeparator };
    }

    public object Clone() => new TextInfo(isReadOnly: false) { listSeparator = listSeparator };
    void IDeserializationCallback.OnDeserialization(object sender) => throw new PlatformNotSupportedException();
    public override bool Equals(object obj) => obj is TextInfo;
    public override int GetHashCode() => CultureName.GetHashCode();
    public override string ToString() => "TextInfo - " + CultureName;

    public char ToLower(char c) => char.ToLowerInvariant(c);
    public char ToUpper(char c) => char.ToUpperInvariant(c);
    public string ToLower(string str) => (str ?? throw new ArgumentNullException(nameof(str))).ToLowerInvariant();
    public string ToUpper(string str) => (str ?? throw new ArgumentNullException(nameof(str))).ToUpperInvariant();

    /// <summary>A word runs from a letter to the next separator, and one that is all capitals stays so.</summary>
    public string ToTitleCase(string str)
    {
        string title = string.From(Chars.Of(str));
        Span<char> result = title.Writable;
        for (int start = 0, end; start < str.Length; start = end)
        {
            end = Next(start);
            if (!char.IsLetter(str, start)) continue;
            Chars.ChangeCase(result[start..end], result[start..end], upper: true);
            result[start] = TitleOfDigraph(result[start]);
            bool hasLower = char.IsLower(str, start);
            int rest = end;
            for (; end < str.Length && (str[end] == '\'' || ContinuesWord(char.GetUnicodeCategory(str, end))); end = Next(end))
            {
                hasLower |= char.IsLower(str, end);
                if (str[end] != '\'') continue;

                // What follows an apostrophe is never an acronym.
                if (!hasLower) rest = end;
                hasLower = true;
            }
            if (hasLower) Chars.ChangeCase(result[rest..end], result[rest..end], upper: false);
        }
        return title;

        int Next(int at) => at + (char.IsSurrogatePair(str, at) ? 2 : 1);
    }

    private static char TitleOfDigraph(char upper) => upper is 'Ǆ' or 'Ǉ' or 'Ǌ' or 'Ǳ' ? (char)(upper + 1) : upper;

    private static bool ContinuesWord(UnicodeCategory category) => category
        is <= UnicodeCategory.OtherNumber or UnicodeCategory.Surrogate or UnicodeCategory.PrivateUse or UnicodeCategory.OtherNotAssigned;
}
