using System.Globalization;
using System.Runtime.InteropServices;
using System.Runtime.Serialization;
using static System.TimeSpan;

namespace System;

[StructLayout(LayoutKind.Auto)]
[Serializable]
public readonly struct DateTimeOffset : IComparable, IComparable<DateTimeOffset>, IEquatable<DateTimeOffset>, ISpanFormattable,
    ISpanParsable<DateTimeOffset>, IUtf8SpanFormattable, ISerializable, IDeserializationCallback
{
    internal const long MostOffsetTicks = 14 * TicksPerHour;

    public static readonly DateTimeOffset MinValue;
    public static readonly DateTimeOffset MaxValue = new(DateTime.MostTicks, Zero);
    public static readonly DateTimeOffset UnixEpoch = new(DateTime.UnixEpochTicks, Zero);

    public DateTimeOffset(long ticks, TimeSpan offset) : this(Checked(offset), new DateTime(ticks)) { }
    public DateTimeOffset(DateOnly date, TimeOnly time, TimeSpan offset) : this(new DateTime(date, time), offset) { }
    public DateTimeOffset(DateTime dateTime) : this(dateTime, TimeZoneInfo.OffsetOf(dateTime)) { }
    public DateTimeOffset(int year, int month, int day, int hour, int minute, int second, TimeSpan offset)
        : this(year, month, day, hour, minute, second, 0, 0, offset) { }
    public DateTimeOffset(int year, int month, int day, int hour, int minute, int second, int millisecond, TimeSpan offset)
        : this(year, month, day, hour, minute, second, millisecond, 0, offset) { }
    public DateTimeOffset(int year, int month, int day, int hour, int minute, int second, int millisecond, int microsecond, TimeSpan offset)
        : this(Checked(offset), new DateTime(year, month, day, hour, minute, second, millisecond, microsecond)) { }
    public DateTimeOffset(int year, int month, int day, int hour, int minute, int second, int millisecond, Calendar calendar, TimeSpan offset)
        : this(year, month, day, hour, minute, second, millisecond, 0, calendar, offset) { }
    public DateTimeOffset(
        int year, int month, int day, int hour, int minute, int second, int millisecond, int microsecond, Calendar calendar,
        TimeSpan offset)
        : this(
            calendar is null ? throw new ArgumentNullException(nameof(calendar)) : Checked(offset),
            new DateTime(year, month, day, hour, minute, second, millisecond, microsecond, calendar)) { }

    /// <summary>Lets a constructor check the offset before it makes the time.</summary>
    private DateTimeOffset(TimeSpan offset, DateTime dateTime) : this(dateTime, offset) { }

    public DateTimeOffset(DateTime dateTime, TimeSpan offset)
    {
        if (dateTime.Kind != DateTimeKind.Unspecified && offset != TimeZoneInfo.OffsetOf(dateTime))
        {
            Fail.Argument(dateTime.Kind == DateTimeKind.Utc ? "The UTC Offset for Utc DateTime instances must be 0."
                : "The UTC Offset of the local dateTime parameter does not match the offset argument.", nameof(offset));
        }
        (UtcTicks, TotalOffsetMinutes) = (dateTime.Ticks - offset.Ticks, (int)(Checked(offset).Ticks / TicksPerMinute));
        if ((ulong)UtcTicks > DateTime.MostTicks)
            Fail.OutOfRange(nameof(offset), "The UTC time represented when the offset is applied must be between year 0 and 10,000.");
    }

    public static DateTimeOffset UtcNow => new(Natives.UtcNowTicks(), Zero);
    public static DateTimeOffset Now => UtcNow.ToLocalTime();

    public DateTime DateTime => new(Ticks);
    public DateTime UtcDateTime => new(UtcTicks, DateTimeKind.Utc);
    public DateTime LocalDateTime => UtcDateTime.ToLocalTime();
    public DateTime Date => DateTime.Date;
    public int Day => DateTime.Day;
    public DayOfWeek DayOfWeek => DateTime.DayOfWeek;
    public int DayOfYear => DateTime.DayOfYear;
    public int Hour => DateTime.Hour;
    public int Millisecond => DateTime.Millisecond;
    public int Microsecond => DateTime.Microsecond;
    public int Nanosecond => DateTime.Nanosecond;
    public int Minute => DateTime.Minute;
    public int Month => DateTime.Month;
    public TimeSpan Offset => new(TotalOffsetMinutes * TicksPerMinute);
    public int TotalOffsetMinutes { get; }
    public int Second => DateTime.Second;
    public long Ticks => UtcTicks + Offset.Ticks;
    public long UtcTicks { get; }
    public TimeSpan TimeOfDay => DateTime.TimeOfDay;
    public int Year => DateTime.Year;

    public static implicit operator DateTimeOffset(DateTime dateTime) => new(dateTime);
    public static DateTimeOffset FromUnixTimeSeconds(long seconds) => FromUnixTime(seconds, TicksPerSecond, nameof(seconds));
    public static DateTimeOffset FromUnixTimeMilliseconds(long milliseconds) =>
        FromUnixTime(milliseconds, TicksPerMillisecond, nameof(milliseconds));
    public static DateTimeOffset FromFileTime(long fileTime) => DateTime.FromFileTime(fileTime);
    public long ToUnixTimeSeconds() => UtcTicks / TicksPerSecond - DateTime.UnixEpochTicks / TicksPerSecond;
    public long ToUnixTimeMilliseconds() => UtcTicks / TicksPerMillisecond - DateTime.UnixEpochTicks / TicksPerMillisecond;
    public long ToFileTime() => UtcDateTime.ToFileTimeUtc();
    public DateTimeOffset ToOffset(TimeSpan offset) => new(new DateTime(UtcTicks) + offset, offset);
    public DateTimeOffset ToUniversalTime() => new(UtcTicks, Zero);
    public DateTimeOffset ToLocalTime() => new(LocalDateTime.Ticks, TimeZoneInfo.Local.GetUtcOffset(this));
    public void Deconstruct(out DateOnly date, out TimeOnly time, out TimeSpan offset) => ((date, time), offset) = (DateTime, Offset);

    public DateTimeOffset Add(TimeSpan timeSpan) => new(DateTime.Add(timeSpan), Offset);
    public DateTimeOffset AddTicks(long ticks) => new(DateTime.AddTicks(ticks), Offset);
    public DateTimeOffset AddYears(int value) => new(DateTime.AddYears(value), Offset);
    public DateTimeOffset AddMonths(int value) => new(DateTime.AddMonths(value), Offset);
    public DateTimeOffset AddDays(double value) => new(DateTime.AddDays(value), Offset);
    public DateTimeOffset AddHours(double value) => new(DateTime.AddHours(value), Offset);
    public DateTimeOffset AddMinutes(double value) => new(DateTime.AddMinutes(value), Offset);
    public DateTimeOffset AddSeconds(double value) => new(DateTime.AddSeconds(value), Offset);
    public DateTimeOffset AddMilliseconds(double value) => new(DateTime.AddMilliseconds(value), Offset);
    public DateTimeOffset AddMicroseconds(double value) => new(DateTime.AddMicroseconds(value), Offset);
    public DateTimeOffset Subtract(TimeSpan value) => new(DateTime.Subtract(value), Offset);
    public TimeSpan Subtract(DateTimeOffset value) => this - value;
    public static DateTimeOffset operator +(DateTimeOffset left, TimeSpan right) => new(left.DateTime + right, left.Offset);
    public static DateTimeOffset operator -(DateTimeOffset left, TimeSpan right) => new(left.DateTime - right, left.Offset);
    public static TimeSpan operator -(DateTimeOffset left, DateTimeOffset right) => new(left.UtcTicks - right.UtcTicks);
    public static bool operator ==(DateTimeOffset left, DateTimeOffset right) => left.UtcTicks == right.UtcTicks;
    public static bool operator !=(DateTimeOffset left, DateTimeOffset right) => left.UtcTicks != right.UtcTicks;
    public static bool operator <(DateTimeOffset left, DateTimeOffset right) => left.UtcTicks < right.UtcTicks;
    public static bool operator <=(DateTimeOffset left, DateTimeOffset right) => left.UtcTicks <= right.UtcTicks;
    public static bool operator >(DateTimeOffset left, DateTimeOffset right) => left.UtcTicks > right.UtcTicks;
    public static bool operator >=(DateTimeOffset left, DateTimeOffset right) => left.UtcTicks >= right.UtcTicks;

    public static int Compare(DateTimeOffset first, DateTimeOffset second) => first.CompareTo(second);
    public static bool Equals(DateTimeOffset first, DateTimeOffset second) => first == second;
    public int CompareTo(DateTimeOffset other) => UtcTicks.CompareTo(other.UtcTicks);
    int IComparable.CompareTo(object obj) =>
        obj is DateTimeOffset other ? CompareTo(other) : Primitives.CompareToForeign(obj, "DateTimeOffset");
    public bool Equals(DateTimeOffset other) => this == other;
    public bool EqualsExact(DateTimeOffset other) => this == other && Offset == other.Offset;
    public override bool Equals(object obj) => obj is DateTimeOffset other && this == other;
    public override int GetHashCode() => UtcTicks.GetHashCode();

    public override string ToString() => ToString(null, null);
    public string ToString(string format) => ToString(format, null);
    public string ToString(IFormatProvider provider) => ToString(null, provider);
    public string ToString(string format, IFormatProvider provider) => DateWriter.Format(DateTime, Offset, format, provider);
    public bool TryFormat(
        Span<char> destination, out int charsWritten, ReadOnlySpan<char> format = default, IFormatProvider provider = null) =>
        DateWriter.TryFormat(DateTime, Offset, destination, out charsWritten, format, provider);
    public bool TryFormat(
        Span<byte> utf8Destination, out int bytesWritten, ReadOnlySpan<char> format = default, IFormatProvider provider = null) =>
        Utf8Text.TryFormat(this, utf8Destination, out bytesWritten, format, provider);

    public static DateTimeOffset ParseExact(string s, string format, IFormatProvider provider) =>
        ParseExact(s, format, provider, DateTimeStyles.None);
    public static DateTimeOffset Parse(string s) => Parse(s, null, DateTimeStyles.None);
    public static DateTimeOffset Parse(string s, IFormatProvider provider) => Parse(s, provider, DateTimeStyles.None);
    public static DateTimeOffset Parse(string s, IFormatProvider provider, DateTimeStyles style) =>
        Parse(style: Checked(style), s: Chars.Of(s), provider: provider);
    public static DateTimeOffset Parse(ReadOnlySpan<char> s, IFormatProvider provider) => Parse(s, provider, DateTimeStyles.None);
    public static DateTimeOffset Parse(ReadOnlySpan<char> s, IFormatProvider provider = null, DateTimeStyles style = DateTimeStyles.None) =>
        From(DateReader.Read(s, provider, Checked(style)));
    public static DateTimeOffset ParseExact(string s, string format, IFormatProvider provider, DateTimeStyles style) =>
        ParseExact(style: Checked(style), s: Chars.Of(s), format: Chars.Of(format), provider: provider);
    public static DateTimeOffset ParseExact(
        ReadOnlySpan<char> s, ReadOnlySpan<char> format, IFormatProvider provider, DateTimeStyles style = DateTimeStyles.None) =>
        From(ExactDateReader.Read(s, format, provider, Checked(style)));
    public static DateTimeOffset ParseExact(string s, string[] formats, IFormatProvider provider, DateTimeStyles style) =>
        ParseExact(style: Checked(style), s: Chars.Of(s), formats: formats, provider: provider);
    public static DateTimeOffset ParseExact(
        ReadOnlySpan<char> s, string[] formats, IFormatProvider provider, DateTimeStyles style = DateTimeStyles.None) =>
        From(ExactDateReader.Read(s, styles: Checked(style), formats: Present(formats), provider: provider));
    public static bool TryParse(string s, out DateTimeOffset result) => TryParse(s, null, DateTimeStyles.None, out result);
    public static bool TryParse(ReadOnlySpan<char> s, out DateTimeOffset result) => TryParse(s, null, DateTimeStyles.None, out result);
    public static bool TryParse(string s, IFormatProvider provider, out DateTimeOffset result) =>
        TryParse(s.AsSpan(), provider, out result);
    public static bool TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out DateTimeOffset result) =>
        TryParse(s, provider, DateTimeStyles.None, out result);
    public static bool TryParse(string s, IFormatProvider provider, DateTimeStyles style, out DateTimeOffset result) =>
        TryParse(s.AsSpan(), provider, style, out result);
    public static bool TryParse(ReadOnlySpan<char> s, IFormatProvider provider, DateTimeStyles style, out DateTimeOffset result) =>
        TryFrom(DateReader.Read(s, provider, Checked(style)), out result);
    public static bool TryParseExact(string s, string format, IFormatProvider provider, DateTimeStyles style, out DateTimeOffset result) =>
        TryParseExact(s.AsSpan(), format.AsSpan(), provider, style, out result);
    public static bool TryParseExact(
        ReadOnlySpan<char> s, ReadOnlySpan<char> format, IFormatProvider provider, DateTimeStyles style,
        out DateTimeOffset result) => TryFrom(ExactDateReader.Read(s, format, provider, Checked(style)), out result);
    public static bool TryParseExact(
        string s, string[] formats, IFormatProvider provider, DateTimeStyles style,
        out DateTimeOffset result) => TryParseExact(s.AsSpan(), formats, provider, style, out result);
    public static bool TryParseExact(
        ReadOnlySpan<char> s, string[] formats, IFormatProvider provider, DateTimeStyles style,
        out DateTimeOffset result) => TryFrom(ExactDateReader.Read(s, formats, provider, Checked(style)), out result);

    void IDeserializationCallback.OnDeserialization(object sender) { }

    void ISerializable.GetObjectData(SerializationInfo info, StreamingContext context)
    {
        ArgumentNullException.ThrowIfNull(info);
        info.AddValue("DateTime", new DateTime(UtcTicks));
        info.AddValue("OffsetMinutes", (short)TotalOffsetMinutes);
    }

    private static string[] Present(string[] formats) => formats ?? throw new ArgumentNullException(nameof(formats));
    private static DateTimeStyles Checked(DateTimeStyles style) => DateFields.Checked(style, forOffset: true);
    private static DateTimeOffset From(DateFields fields) =>
        TryFrom(fields, out DateTimeOffset result) ? result : throw fields.Failure("DateTime");
    private static bool TryFrom(DateFields fields, out DateTimeOffset result) => fields.TryMake(out result);

    private static TimeSpan Checked(TimeSpan offset)
    {
        if (offset.Ticks % TicksPerMinute != 0) Fail.Argument("Offset must be specified in whole minutes.", nameof(offset));
        if (offset.Ticks is < -MostOffsetTicks or > MostOffsetTicks)
            Fail.OutOfRange(nameof(offset), "Offset must be within plus or minus 14 hours.");
        return offset;
    }

    private static DateTimeOffset FromUnixTime(long count, long unit, string name)
    {
        long least = -DateTime.UnixEpochTicks / unit, most = DateTime.MostTicks / unit + least;
        if (count < least || count > most)
            throw new ArgumentOutOfRangeException(name, count, $"Valid values are between {least} and {most}, inclusive.");
        return new(DateTime.UnixEpochTicks + count * unit, Zero);
    }
}
