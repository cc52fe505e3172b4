using System.Globalization;

namespace System;

public abstract class FormattableString : IFormattable
{
    public abstract string Format { get; }
    public abstract int ArgumentCount { get; }

    public static string Invariant(FormattableString formattable) => Present(formattable).ToString(CultureInfo.InvariantCulture);
    public static string CurrentCulture(FormattableString formattable) => Present(formattable).ToString(CultureInfo.CurrentCulture);

    public abstract object[] GetArguments();
    public abstract object GetArgument(int index);
    public abstract string ToString(IFormatProvider formatProvider);
    public override string ToString() => ToString(CultureInfo.CurrentCulture);
    string IFormattable.ToString(string ignored, IFormatProvider formatProvider) => ToString(formatProvider);

    private static FormattableString Present(FormattableString formattable) =>
        formattable ?? throw new ArgumentNullException(nameof(formattable));
}
