namespace System.Globalization;

public sealed class NumberFormatInfo : IFormatProvider, ICloneable
{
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

    public string NumberDecimalSeparator { get; set => field = Accept(value); } = ".";
    public string NumberGroupSeparator { get; set => field = Accept(value); } = ",";
    public int[] NumberGroupSizes { get => field is null ? [3] : (int[])field.Clone(); set => field = (int[])Accept(value).Clone(); }
    public int NumberDecimalDigits { get; set => field = Accept(value, 99); } = 2;
    public int NumberNegativePattern { get; set => field = Accept(value, 4); } = 1;

    public string CurrencyDecimalSeparator { get; set => field = Accept(value); } = ".";
    public string CurrencyGroupSeparator { get; set => field = Accept(value); } = ",";
    public int[] CurrencyGroupSizes { get => field is null ? [3] : (int[])field.Clone(); set => field = (int[])Accept(value).Clone(); }
    public int CurrencyDecimalDigits { get; set => field = Accept(value, 99); } = 2;
    public int CurrencyNegativePattern { get; set => field = Accept(value, 16); }
    public int CurrencyPositivePattern { get; set => field = Accept(value, 3); }

    public string PercentDecimalSeparator { get; set => field = Accept(value); } = ".";
    public string PercentGroupSeparator { get; set => field = Accept(value); } = ",";
    public int[] PercentGroupSizes { get => field is null ? [3] : (int[])field.Clone(); set => field = (int[])Accept(value).Clone(); }
    public int PercentDecimalDigits { get; set => field = Accept(value, 99); } = 2;
    public int PercentNegativePattern { get; set => field = Accept(value, 11); }
    public int PercentPositivePattern { get; set => field = Accept(value, 3); }

    public static NumberFormatInfo GetInstance(IFormatProvider formatProvider) => formatProvider switch
    {
        null => CurrentInfo,
        CultureInfo culture => culture.NumberFormat,
        _ => formatProvider.GetFormat(typeof(NumberFormatInfo)) as NumberFormatInfo ?? CurrentInfo,
    };

    public static NumberFormatInfo ReadOnly(NumberFormatInfo nfi) => nfi.IsReadOnly ? nfi : nfi.Copy(readOnly: true);

    public object Clone() => Copy(readOnly: false);
    public object GetFormat(Type formatType) => formatType == typeof(NumberFormatInfo) ? this : null;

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

    private int Accept(int value, int greatest) => (uint)value <= greatest
        ? Accept(value)
        : throw new ArgumentOutOfRangeException(nameof(value), value, $"Valid values are between 0 and {greatest}, inclusive.");
}
