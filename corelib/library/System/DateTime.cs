using System.Globalization;
using System.Runtime.InteropServices;
using System.Runtime.Serialization;
using static System.TimeSpan;

namespace System;

public enum DateTimeKind
{
    Unspecified,
    Utc,
    Local,
}

public enum DayOfWeek
{
    Sunday,
    Monday,
    Tuesday,
    Wednesday,
    Thursday,
    Friday,
    Saturday,
}

[StructLayout(LayoutKind.Auto)]
[Serializable]
public readonly struct DateTime : IComparable, IComparable<DateTime>, IEquatable<DateTime>, ISpanFormattable, ISpanParsable<DateTime>,
    IUtf8SpanFormattable, ISerializable, IConvertibleValue
{
    internal const long MostTicks = (Gregorian.LastDay + 1) * TicksPerDay - 1, UnixEpochTicks = 719_162 * TicksPerDay;
    private const long FileTimeEpochTicks = 584_388 * TicksPerDay, AutomationEpochTicks = 693_593 * TicksPerDay;
    private const int KindShift = 62;
    private const ulong KindBits = 3ul << KindShift;
    private const string OutsideRange = "The added or subtracted value results in an un-representable DateTime.";

    public static readonly DateTime MinValue;
    public static readonly DateTime MaxValue = new(MostTicks);
    public static readonly DateTime UnixEpoch = new(UnixEpochTicks, DateTimeKind.Utc);

    /// <summary>The ticks, below two bits for the kind. Both are set in a local time that is the daylight one of two.</summary>
    private readonly ulong data;

    private DateTime(ulong data) => this.data = data;

    public DateTime(long ticks) : this(ticks, DateTimeKind.Unspecified) { }

    public DateTime(long ticks, DateTimeKind kind)
    {
        if ((ulong)ticks > MostTicks)
            Fail.OutOfRange(nameof(ticks), "Ticks must be between DateTime.MinValue.Ticks and DateTime.MaxValue.Ticks.");
        if ((uint)kind > (uint)DateTimeKind.Local) Fail.Argument("Invalid DateTimeKind value.", nameof(kind));
        data = (ulong)ticks | (ulong)kind << KindShift;
    }

    public DateTime(DateOnly date, TimeOnly time) : this(date, time, DateTimeKind.Unspecified) { }
    public DateTime(DateOnly date, TimeOnly time, DateTimeKind kind) : this(date.DayNumber * TicksPerDay + time.Ticks, kind) { }
    public DateTime(int year, int month, int day) : this(new DateOnly(year, month, day), default) { }
    public DateTime(int year, int month, int day, int hour, int minute, int second) : this(year, month, day, hour, minute, second, 0, 0) { }
    public DateTime(int year, int month, int day, int hour, int minute, int second, DateTimeKind kind)
        : this(year, month, day, hour, minute, second, 0, 0, kind) { }
    public DateTime(int year, int month, int day, int hour, int minute, int second, int millisecond)
        : this(year, month, day, hour, minute, second, millisecond, 0) { }
    public DateTime(int year, int month, int day, int hour, int minute, int second, int millisecond, DateTimeKind kind)
        : this(year, month, day, hour, minute, second, millisecond, 0, kind) { }
    public DateTime(int year, int month, int day, int hour, int minute, int second, int millisecond, int microsecond)
        : this(year, month, day, hour, minute, second, millisecond, microsecond, DateTimeKind.Unspecified) { }
    public DateTime(int year, int month, int day, int hour, int minute, int second, int millisecond, int microsecond, DateTimeKind kind)
    {
        CheckKind(kind);
        this = new(new DateOnly(year, month, day), new TimeOnly(hour, minute, second, millisecond, microsecond), kind);
    }

    public DateTime(int year, int month, int day, Calendar calendar) : this(year, month, day, 0, 0, 0, 0, 0, calendar) { }
    public DateTime(int year, int month, int day, int hour, int minute, int second, Calendar calendar)
        : this(year, month, day, hour, minute, second, 0, 0, calendar) { }
    public DateTime(int year, int month, int day, int hour, int minute, int second, int millisecond, Calendar calendar)
        : this(year, month, day, hour, minute, second, millisecond, 0, calendar) { }
    public DateTime(int year, int month, int day, int hour, int minute, int second, int millisecond, Calendar calendar, DateTimeKind kind)
        : this(year, month, day, hour, minute, second, millisecond, 0, calendar, kind) { }
    public DateTime(int year, int month, int day, int hour, int minute, int second, int millisecond, int microsecond, Calendar calendar)
        : this(year, month, day, hour, minute, second, millisecond, microsecond, calendar, DateTimeKind.Unspecified) { }

    public DateTime(
        int year, int month, int day, int hour, int minute, int second, int millisecond, int microsecond, Calendar calendar,
        DateTimeKind kind)
    {
        ArgumentNullException.ThrowIfNull(calendar);
        if ((uint)millisecond <= 999) CheckKind(kind);
        long ticks = calendar.ToDateTime(year, month, day, hour, minute, second, millisecond).Ticks;
        this = new(ticks + new TimeOnly(0, 0, 0, 0, microsecond).Ticks, kind);
    }

    public static DateTime UtcNow => new(Natives.UtcNowTicks(), DateTimeKind.Utc);
    public static DateTime Now => UtcNow.ToLocalTime();
    public static DateTime Today => Now.Date;

    public DateTime Date => new(data - (ulong)(Ticks % TicksPerDay));
    public int Day => DateOnly.FromDateTime(this).Day;
    public DayOfWeek DayOfWeek => DateOnly.FromDateTime(this).DayOfWeek;
    public int DayOfYear => DateOnly.FromDateTime(this).DayOfYear;
    public int Hour => new TimeSpan(Ticks).Hours;
    public DateTimeKind Kind => (DateTimeKind)Math.Min((int)(data >> KindShift), (int)DateTimeKind.Local);
    public int Millisecond => new TimeSpan(Ticks).Milliseconds;
    public int Microsecond => new TimeSpan(Ticks).Microseconds;
    public int Nanosecond => new TimeSpan(Ticks).Nanoseconds;
    public int Minute => new TimeSpan(Ticks).Minutes;
    public int Month => DateOnly.FromDateTime(this).Month;
    public int Second => new TimeSpan(Ticks).Seconds;
    public long Ticks => (long)(data & ~KindBits);
    public TimeSpan TimeOfDay => new(Ticks % TicksPerDay);
    public int Year => DateOnly.FromDateTime(this).Year;

    internal bool IsInRepeatedDaylight => data >= KindBits;

    public static DateTime SpecifyKind(DateTime value, DateTimeKind kind) => new(value.Ticks, kind);

    public static bool IsLeapYear(int year)
    {
        if (year is < 1 or > 9999) Fail.OutOfRange(nameof(year), "Year must be between 1 and 9999.");
        return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    }

    public static int DaysInMonth(int year, int month)
    {
        if (month is < 1 or > 12) throw new ArgumentOutOfRangeException(nameof(month), month, "Month must be between one and twelve.");
        bool isLeap = IsLeapYear(year);
        return month == 2 ? (isLeap ? 29 : 28) : month is 4 or 6 or 9 or 11 ? 30 : 31;
    }

    public void Deconstruct(out DateOnly date, out TimeOnly time) =>
        (date, time) = (DateOnly.FromDateTime(this), TimeOnly.FromDateTime(this));
    public void Deconstruct(out int year, out int month, out int day) => (year, month, day) = DateOnly.FromDateTime(this);

    public DateTime Add(TimeSpan value) => AddTicks(value.Ticks);
    public DateTime AddTicks(long value) => WithTicks(Ticks + value, nameof(value));
    public DateTime AddDays(double value) => AddUnits(value, TicksPerDay);
    public DateTime AddHours(double value) => AddUnits(value, TicksPerHour);
    public DateTime AddMinutes(double value) => AddUnits(value, TicksPerMinute);
    public DateTime AddSeconds(double value) => AddUnits(value, TicksPerSecond);
    public DateTime AddMilliseconds(double value) => AddUnits(value, TicksPerMillisecond);
    public DateTime AddMicroseconds(double value) => AddUnits(value, TicksPerMicrosecond);

    public DateTime AddMonths(int months)
    {
        if (months is < -120_000 or > 120_000)
            throw new ArgumentOutOfRangeException(nameof(months), months, "Months value must be between +/-120000.");
        return MoveMonths(months, nameof(months));
    }

    public DateTime AddYears(int value)
    {
        if (value is < -10_000 or > 10_000) Fail.OutOfRange(nameof(value), "Years value must be between +/-10000.");
        return MoveMonths(12 * value, nameof(value));
    }

    public TimeSpan Subtract(DateTime value) => this - value;
    public DateTime Subtract(TimeSpan value) => WithTicks(Ticks - value.Ticks, nameof(value));
    public static DateTime operator +(DateTime d, TimeSpan t) => d.WithTicks(d.Ticks + t.Ticks, nameof(t));
    public static DateTime operator -(DateTime d, TimeSpan t) => d.WithTicks(d.Ticks - t.Ticks, nameof(t));
    public static TimeSpan operator -(DateTime d1, DateTime d2) => new(d1.Ticks - d2.Ticks);
    public static bool operator ==(DateTime left, DateTime right) => left.Ticks == right.Ticks;
    public static bool operator !=(DateTime left, DateTime right) => left.Ticks != right.Ticks;
    public static bool operator <(DateTime left, DateTime right) => left.Ticks < right.Ticks;
    public static bool operator <=(DateTime left, DateTime right) => left.Ticks <= right.Ticks;
    public static bool operator >(DateTime left, DateTime right) => left.Ticks > right.Ticks;
    public static bool operator >=(DateTime left, DateTime right) => left.Ticks >= right.Ticks;

    public static int Compare(DateTime t1, DateTime t2) => t1.CompareTo(t2);
    public static bool Equals(DateTime t1, DateTime t2) => t1 == t2;
    public int CompareTo(DateTime value) => Ticks.CompareTo(value.Ticks);
    public bool Equals(DateTime value) => this == value;
    public override bool Equals(object obj) => obj is DateTime other && Equals(other);
    public int CompareTo(object obj) => obj is DateTime other ? CompareTo(other) : Primitives.CompareToForeign(obj, "DateTime");
    public override int GetHashCode() => Ticks.GetHashCode();
    public TypeCode GetTypeCode() => TypeCode.DateTime;

    public DateTime ToLocalTime() => Kind == DateTimeKind.Local ? this : TimeZoneInfo.Local.ClockAt(Ticks);
    public DateTime ToUniversalTime() => Clamped(Ticks - TimeZoneInfo.OffsetOf(this).Ticks, DateTimeKind.Utc);
    public bool IsDaylightSavingTime() => Kind != DateTimeKind.Utc && TimeZoneInfo.Local.IsDaylightSavingTime(this);
    public long ToFileTime() => ToUniversalTime().ToFileTimeUtc();
    public static DateTime FromFileTime(long fileTime) => FromFileTimeUtc(fileTime).ToLocalTime();

    public long ToFileTimeUtc()
    {
        long fileTime = (Kind == DateTimeKind.Local ? ToUniversalTime() : this).Ticks - FileTimeEpochTicks;
        if (fileTime < 0) Fail.OutOfRange(null, "Not a valid Win32 FileTime.");
        return fileTime;
    }

    public static DateTime FromFileTimeUtc(long fileTime)
    {
        if ((ulong)fileTime > MostTicks - FileTimeEpochTicks) Fail.OutOfRange(nameof(fileTime), "Not a valid Win32 FileTime.");
        return new(fileTime + FileTimeEpochTicks, DateTimeKind.Utc);
    }

    // A local time is stored as UTC, which can be up to a day outside the range. It is then negative in its 62 bits.
    public long ToBinary() =>
        Kind == DateTimeKind.Local ? (Ticks - TimeZoneInfo.OffsetOf(this).Ticks) & (long)~KindBits | long.MinValue : (long)data;

    public static DateTime FromBinary(long dateData)
    {
        long ticks = dateData & (long)~KindBits;
        if (dateData < 0)
        {
            if (ticks > (1L << KindShift) - TicksPerDay) ticks -= 1L << KindShift;
            long clock = ticks + TimeZoneInfo.Local.GetUtcOffset(Clamped(ticks, DateTimeKind.Utc)).Ticks;
            if (clock < 0) return new(clock + TicksPerDay, DateTimeKind.Local);
            if (clock <= MostTicks) return TimeZoneInfo.Local.ClockAt(ticks);
        }
        if (dateData < 0 || ticks > MostTicks)
            Fail.Argument("The binary data must result in a DateTime with ticks between MinValue and MaxValue.", nameof(dateData));
        return new((ulong)dateData);
    }

    // In an OLE Automation date the fraction is the time of day, even when the whole days are negative.
    public double ToOADate()
    {
        if (Ticks < TicksPerDay) return Ticks / TicksPerMillisecond / (double)MillisecondsPerDay;
        if (Year < 100) throw new OverflowException("Not a legal OleAut date.");
        long milliseconds = (Ticks - AutomationEpochTicks) / TicksPerMillisecond, rest = milliseconds % MillisecondsPerDay;
        if (rest < 0) milliseconds -= 2 * (MillisecondsPerDay + rest);
        return (double)milliseconds / MillisecondsPerDay;
    }

    public static DateTime FromOADate(double d)
    {
        const double BeforeYear100 = -657_435, Year10000 = 2_958_466;
        if (d is not (> BeforeYear100 and < Year10000)) Fail.Argument("Not a legal OleAut date.");
        long milliseconds = (long)(d * MillisecondsPerDay + (d < 0 ? -0.5 : 0.5)), rest = milliseconds % MillisecondsPerDay;
        long ticks = AutomationEpochTicks + (milliseconds - rest + Math.Abs(rest)) * TicksPerMillisecond;
        if (ticks > MostTicks) Fail.Argument("OleAut date did not convert to a DateTime correctly.");
        return new(ticks);
    }

    public string[] GetDateTimeFormats() => GetDateTimeFormats(null);
    public string[] GetDateTimeFormats(char format) => GetDateTimeFormats(format, null);
    public string[] GetDateTimeFormats(char format, IFormatProvider provider) => DateWriter.FormatEach(this, [format], provider);
    public string[] GetDateTimeFormats(IFormatProvider provider) =>
        DateWriter.FormatEach(this, DateTimeFormatInfo.StandardLetters, provider);

    public string ToShortDateString() => ToString("d");
    public string ToLongDateString() => ToString("D");
    public string ToShortTimeString() => ToString("t");
    public string ToLongTimeString() => ToString("T");
    public override string ToString() => ToString(null, null);
    public string ToString(string format) => ToString(format, null);
    public string ToString(IFormatProvider provider) => ToString(null, provider);
    public string ToString(string format, IFormatProvider provider) => DateWriter.Format(this, null, format, provider);
    public bool TryFormat(
        Span<char> destination, out int charsWritten, ReadOnlySpan<char> format = default, IFormatProvider provider = null) =>
        DateWriter.TryFormat(this, null, destination, out charsWritten, format, provider);
    public bool TryFormat(
        Span<byte> utf8Destination, out int bytesWritten, ReadOnlySpan<char> format = default, IFormatProvider provider = null) =>
        Utf8Text.TryFormat(this, utf8Destination, out bytesWritten, format, provider);

    public static DateTime ParseExact(string s, string format, IFormatProvider provider) =>
        ParseExact(s, format, provider, DateTimeStyles.None);
    public static DateTime Parse(string s) => Parse(s, null, DateTimeStyles.None);
    public static DateTime Parse(string s, IFormatProvider provider) => Parse(s, provider, DateTimeStyles.None);
    public static DateTime Parse(string s, IFormatProvider provider, DateTimeStyles style) =>
        Parse(style: Checked(style), s: Chars.Of(s), provider: provider);
    public static DateTime Parse(ReadOnlySpan<char> s, IFormatProvider provider) => Parse(s, provider, DateTimeStyles.None);
    public static DateTime Parse(ReadOnlySpan<char> s, IFormatProvider provider = null, DateTimeStyles style = DateTimeStyles.None) =>
        From(DateReader.Read(s, provider, Checked(style)));
    public static DateTime ParseExact(string s, string format, IFormatProvider provider, DateTimeStyles style) =>
        ParseExact(style: Checked(style), s: Chars.Of(s), format: Chars.Of(format), provider: provider);
    public static DateTime ParseExact(
        ReadOnlySpan<char> s, ReadOnlySpan<char> format, IFormatProvider provider, DateTimeStyles style = DateTimeStyles.None) =>
        From(ExactDateReader.Read(s, format, provider, Checked(style)));
    public static DateTime ParseExact(string s, string[] formats, IFormatProvider provider, DateTimeStyles style) =>
        ParseExact(style: Checked(style), s: Chars.Of(s), formats: formats, provider: provider);
    public static DateTime ParseExact(
        ReadOnlySpan<char> s, string[] formats, IFormatProvider provider, DateTimeStyles style = DateTimeStyles.None) =>
        From(ExactDateReader.Read(s, styles: Checked(style), formats: Present(formats), provider: provider));
    public static bool TryParse(string s, out DateTime result) => TryParse(s, null, DateTimeStyles.None, out result);
    public static bool TryParse(ReadOnlySpan<char> s, out DateTime result) => TryParse(s, null, DateTimeStyles.None, out result);
    public static bool TryParse(string s, IFormatProvider provider, out DateTime result) => TryParse(s.AsSpan(), provider, out result);
    public static bool TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out DateTime result) =>
        TryParse(s, provider, DateTimeStyles.None, out result);
    public static bool TryParse(string s, IFormatProvider provider, DateTimeStyles style, out DateTime result) =>
        TryParse(s.AsSpan(), provider, style, out result);
    public static bool TryParse(ReadOnlySpan<char> s, IFormatProvider provider, DateTimeStyles style, out DateTime result) =>
        TryFrom(DateReader.Read(s, provider, Checked(style)), out result);
    public static bool TryParseExact(string s, string format, IFormatProvider provider, DateTimeStyles style, out DateTime result) =>
        TryParseExact(s.AsSpan(), format.AsSpan(), provider, style, out result);
    public static bool TryParseExact(
        ReadOnlySpan<char> s, ReadOnlySpan<char> format, IFormatProvider provider, DateTimeStyles style,
        out DateTime result) => TryFrom(ExactDateReader.Read(s, format, provider, Checked(style)), out result);
    public static bool TryParseExact(string s, string[] formats, IFormatProvider provider, DateTimeStyles style, out DateTime result) =>
        TryParseExact(s.AsSpan(), formats, provider, style, out result);
    public static bool TryParseExact(
        ReadOnlySpan<char> s, string[] formats, IFormatProvider provider, DateTimeStyles style,
        out DateTime result) => TryFrom(ExactDateReader.Read(s, formats, provider, Checked(style)), out result);

    void ISerializable.GetObjectData(SerializationInfo info, StreamingContext context)
    {
        ArgumentNullException.ThrowIfNull(info);
        info.AddValue("ticks", Ticks);
        info.AddValue("dateData", data);
    }

    internal DateTime InRepeatedDaylight() => new(data | KindBits);
    internal static DateTime Clamped(long ticks, DateTimeKind kind) => new(Math.Clamp(ticks, 0, MostTicks), kind);

    private static string[] Present(string[] formats) => formats ?? throw new ArgumentNullException(nameof(formats));
    private static DateTimeStyles Checked(DateTimeStyles style) => DateFields.Checked(style, forOffset: false);
    private static DateTime From(DateFields fields) => TryFrom(fields, out DateTime result) ? result : throw fields.Failure("DateTime");
    private static bool TryFrom(DateFields fields, out DateTime result) => fields.TryMake(out result);

    private static void CheckKind(DateTimeKind kind)
    {
        if ((uint)kind > (uint)DateTimeKind.Local) Fail.Argument("Invalid DateTimeKind value.", nameof(kind));
    }

    private DateTime WithTicks(long ticks, string name) =>
        (ulong)ticks <= MostTicks ? new((ulong)ticks | data & KindBits) : throw new ArgumentOutOfRangeException(name, OutsideRange);

    private DateTime AddUnits(double value, long unit)
    {
        if (Math.Abs(value) > MostTicks / unit) Fail.OutOfRange(nameof(value), "Value to add was out of range.");
        double whole = Math.Truncate(value);
        return AddTicks((long)whole * unit + (long)((value - whole) * unit));
    }

    private DateTime MoveMonths(int months, string name)
    {
        (int year, int month, int day) = this;
        (year, month) = Math.DivRem(year * 12 + month - 1 + months, 12);
        if (year is < 1 or > 9999) Fail.OutOfRange(name, OutsideRange);
        int days = Gregorian.DayNumber(year, month + 1, Math.Min(day, DaysInMonth(year, month + 1)));
        return WithTicks(days * TicksPerDay + TimeOfDay.Ticks, name);
    }
}
