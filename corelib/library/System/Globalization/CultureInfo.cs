namespace System.Globalization;

/// <summary>The invariant culture and changed copies of it. Named cultures are refused.</summary>
public partial class CultureInfo : IFormatProvider, ICloneable
{
    private const int InvariantId = 0x7F;

    private static CultureInfo invariant, current, currentForUI;

    private NumberFormatInfo numberFormat;

    public CultureInfo(string name)
    {
        ArgumentNullException.ThrowIfNull(name);
        if (name.Length > 0) throw Unsupported(name);
    }

    public CultureInfo(int culture)
    {
        if (culture != InvariantId) throw Unsupported(culture.ToString());
    }

    public CultureInfo(string name, bool useUserOverride) : this(name) { }

    public static CultureInfo InvariantCulture => invariant ??= new CultureInfo("") { IsReadOnly = true };
    public static CultureInfo InstalledUICulture => InvariantCulture;
    public static CultureInfo DefaultThreadCurrentCulture { get; set; }
    public static CultureInfo DefaultThreadCurrentUICulture { get; set; }

    public static CultureInfo CurrentCulture
    {
        get => ChosenCulture ?? InvariantCulture;
        set => current = value ?? throw new ArgumentNullException(nameof(value));
    }

    public static CultureInfo CurrentUICulture
    {
        get => currentForUI ?? DefaultThreadCurrentUICulture ?? InvariantCulture;
        set => currentForUI = value ?? throw new ArgumentNullException(nameof(value));
    }

    /// <summary>The current culture if the program has set one, else null.</summary>
    internal static CultureInfo ChosenCulture => current ?? DefaultThreadCurrentCulture;

    public bool IsReadOnly { get; private set; }
    public virtual string Name => "";
    public virtual string EnglishName => "Invariant Language (Invariant Country)";
    public virtual string DisplayName => EnglishName;
    public virtual string NativeName => EnglishName;
    public virtual string TwoLetterISOLanguageName => "iv";
    public virtual string ThreeLetterISOLanguageName => "ivl";
    public virtual int LCID => InvariantId;
    public virtual bool IsNeutralCulture => false;
    public virtual CultureInfo Parent => InvariantCulture;
    public virtual TextInfo TextInfo => TextInfo.Invariant;
    public virtual CompareInfo CompareInfo => CompareInfo.Invariant;

    public virtual NumberFormatInfo NumberFormat
    {
        get => numberFormat ??= IsReadOnly ? NumberFormatInfo.InvariantInfo : new NumberFormatInfo();
        set
        {
            ArgumentNullException.ThrowIfNull(value);
            if (IsReadOnly) Fail.InvalidOperation("Instance is read-only.");
            numberFormat = value;
        }
    }

    public static CultureInfo GetCultureInfo(string name) => ReadOnly(new CultureInfo(name));
    public static CultureInfo GetCultureInfo(int culture) => ReadOnly(new CultureInfo(culture));
    public static CultureInfo CreateSpecificCulture(string name) => new(name);

    public static CultureInfo ReadOnly(CultureInfo ci)
    {
        if (ci.IsReadOnly) return ci;
        var copy = (CultureInfo)ci.Clone();
        copy.numberFormat = NumberFormatInfo.ReadOnly(ci.NumberFormat);
        copy.IsReadOnly = true;
        return copy;
    }

    public virtual object Clone()
    {
        var copy = (CultureInfo)MemberwiseClone();
        copy.IsReadOnly = false;
        copy.numberFormat = (NumberFormatInfo)numberFormat?.Clone();
        copy.UnshareDateFormat();
        return copy;
    }

    public virtual object GetFormat(Type formatType)
    {
        object format = formatType == typeof(NumberFormatInfo) ? NumberFormat : null;
        FindDateFormat(formatType, ref format);
        return format;
    }

    public override bool Equals(object value) => value is CultureInfo other && Name == other.Name;
    public override int GetHashCode() => Name.GetHashCode();
    public override string ToString() => Name;

    /// <summary>Sets the format if the type asked for is the one for dates.</summary>
    partial void FindDateFormat(Type formatType, ref object format);

    /// <summary>Gives a fresh clone its own writable date format.</summary>
    partial void UnshareDateFormat();

    private static NotSupportedException Unsupported(string name) =>
        new($"The culture '{name}' is not supported: only the invariant culture is available.");
}
