using System.Globalization;

namespace System;

[Serializable]
public readonly struct TimeSpan : IComparable, IComparable<TimeSpan>, IEquatable<TimeSpan>, ISpanFormattable, ISpanParsable<TimeSpan>,
    IUtf8SpanFormattable
{
    public const long NanosecondsPerTick = 100;
    public const long TicksPerMicrosecond = 10;
    public const long TicksPerMillisecond = 10_000;
    public const long TicksPerSecond = 10_000_000;
    public const long TicksPerMinute = 60 * TicksPerSecond;
    public const long TicksPerHour = 60 * TicksPerMinute;
    public const long TicksPerDay = 24 * TicksPerHour;
    public const long MicrosecondsPerMillisecond = 1000;
    public const long MicrosecondsPerSecond = TicksPerSecond / TicksPerMicrosecond;
    public const long MicrosecondsPerMinute = TicksPerMinute / TicksPerMicrosecond;
    public const long MicrosecondsPerHour = TicksPerHour / TicksPerMicrosecond;
    public const long MicrosecondsPerDay = TicksPerDay / TicksPerMicrosecond;
    public const long MillisecondsPerSecond = 1000;
    public const long MillisecondsPerMinute = TicksPerMinute / TicksPerMillisecond;
    public const long MillisecondsPerHour = TicksPerHour / TicksPerMillisecond;
    public const long MillisecondsPerDay = TicksPerDay / TicksPerMillisecond;
    public const long SecondsPerMinute = 60;
    public const long SecondsPerHour = 3600;
    public const long SecondsPerDay = 86400;
    public const long MinutesPerHour = 60;
    public const long MinutesPerDay = 1440;
    public const int HoursPerDay = 24;

    private const string TooLong = "TimeSpan overflowed because the duration is too long.";
    private const long MostMilliseconds = long.MaxValue / TicksPerMillisecond;

    public static readonly TimeSpan Zero;
    public static readonly TimeSpan MinValue = new(long.MinValue);
    public static readonly TimeSpan MaxValue = new(long.MaxValue);

    private readonly long ticks;

    public TimeSpan(long ticks) => this.ticks = ticks;
    public TimeSpan(int hours, int minutes, int seconds) : this(0, hours, minutes, seconds, 0, 0) { }
    public TimeSpan(int days, int hours, int minutes, int seconds) : this(days, hours, minutes, seconds, 0, 0) { }
    public TimeSpan(int days, int hours, int minutes, int seconds, int milliseconds)
        : this(days, hours, minutes, seconds, milliseconds, 0) { }
    public TimeSpan(int days, int hours, int minutes, int seconds, int milliseconds, int microseconds) =>
        this = FromDays(days, hours, minutes, seconds, milliseconds, microseconds);

    public long Ticks => ticks;
    public int Days => (int)(ticks / TicksPerDay);
    public int Hours => (int)(ticks / TicksPerHour % 24);
    public int Milliseconds => (int)(ticks / TicksPerMillisecond % 1000);
    public int Microseconds => (int)(ticks / TicksPerMicrosecond % 1000);
    public int Nanoseconds => (int)(ticks % TicksPerMicrosecond * NanosecondsPerTick);
    public int Minutes => (int)(ticks / TicksPerMinute % 60);
    public int Seconds => (int)(ticks / TicksPerSecond % 60);
    public double TotalDays => (double)ticks / TicksPerDay;
    public double TotalHours => (double)ticks / TicksPerHour;
    public double TotalMilliseconds => Math.Clamp((double)ticks / TicksPerMillisecond, -MostMilliseconds, MostMilliseconds);
    public double TotalMicroseconds => (double)ticks / TicksPerMicrosecond;
    public double TotalNanoseconds => (double)ticks * NanosecondsPerTick;
    public double TotalMinutes => (double)ticks / TicksPerMinute;
    public double TotalSeconds => (double)ticks / TicksPerSecond;

    public static TimeSpan FromTicks(long value) => new(value);
    public static TimeSpan FromDays(double value) => FromReal(value * TicksPerDay);
    public static TimeSpan FromHours(double value) => FromReal(value * TicksPerHour);
    public static TimeSpan FromMinutes(double value) => FromReal(value * TicksPerMinute);
    public static TimeSpan FromSeconds(double value) => FromReal(value * TicksPerSecond);
    public static TimeSpan FromMilliseconds(double value) => FromReal(value * TicksPerMillisecond);
    public static TimeSpan FromMicroseconds(double value) => FromReal(value * TicksPerMicrosecond);

    public static TimeSpan FromDays(int days) => FromUnits(days, TicksPerDay);
    public static TimeSpan FromHours(int hours) => FromUnits(hours, TicksPerHour);
    public static TimeSpan FromMinutes(long minutes) => FromUnits(minutes, TicksPerMinute);
    public static TimeSpan FromSeconds(long seconds) => FromUnits(seconds, TicksPerSecond);
    public static TimeSpan FromMilliseconds(long milliseconds) => FromUnits(milliseconds, TicksPerMillisecond);
    public static TimeSpan FromMicroseconds(long microseconds) => FromUnits(microseconds, TicksPerMicrosecond);

    public static TimeSpan FromDays(
        int days, int hours = 0, long minutes = 0, long seconds = 0, long milliseconds = 0, long microseconds = 0)
    {
        // A rough sum shows whether the exact one, which may wrap on the way, ends up in range.
        double rough = (((days * 24.0 + hours) * 60 + minutes) * 60 + seconds) * 1e6 + milliseconds * 1e3 + microseconds;
        long exact = (((days * 24L + hours) * 60 + minutes) * 60 + seconds) * 1_000_000 + milliseconds * 1000 + microseconds;
        return FromUnits(Math.Abs(rough) < 1e18 ? exact : long.MaxValue, TicksPerMicrosecond);
    }

    public static TimeSpan FromHours(int hours, long minutes = 0, long seconds = 0, long milliseconds = 0, long microseconds = 0) =>
        FromDays(0, hours, minutes, seconds, milliseconds, microseconds);
    public static TimeSpan FromMinutes(long minutes, long seconds = 0, long milliseconds = 0, long microseconds = 0) =>
        FromDays(0, 0, minutes, seconds, milliseconds, microseconds);
    public static TimeSpan FromSeconds(long seconds, long milliseconds = 0, long microseconds = 0) =>
        FromDays(0, 0, 0, seconds, milliseconds, microseconds);
    public static TimeSpan FromMilliseconds(long milliseconds, long microseconds) => FromDays(0, 0, 0, 0, milliseconds, microseconds);

    public static TimeSpan operator +(TimeSpan t) => t;
    public static TimeSpan operator -(TimeSpan t) => t.ticks != long.MinValue ? new(-t.ticks) : throw Math.NoOpposite();

    public static TimeSpan operator +(TimeSpan t1, TimeSpan t2)
    {
        long sum = t1.ticks + t2.ticks;
        return ((t1.ticks ^ sum) & (t2.ticks ^ sum)) >= 0 ? new(sum) : throw new OverflowException(TooLong);
    }

    public static TimeSpan operator -(TimeSpan t1, TimeSpan t2)
    {
        long difference = t1.ticks - t2.ticks;
        return ((t1.ticks ^ t2.ticks) & (t1.ticks ^ difference)) >= 0 ? new(difference) : throw new OverflowException(TooLong);
    }

    public static TimeSpan operator *(TimeSpan timeSpan, double factor) =>
        FromTickCount(Math.Round(timeSpan.ticks * Number(factor, nameof(factor))));
    public static TimeSpan operator *(double factor, TimeSpan timeSpan) => timeSpan * factor;
    public static TimeSpan operator /(TimeSpan timeSpan, double divisor) =>
        FromTickCount(Math.Round(timeSpan.ticks / Number(divisor, nameof(divisor))));
    public static double operator /(TimeSpan t1, TimeSpan t2) => t1.ticks / (double)t2.ticks;
    public static bool operator ==(TimeSpan t1, TimeSpan t2) => t1.ticks == t2.ticks;
    public static bool operator !=(TimeSpan t1, TimeSpan t2) => t1.ticks != t2.ticks;
    public static bool operator <(TimeSpan t1, TimeSpan t2) => t1.ticks < t2.ticks;
    public static bool operator <=(TimeSpan t1, TimeSpan t2) => t1.ticks <= t2.ticks;
    public static bool operator >(TimeSpan t1, TimeSpan t2) => t1.ticks > t2.ticks;
    public static bool operator >=(TimeSpan t1, TimeSpan t2) => t1.ticks >= t2.ticks;

    public TimeSpan Add(TimeSpan ts) => this + ts;
    public TimeSpan Subtract(TimeSpan ts) => this - ts;
    public TimeSpan Multiply(double factor) => this * factor;
    public TimeSpan Divide(double divisor) => this / divisor;
    public double Divide(TimeSpan ts) => this / ts;
    public TimeSpan Negate() => -this;
    public TimeSpan Duration() => ticks != long.MinValue ? new(Math.Abs(ticks)) : throw new OverflowException(
        "The duration cannot be returned for TimeSpan.MinValue because the absolute value of TimeSpan.MinValue exceeds the value of "
        + "TimeSpan.MaxValue.");

    public static int Compare(TimeSpan t1, TimeSpan t2) => t1.ticks.CompareTo(t2.ticks);
    public static bool Equals(TimeSpan t1, TimeSpan t2) => t1 == t2;
    public int CompareTo(TimeSpan value) => ticks.CompareTo(value.ticks);
    public int CompareTo(object value) => value is TimeSpan other ? CompareTo(other) : Primitives.CompareToForeign(value, "TimeSpan");
    public bool Equals(TimeSpan obj) => this == obj;
    public override bool Equals(object value) => value is TimeSpan other && this == other;
    public override int GetHashCode() => ticks.GetHashCode();

    public override string ToString() => DurationWriter.Format(ticks, null);
    public string ToString(string format) => DurationWriter.Format(ticks, format);
    public string ToString(string format, IFormatProvider formatProvider) => DurationWriter.Format(ticks, format, formatProvider);
    public bool TryFormat(
        Span<char> destination, out int charsWritten, ReadOnlySpan<char> format = default, IFormatProvider formatProvider = null) =>
        Chars.TryCopy(DurationWriter.Format(ticks, format, formatProvider), destination, out charsWritten);
    public bool TryFormat(
        Span<byte> utf8Destination, out int bytesWritten, ReadOnlySpan<char> format = default, IFormatProvider provider = null) =>
        Utf8Text.TryFormat(this, utf8Destination, out bytesWritten, format, provider);

    public static TimeSpan Parse(string s) => Parse(s, null);
    public static TimeSpan Parse(string input, IFormatProvider formatProvider) => Parse(Chars.Of(input), formatProvider);
    public static TimeSpan Parse(ReadOnlySpan<char> input, IFormatProvider formatProvider = null) =>
        DurationReader.Read(input, formatProvider, out TimeSpan result) is { } error ? throw error : result;
    public static bool TryParse(string s, out TimeSpan result) => TryParse(s.AsSpan(), null, out result);
    public static bool TryParse(ReadOnlySpan<char> s, out TimeSpan result) => TryParse(s, null, out result);
    public static bool TryParse(string input, IFormatProvider formatProvider, out TimeSpan result) =>
        TryParse(input.AsSpan(), formatProvider, out result);
    public static bool TryParse(ReadOnlySpan<char> input, IFormatProvider formatProvider, out TimeSpan result) =>
        DurationReader.Read(input, formatProvider, out result) is null;

    public static TimeSpan ParseExact(string input, string format, IFormatProvider formatProvider) =>
        ParseExact(input, format, formatProvider, TimeSpanStyles.None);
    public static TimeSpan ParseExact(string input, string format, IFormatProvider formatProvider, TimeSpanStyles styles) =>
        ParseExact(styles: Checked(styles), input: Chars.Of(input), format: Chars.Of(format), formatProvider: formatProvider);
    public static TimeSpan ParseExact(
        ReadOnlySpan<char> input, ReadOnlySpan<char> format, IFormatProvider formatProvider, TimeSpanStyles styles = TimeSpanStyles.None) =>
        DurationReader.ReadExact(input, format, formatProvider, Checked(styles), out TimeSpan result) is { } error ? throw error : result;
    public static TimeSpan ParseExact(string input, string[] formats, IFormatProvider formatProvider) =>
        ParseExact(input, formats, formatProvider, TimeSpanStyles.None);
    public static TimeSpan ParseExact(string input, string[] formats, IFormatProvider formatProvider, TimeSpanStyles styles) =>
        ParseExact(styles: Checked(styles), input: Chars.Of(input), formats: formats, formatProvider: formatProvider);
    public static TimeSpan ParseExact(
        ReadOnlySpan<char> input, string[] formats, IFormatProvider formatProvider, TimeSpanStyles styles = TimeSpanStyles.None) =>
        DurationReader.ReadAny(input, formats, formatProvider, Checked(styles), out TimeSpan result) is { } error ? throw error : result;

    public static bool TryParseExact(string input, string format, IFormatProvider formatProvider, out TimeSpan result) =>
        TryParseExact(input, format, formatProvider, TimeSpanStyles.None, out result);
    public static bool TryParseExact(
        string input, string format, IFormatProvider formatProvider, TimeSpanStyles styles, out TimeSpan result) =>
        TryParseExact(input.AsSpan(), input is null ? default : format.AsSpan(), formatProvider, styles, out result);
    public static bool TryParseExact(
        ReadOnlySpan<char> input, ReadOnlySpan<char> format, IFormatProvider formatProvider, out TimeSpan result) =>
        TryParseExact(input, format, formatProvider, TimeSpanStyles.None, out result);
    public static bool TryParseExact(
        ReadOnlySpan<char> input, ReadOnlySpan<char> format, IFormatProvider formatProvider, TimeSpanStyles styles, out TimeSpan result) =>
        DurationReader.ReadExact(input, format, formatProvider, Checked(styles), out result) is null;
    public static bool TryParseExact(string input, string[] formats, IFormatProvider formatProvider, out TimeSpan result) =>
        TryParseExact(input, formats, formatProvider, TimeSpanStyles.None, out result);
    public static bool TryParseExact(
        string input, string[] formats, IFormatProvider formatProvider, TimeSpanStyles styles, out TimeSpan result) =>
        TryParseExact(input.AsSpan(), formats, formatProvider, styles, out result);
    public static bool TryParseExact(ReadOnlySpan<char> input, string[] formats, IFormatProvider formatProvider, out TimeSpan result) =>
        TryParseExact(input, formats, formatProvider, TimeSpanStyles.None, out result);
    public static bool TryParseExact(
        ReadOnlySpan<char> input, string[] formats, IFormatProvider formatProvider, TimeSpanStyles styles, out TimeSpan result) =>
        DurationReader.ReadAny(input, formats, formatProvider, Checked(styles), out result) is null;

    private static TimeSpanStyles Checked(TimeSpanStyles styles) =>
        (uint)styles <= 1 ? styles : throw new ArgumentException("An undefined TimeSpanStyles value is being used.", nameof(styles));
    private static double Number(double value, string name) =>
        double.IsNaN(value) ? throw new ArgumentException("TimeSpan does not accept floating point Not-a-Number values.", name) : value;
    private static TimeSpan FromReal(double ticks) => FromTickCount(Number(ticks, null));
    private static TimeSpan FromTickCount(double ticks) =>
        Math.Abs(ticks) <= long.MaxValue ? new((long)ticks) : throw new OverflowException(TooLong);

    private static TimeSpan FromUnits(long count, long unit) =>
        count <= long.MaxValue / unit
            && count >= long.MinValue / unit ? new(count * unit) : throw new ArgumentOutOfRangeException(null, TooLong);
}
