using System.Globalization;
using static System.TimeSpan;

namespace System;

public readonly struct TimeOnly : IComparable, IComparable<TimeOnly>, IEquatable<TimeOnly>, ISpanFormattable, ISpanParsable<TimeOnly>,
    IUtf8SpanFormattable
{
    public TimeOnly(int hour, int minute) : this(hour, minute, 0, 0, 0) { }
    public TimeOnly(int hour, int minute, int second) : this(hour, minute, second, 0, 0) { }
    public TimeOnly(int hour, int minute, int second, int millisecond) : this(hour, minute, second, millisecond, 0) { }

    public TimeOnly(int hour, int minute, int second, int millisecond, int microsecond)
    {
        const string Thousandths = "Valid values are between 0 and 999, inclusive.";
        if ((uint)millisecond > 999) Fail.OutOfRange(nameof(millisecond), Thousandths);
        if ((uint)microsecond > 999) Fail.OutOfRange(nameof(microsecond), Thousandths);
        if ((uint)hour > 23 || (uint)minute > 59 || (uint)second > 59)
            Fail.OutOfRange(null, "Hour, Minute, and Second parameters describe an un-representable DateTime.");
        Ticks = ((hour * 60 + minute) * 60 + second) * TicksPerSecond + (millisecond * 1000 + microsecond) * TicksPerMicrosecond;
    }

    public TimeOnly(long ticks)
    {
        if ((ulong)ticks >= TicksPerDay) Fail.OutOfRange(nameof(ticks), "Ticks must be between 0 and and TimeOnly.MaxValue.Ticks.");
        Ticks = ticks;
    }

    public static TimeOnly MinValue => default;
    public static TimeOnly MaxValue => new(TicksPerDay - 1);

    public int Hour => ToTimeSpan().Hours;
    public int Minute => ToTimeSpan().Minutes;
    public int Second => ToTimeSpan().Seconds;
    public int Millisecond => ToTimeSpan().Milliseconds;
    public int Microsecond => ToTimeSpan().Microseconds;
    public int Nanosecond => ToTimeSpan().Nanoseconds;
    public long Ticks { get; }

    public static TimeOnly FromTimeSpan(TimeSpan timeSpan) => new(timeSpan.Ticks);
    public static TimeOnly FromDateTime(DateTime dateTime) => FromTimeSpan(dateTime.TimeOfDay);
    public TimeSpan ToTimeSpan() => new(Ticks);

    public TimeOnly Add(TimeSpan value) => Add(value, out _);
    public TimeOnly AddHours(double value) => AddHours(value, out _);
    public TimeOnly AddMinutes(double value) => AddMinutes(value, out _);
    public TimeOnly AddHours(double value, out int wrappedDays) => Add(new((long)(value * TicksPerHour)), out wrappedDays);
    public TimeOnly AddMinutes(double value, out int wrappedDays) => Add(new((long)(value * TicksPerMinute)), out wrappedDays);

    public TimeOnly Add(TimeSpan value, out int wrappedDays)
    {
        long ticks = Ticks + value.Ticks % TicksPerDay;
        int carry = ticks < 0 ? -1 : ticks >= TicksPerDay ? 1 : 0;
        wrappedDays = value.Days + carry;
        return new(ticks - carry * TicksPerDay);
    }

    public bool IsBetween(TimeOnly start, TimeOnly end) => this - start < end - start;
    public void Deconstruct(out int hour, out int minute) => (hour, minute) = (Hour, Minute);
    public void Deconstruct(out int hour, out int minute, out int second) => (hour, minute, second) = (Hour, Minute, Second);
    public void Deconstruct(out int hour, out int minute, out int second, out int millisecond) =>
        (hour, minute, second, millisecond) = (Hour, Minute, Second, Millisecond);
    public void Deconstruct(out int hour, out int minute, out int second, out int millisecond, out int microsecond) =>
        (hour, minute, second, millisecond, microsecond) = (Hour, Minute, Second, Millisecond, Microsecond);

    public static TimeSpan operator -(TimeOnly t1, TimeOnly t2) => new((t1.Ticks - t2.Ticks + TicksPerDay) % TicksPerDay);
    public static bool operator ==(TimeOnly left, TimeOnly right) => left.Ticks == right.Ticks;
    public static bool operator !=(TimeOnly left, TimeOnly right) => left.Ticks != right.Ticks;
    public static bool operator <(TimeOnly left, TimeOnly right) => left.Ticks < right.Ticks;
    public static bool operator <=(TimeOnly left, TimeOnly right) => left.Ticks <= right.Ticks;
    public static bool operator >(TimeOnly left, TimeOnly right) => left.Ticks > right.Ticks;
    public static bool operator >=(TimeOnly left, TimeOnly right) => left.Ticks >= right.Ticks;
    public int CompareTo(TimeOnly value) => Ticks.CompareTo(value.Ticks);
    public bool Equals(TimeOnly value) => this == value;
    public override bool Equals(object obj) => obj is TimeOnly other && Equals(other);
    public int CompareTo(object obj) => obj is TimeOnly other ? CompareTo(other) : Primitives.CompareToForeign(obj, "TimeOnly");
    public override int GetHashCode() => Ticks.GetHashCode();

    public string ToShortTimeString() => ToString("t");
    public string ToLongTimeString() => ToString("T");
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

    public static TimeOnly Parse(string s) => Parse(s, null, DateTimeStyles.None);
    public static TimeOnly Parse(string s, IFormatProvider provider) => Parse(s, provider, DateTimeStyles.None);
    public static TimeOnly Parse(string s, IFormatProvider provider, DateTimeStyles style) => Parse(Chars.Of(s), provider, style);
    public static TimeOnly Parse(ReadOnlySpan<char> s, IFormatProvider provider) => Parse(s, provider, DateTimeStyles.None);
    public static TimeOnly Parse(ReadOnlySpan<char> s, IFormatProvider provider = null, DateTimeStyles style = DateTimeStyles.None) =>
        From(DateReader.Read(s, provider, style));
    public static TimeOnly ParseExact(string s, string format, IFormatProvider provider, DateTimeStyles style) =>
        ParseExact(Chars.Of(s), Chars.Of(format), provider, style);
    public static TimeOnly ParseExact(
        ReadOnlySpan<char> s, ReadOnlySpan<char> format, IFormatProvider provider, DateTimeStyles style = DateTimeStyles.None) =>
        From(ExactDateReader.ReadPart(s, Pattern(format), DateTimeFormatInfo.ProviderFor(format, provider), style));
    public static TimeOnly ParseExact(string s, string[] formats, IFormatProvider provider, DateTimeStyles style) =>
        ParseExact(Chars.Of(s), formats, provider, style);
    public static TimeOnly ParseExact(
        ReadOnlySpan<char> s, string[] formats, IFormatProvider provider, DateTimeStyles style = DateTimeStyles.None) =>
        From(ReadAny(s, formats ?? throw new ArgumentException("No format was given.", nameof(formats)), provider, style));
    public static bool TryParse(string s, out TimeOnly result) => TryParse(s, null, DateTimeStyles.None, out result);
    public static bool TryParse(ReadOnlySpan<char> s, out TimeOnly result) => TryParse(s, null, DateTimeStyles.None, out result);
    public static bool TryParse(string s, IFormatProvider provider, out TimeOnly result) => TryParse(s.AsSpan(), provider, out result);
    public static bool TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out TimeOnly result) =>
        TryParse(s, provider, DateTimeStyles.None, out result);
    public static bool TryParse(string s, IFormatProvider provider, DateTimeStyles style, out TimeOnly result) =>
        TryParse(s.AsSpan(), provider, style, out result);
    public static bool TryParse(ReadOnlySpan<char> s, IFormatProvider provider, DateTimeStyles style, out TimeOnly result) =>
        TryFrom(DateReader.Read(s, provider, style), out result);
    public static bool TryParseExact(string s, string format, IFormatProvider provider, DateTimeStyles style, out TimeOnly result) =>
        TryParseExact(s.AsSpan(), format.AsSpan(), provider, style, out result);
    public static bool TryParseExact(
        ReadOnlySpan<char> s, ReadOnlySpan<char> format, IFormatProvider provider, DateTimeStyles style,
        out TimeOnly result) =>
        TryFrom(ExactDateReader.ReadPart(s, Pattern(format), DateTimeFormatInfo.ProviderFor(format, provider), style), out result);
    public static bool TryParseExact(string s, string[] formats, IFormatProvider provider, DateTimeStyles style, out TimeOnly result) =>
        TryParseExact(s.AsSpan(), formats, provider, style, out result);
    public static bool TryParseExact(
        ReadOnlySpan<char> s, string[] formats, IFormatProvider provider, DateTimeStyles style,
        out TimeOnly result) => TryFrom(ReadAny(s, formats, provider, style), out result);
    public static TimeOnly ParseExact(string s, string format) => ParseExact(s, format, null, DateTimeStyles.None);
    public static bool TryParseExact(string s, string format, out TimeOnly result) =>
        TryParseExact(s, format, null, DateTimeStyles.None, out result);
    public static TimeOnly ParseExact(string s, string[] formats) => ParseExact(s, formats, null, DateTimeStyles.None);
    public static bool TryParseExact(string s, string[] formats, out TimeOnly result) =>
        TryParseExact(s, formats, null, DateTimeStyles.None, out result);
    public static TimeOnly ParseExact(ReadOnlySpan<char> s, string[] formats) => ParseExact(s, formats, null, DateTimeStyles.None);
    public static bool TryParseExact(ReadOnlySpan<char> s, ReadOnlySpan<char> format, out TimeOnly result) =>
        TryParseExact(s, format, null, DateTimeStyles.None, out result);
    public static bool TryParseExact(ReadOnlySpan<char> s, string[] formats, out TimeOnly result) =>
        TryParseExact(s, formats, null, DateTimeStyles.None, out result);

    private static ReadOnlySpan<char> Pattern(ReadOnlySpan<char> format) => format switch
    {
        "o" or "O" => "HH':'mm':'ss.fffffff",
        "r" or "R" => "HH':'mm':'ss",
        _ => format,
    };

    private string Format(ReadOnlySpan<char> format, IFormatProvider provider) => format switch
    {
        ['o' or 'O'] => FixedDate.Format(this, isIso: true),
        ['r' or 'R'] => FixedDate.Format(this, isIso: false),
        _ => DateWriter.FormatPart(new DateTime(Ticks), format.IsEmpty ? "t" : format, provider, "tT", refused: "dMy/zk"),
    };

    private static DateFields ReadAny(ReadOnlySpan<char> s, string[] formats, IFormatProvider provider, DateTimeStyles style) =>
        ExactDateReader.ReadPart(s, formats, provider, style, format => Pattern(format).ToString(), fields => TryFrom(fields, out _));

    private static TimeOnly From(DateFields fields) => TryFrom(fields, out TimeOnly result) ? result : throw fields.Failure("TimeOnly");

    private static bool TryFrom(DateFields fields, out TimeOnly result)
    {
        bool made = fields.TryMakePart(hasOtherParts: fields.IsExact ? fields.HasMonthName : fields.HasDate, out DateTime clock);
        result = FromDateTime(clock);
        return made;
    }
}
