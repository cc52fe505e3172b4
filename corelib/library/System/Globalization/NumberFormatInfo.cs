namespace System.Globalization;

public enum DigitShapes
{
    Context,
    None,
    NativeNational,
}

public sealed class NumberFormatInfo : IFormatProvider, ICloneable
{
    private string[] nativeDigits;

    public static NumberFormatInfo InvariantInfo { get; } = new() { IsReadOnly = true };
    public static NumberFormatInfo CurrentInfo => CultureInfo.ChosenCulture?.NumberFormat ?? InvariantInfo;

    public bool IsReadOnly { get; private set; }

    public string NegativeSign { get; set => field = Accept(value); } = "-";
    public string PositiveSign { get; set => field = Accept(value); } = "+";
    public string NaNSymbol { get; set => field = Accept(value); } = "NaN";
    public string PositiveInfinitySymbol { get; set => field = Accept(value); } = "Infinity";
    public string NegativeInfinitySymbol { get; set => field = Accept(value); } = "-Infinity";
    public string CurrencySymbol { get; set => field = Accept(value); } = "¤";
    public string PercentSymbol { get; set => field = Accept(value); } = "%";
    public string PerMilleSymbol { get; set => field = Accept(value); } = "‰";

    public string NumberDecimalSeparator { get; set => field = AcceptPoint(value); } = ".";
    public string NumberGroupSeparator { get; set => field = AcceptSeparator(value); } = ",";
    public int[] NumberGroupSizes { get => field is null ? [3] : (int[])field.Clone(); set => field = AcceptSizes(value); }
    public int NumberDecimalDigits { get; set => field = Accept(value, 99); } = 2;
    public int NumberNegativePattern { get; set => field = Accept(value, 4); } = 1;

    public string CurrencyDecimalSeparator { get; set => field = AcceptPoint(value); } = ".";
    public string CurrencyGroupSeparator { get; set => field = AcceptSeparator(value); } = ",";
    public int[] CurrencyGroupSizes { get => field is null ? [3] : (int[])field.Clone(); set => field = AcceptSizes(value); }
    public int CurrencyDecimalDigits { get; set => field = Accept(value, 99); } = 2;
    public int CurrencyNegativePattern { get; set => field = Accept(value, 16); }
    public int CurrencyPositivePattern { get; set => field = Accept(value, 3); }

    public string PercentDecimalSeparator { get; set => field = AcceptPoint(value); } = ".";
    public string PercentGroupSeparator { get; set => field = AcceptSeparator(value); } = ",";
    public int[] PercentGroupSizes { get => field is null ? [3] : (int[])field.Clone(); set => field = AcceptSizes(value); }
    public int PercentDecimalDigits { get; set => field = Accept(value, 99); } = 2;
    public int PercentNegativePattern { get; set => field = Accept(value, 11); }
    public int PercentPositivePattern { get; set => field = Accept(value, 3); }

    // Programs may read these two, but formatting and parsing never do.
    public DigitShapes DigitSubstitution { get; set => field = AcceptShapes(value); } = DigitShapes.None;
    public string[] NativeDigits
    {
        get => nativeDigits is null ? ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"] : (string[])nativeDigits.Clone();
        set => nativeDigits = AcceptDigits(value);
    }

    public static NumberFormatInfo GetInstance(IFormatProvider formatProvider) => formatProvider switch
    {
        null => CurrentInfo,
        CultureInfo culture => culture.NumberFormat,
        _ => formatProvider.GetFormat(typeof(NumberFormatInfo)) as NumberFormatInfo ?? CurrentInfo,
    };

    public static NumberFormatInfo ReadOnly(NumberFormatInfo nfi) =>
        (nfi ?? throw new ArgumentNullException(nameof(nfi))).IsReadOnly ? nfi : nfi.Copy(readOnly: true);

    public object Clone() => Copy(readOnly: false);
    public object GetFormat(Type formatType) => formatType == typeof(NumberFormatInfo) ? this : null;

    /// <summary>ICU may know digits that we do not.</summary>
    internal void SetNativeDigits(string[] digits) => nativeDigits = digits;

    private NumberFormatInfo Copy(bool readOnly)
    {
        var copy = (NumberFormatInfo)MemberwiseClone();
        copy.IsReadOnly = readOnly;
        return copy;
    }

    private T Accept<T>(T value)
    {
        if (value is null) Fail.Null(nameof(value));
        if (IsReadOnly) Fail.InvalidOperation("Instance is read-only.");
        return value;
    }

    private string AcceptSeparator(string value) => Accept(IsReadOnly ? "" : value);

    private string AcceptPoint(string value)
    {
        ArgumentException.ThrowIfNullOrEmpty(AcceptSeparator(value), nameof(value));
        return value;
    }

    private int[] AcceptSizes(int[] value)
    {
        var sizes = (int[])Accept(value).Clone();
        for (int i = 0; i < sizes.Length; i++)
        {
            if (sizes[i] is >= 1 and <= 9 || (sizes[i] == 0 && i == sizes.Length - 1)) continue;
            Fail.Argument(
                "Every element in the value array should be between one and nine, except for the last element, which can be zero.",
                nameof(value));
        }
        return sizes;
    }

    private DigitShapes AcceptShapes(DigitShapes value) => Accept(value) is >= DigitShapes.Context and <= DigitShapes.NativeNational
        ? value
        : throw new ArgumentException("The value must be a member of the DigitShapes enumeration.", nameof(value));

    private string[] AcceptDigits(string[] value)
    {
        if (Accept(IsReadOnly ? [] : value).Length != 10) Fail.Argument("The array must contain exactly ten members.", nameof(value));
        for (int i = 0; i < value.Length; i++)
        {
            string digit = value[i] ?? throw new ArgumentNullException(nameof(value));
            bool isOneCharacter = digit.Length == 1 || (digit.Length == 2 && char.IsSurrogatePair(digit, 0));
            if (isOneCharacter && char.GetUnicodeCategory(digit, 0) == UnicodeCategory.PrivateUse) continue;
            if (!isOneCharacter || CharUnicodeInfo.GetDecimalDigitValue(digit, 0) != i)
                Fail.Argument("Each member of the array must be the digit that its index stands for.", nameof(value));
        }
        return value;
    }

    private int Accept(int value, int greatest) => (uint)value <= greatest
        ? Accept(value)
        : throw new ArgumentOutOfRangeException(nameof(value), value, $"Valid values are between 0 and {greatest}, inclusive.");
}
