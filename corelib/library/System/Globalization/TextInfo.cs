using System.Runtime.Serialization;

namespace System.Globalization;

public sealed class TextInfo : ICloneable, IDeserializationCallback
{
    private readonly CultureData data;
    private string listSeparator;

    internal TextInfo(CultureData data, bool isReadOnly) => (this.data, IsReadOnly) = (data, isReadOnly);

    public string CultureName => data.SortName;
    public int LCID => data.Id;

    // ICU knows nothing of Windows' code pages. These are what .NET gives for a culture that Windows does not list.
    public int ANSICodePage => 1252;
    public int OEMCodePage => 437;
    public int MacCodePage => 10000;
    public int EBCDICCodePage => 37;

    public bool IsRightToLeft => !data.IsInvariant && Icu.Text("direction", data.FormatLocale) == "1";
    public bool IsReadOnly { get; }

    public string ListSeparator
    {
        get => listSeparator ??= data.IsInvariant ? "," : NumberData.ListSeparatorOf(data);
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
        return textInfo.IsReadOnly ? textInfo : new(textInfo.data, isReadOnly: true) { listSeparator = textInfo.listSeparator };
    }

    public object Clone() => new TextInfo(data, isReadOnly: false) { listSeparator = listSeparator };
    void IDeserializationCallback.OnDeserialization(object sender) => throw new PlatformNotSupportedException();
    public override bool Equals(object obj) => obj is TextInfo other && CultureName == other.CultureName;
    public override int GetHashCode() => CultureName.GetHashCode();
    public override string ToString() => "TextInfo - " + CultureName;

    public char ToLower(char c) => Casing.Change(c, upper: false, data);
    public char ToUpper(char c) => Casing.Change(c, upper: true, data);
    public string ToLower(string str) => (str ?? throw new ArgumentNullException(nameof(str))).InCase(upper: false, data);
    public string ToUpper(string str) => (str ?? throw new ArgumentNullException(nameof(str))).InCase(upper: true, data);

    /// <summary>A word runs from a letter to the next separator, and one that is all capitals stays so.</summary>
    public string ToTitleCase(string str)
    {
        string title = string.From(Chars.Of(str));
        Span<char> result = title.Writable;
        for (int start = 0, end; start < str.Length; start = end)
        {
            end = Next(start);
            if (!char.IsLetter(str, start)) continue;
            Casing.Change(result[start..end], result[start..end], upper: true, data);
            result[start] = TitleOfDigraph(result[start]);
            bool hasLower = char.IsLower(str, start);

            // In Dutch, "ij" is one letter.
            bool isDutch = CultureName.StartsWith("nl-", StringComparison.Ordinal);
            if (isDutch && result[start..] is ['I', 'j' or 'J', ..]) result[end++] = 'J';
            int rest = end;
            for (; end < str.Length && (str[end] == '\'' || ContinuesWord(char.GetUnicodeCategory(str, end))); end = Next(end))
            {
                hasLower |= char.IsLower(str, end);
                if (str[end] != '\'') continue;

                // What follows an apostrophe is never an acronym.
                if (!hasLower) rest = end;
                hasLower = true;
            }
            if (hasLower) Casing.Change(result[rest..end], result[rest..end], upper: false, data);
        }
        return title;

        int Next(int at) => at + (char.IsSurrogatePair(str, at) ? 2 : 1);
    }

    /// <summary>The data of a culture, or of the current one for null.</summary>
    internal static CultureData CasingOf(CultureInfo culture) => (culture ?? CultureInfo.ChosenCulture)?.TextInfo.data ?? CultureData.Invariant;

    private static char TitleOfDigraph(char upper) => upper is 'Ǆ' or 'Ǉ' or 'Ǌ' or 'Ǳ' ? (char)(upper + 1) : upper;

    private static bool ContinuesWord(UnicodeCategory category) => category
        is <= UnicodeCategory.OtherNumber or UnicodeCategory.Surrogate or UnicodeCategory.PrivateUse or UnicodeCategory.OtherNotAssigned;
}
