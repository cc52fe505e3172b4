using System.Globalization;

namespace System;

public readonly struct DateOnly : IComparable, IComparable<DateOnly>, IEquatable<DateOnly>, ISpanFormattable, ISpanParsable<DateOnly>,
    IUtf8SpanFormattable
{
    public DateOnly(int year, int month, int day)
    {
        if (!Gregorian.IsDate(year, month, day))
            Fail.OutOfRange(null, "Year, Month, and Day parameters describe an un-representable DateTime.");
        DayNumber = Gregorian.DayNumber(year, month, day);
    }

    public DateOnly(int year, int month, int day, Calendar calendar) => this = FromDateTime(new DateTime(year, month, day, calendar));

    private DateOnly(int dayNumber) => DayNumber = dayNumber;

    public static DateOnly MinValue => default;
    public static DateOnly MaxValue => new(Gregorian.LastDay);

    public int Year => Gregorian.Split(DayNumber).Year;
    public int Month => Gregorian.Split(DayNumber).Month;
    public int Day => Gregorian.Split(DayNumber).Day;
    public DayOfWeek DayOfWeek => (DayOfWeek)((DayNumber + 1) % 7);
    public int DayOfYear => DayNumber - Gregorian.DayNumber(Year, 1, 1) + 1;
    public int DayNumber { get; }

    public static DateOnly FromDateTime(DateTime dateTime) => new((int)((ulong)dateTime.Ticks / TimeSpan.TicksPerDay));
    public static DateOnly FromDayNumber(int dayNumber) => (uint)dayNumber <= Gregorian.LastDay ? new(dayNumber)
        : throw new ArgumentOutOfRangeException(
            nameof(dayNumber), dayNumber, "Day number must be between 0 and DateOnly.MaxValue.DayNumber.");

    public DateOnly AddDays(int value) => (uint)(DayNumber + value) <= Gregorian.LastDay ? new(DayNumber + value)
        : throw new ArgumentOutOfRangeException(nameof(value), "Value to add was out of range.");
    public DateOnly AddMonths(int value) => FromDateTime(ToDateTime(default).AddMonths(value));
    public DateOnly AddYears(int value) => FromDateTime(ToDateTime(default).AddYears(value));
    public DateTime ToDateTime(TimeOnly time) => new(this, time);
    public DateTime ToDateTime(TimeOnly time, DateTimeKind kind) => new(this, time, kind);
    public void Deconstruct(out int year, out int month, out int day) => (year, month, day) = Gregorian.Split(DayNumber);

    public static bool operator ==(DateOnly left, DateOnly right) => left.DayNumber == right.DayNumber;
    public static bool operator !=(DateOnly left, DateOnly right) => left.DayNumber != right.DayNumber;
    public static bool operator <(DateOnly left, DateOnly right) => left.DayNumber < right.DayNumber;
    public static bool operator <=(DateOnly left, DateOnly right) => left.DayNumber <= right.DayNumber;
    public static bool operator >(DateOnly left, DateOnly right) => left.DayNumber > right.DayNumber;
    public static bool operator >=(DateOnly left, DateOnly right) => left.DayNumber >= right.DayNumber;
    public int CompareTo(DateOnly value) => DayNumber.CompareTo(value.DayNumber);
    public bool Equals(DateOnly value) => this == value;
    public override bool Equals(object obj) => obj is DateOnly other && Equals(other);
    public int CompareTo(object obj) => obj is DateOnly other ? CompareTo(other) : Primitives.CompareToForeign(obj, "DateOnly");
    public override int GetHashCode() => DayNumber;

    public string ToShortDateString() => ToString("d");
    public string ToLongDateString() => ToString("D");
    public override string ToString() => ToString(null, null);
    public string ToString(string format) => ToString(format, null);
    public string ToString(IFormatProvider provider) => ToString(null, provider);
    public string ToString(string format, IFormatProvider provider) => Format(format, provider);
    public bool TryFormat(
        Span<char> destination, out int charsWritten, ReadOnlySpan<char> format = default, IFormatProvider provider = null) =>
        Chars.TryCopy(Format(format, provider), destination, out charsWritten);
    public bool TryFormat(
        Span<byte> utf8Destination, out int bytesWritten, ReadOnlySpan<char> format = default, IFormatProvider provider = null) =>
        Utf8Text.TryFormat(this, utf8Destination, out bytesWritten, format, provider);

    public static DateOnly Parse(string s) => Parse(s, null, DateTimeStyles.None);
    public static DateOnly Parse(string s, IFormatProvider provider) => Parse(s, provider, DateTimeStyles.None);
    public static DateOnly Parse(string s, IFormatProvider provider, DateTimeStyles style) => Parse(Chars.Of(s), provider, style);
    public static DateOnly Parse(ReadOnlySpan<char> s, IFormatProvider provider) => Parse(s, provider, DateTimeStyles.None);
    public static DateOnly Parse(ReadOnlySpan<char> s, IFormatProvider provider = null, DateTimeStyles style = DateTimeStyles.None) =>
        From(DateReader.Read(s, provider, style));
    public static DateOnly ParseExact(string s, string format, IFormatProvider provider, DateTimeStyles style) =>
        ParseExact(Chars.Of(s), Chars.Of(format), provider, style);
    public static DateOnly ParseExact(
        ReadOnlySpan<char> s, ReadOnlySpan<char> format, IFormatProvider provider, DateTimeStyles style = DateTimeStyles.None) =>
        From(ExactDateReader.ReadPart(s, Pattern(format), DateTimeFormatInfo.ProviderFor(format, provider), style));
    public static DateOnly ParseExact(string s, string[] formats, IFormatProvider provider, DateTimeStyles style) =>
        ParseExact(Chars.Of(s), formats, provider, style);
    public static DateOnly ParseExact(
        ReadOnlySpan<char> s, string[] formats, IFormatProvider provider, DateTimeStyles style = DateTimeStyles.None) =>
        From(ReadAny(s, formats ?? throw new ArgumentException("No format was given.", nameof(formats)), provider, style));
    public static bool TryParse(string s, out DateOnly result) => TryParse(s, null, DateTimeStyles.None, out result);
    public static bool TryParse(ReadOnlySpan<char> s, out DateOnly result) => TryParse(s, null, DateTimeStyles.None, out result);
    public static bool TryParse(string s, IFormatProvider provider, out DateOnly result) => TryParse(s.AsSpan(), provider, out result);
    public static bool TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out DateOnly result) =>
        TryParse(s, provider, DateTimeStyles.None, out result);
    public static bool TryParse(string s, IFormatProvider provider, DateTimeStyles style, out DateOnly result) =>
        TryParse(s.AsSpan(), provider, style, out result);
    public static bool TryParse(ReadOnlySpan<char> s, IFormatProvider provider, DateTimeStyles style, out DateOnly result) =>
        TryFrom(DateReader.Read(s, provider, style), out result);
    public static bool TryParseExact(string s, string format, IFormatProvider provider, DateTimeStyles style, out DateOnly result) =>
        TryParseExact(s.AsSpan(), format.AsSpan(), provider, style, out result);
    public static bool TryParseExact(
        ReadOnlySpan<char> s, ReadOnlySpan<char> format, IFormatProvider provider, DateTimeStyles style,
        out DateOnly result) =>
        TryFrom(ExactDateReader.ReadPart(s, Pattern(format), DateTimeFormatInfo.ProviderFor(format, provider), style), out result);
    public static bool TryParseExact(string s, string[] formats, IFormatProvider provider, DateTimeStyles style, out DateOnly result) =>
        TryParseExact(s.AsSpan(), formats, provider, style, out result);
    public static bool TryParseExact(
        ReadOnlySpan<char> s, string[] formats, IFormatProvider provider, DateTimeStyles style,
        out DateOnly result) => TryFrom(ReadAny(s, formats, provider, style), out result);
    public static DateOnly ParseExact(string s, string format) => ParseExact(s, format, null, DateTimeStyles.None);
    public static bool TryParseExact(string s, string format, out DateOnly result) =>
        TryParseExact(s, format, null, DateTimeStyles.None, out result);
    public static DateOnly ParseExact(string s, string[] formats) => ParseExact(s, formats, null, DateTimeStyles.None);
    public static bool TryParseExact(string s, string[] formats, out DateOnly result) =>
        TryParseExact(s, formats, null, DateTimeStyles.None, out result);
    public static DateOnly ParseExact(ReadOnlySpan<char> s, string[] formats) => ParseExact(s, formats, null, DateTimeStyles.None);
    public static bool TryParseExact(ReadOnlySpan<char> s, ReadOnlySpan<char> format, out DateOnly result) =>
        TryParseExact(s, format, null, DateTimeStyles.None, out result);
    public static bool TryParseExact(ReadOnlySpan<char> s, string[] formats, out DateOnly result) =>
        TryParseExact(s, formats, null, DateTimeStyles.None, out result);

    private static ReadOnlySpan<char> Pattern(ReadOnlySpan<char> format) => format switch
    {
        "o" or "O" => "yyyy-MM-dd",
        "r" or "R" => "ddd, dd MMM yyyy",
        _ => format,
    };

    private string Format(ReadOnlySpan<char> format, IFormatProvider provider) => format switch
    {
        ['o' or 'O'] => FixedDate.Format(this, isIso: true),
        ['r' or 'R'] => FixedDate.Format(this, isIso: false),
        _ => DateWriter.FormatPart(ToDateTime(default), format.IsEmpty ? "d" : format, provider, "dDmMyY", refused: ":tfFhHmszK"),
    };

    private static DateFields ReadAny(ReadOnlySpan<char> s, string[] formats, IFormatProvider provider, DateTimeStyles style) =>
        ExactDateReader.ReadPart(s, formats, provider, style, format => Pattern(format).ToString(), fields => TryFrom(fields, out _));

    private static DateOnly From(DateFields fields) => TryFrom(fields, out DateOnly result) ? result : throw fields.Failure("DateOnly");

    private static bool TryFrom(DateFields fields, out DateOnly result)
    {
        bool made = fields.TryMakePart(hasOtherParts: fields.HasTime && !fields.IsExact, out DateTime clock);
        result = FromDateTime(clock);
        return made;
    }
}
