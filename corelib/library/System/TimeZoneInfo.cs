using System.IO;
using System.Runtime.Serialization;

namespace System;

/// <summary>UTC, the machine's own zone, zones with a fixed offset, and those of the machine's time zone database.</summary>
public sealed class TimeZoneInfo : IEquatable<TimeZoneInfo>
{
    private static Dictionary<string, TimeZoneInfo> found;

    /// <summary>Null if the offset varies.</summary>
    private readonly TimeSpan? fixedOffset;

    /// <summary>The zone's file in the database. The local zone has none, since the operating system gives its offsets.</summary>
    private readonly byte[] rules;

    private TimeZoneInfo(string id, TimeSpan? offset, string displayName, string standardName) =>
        (Id, fixedOffset, DisplayName, StandardName, DaylightName) = (id, offset, displayName, standardName, standardName);

    private TimeZoneInfo(string id, byte[] rules)
    {
        (Id, this.rules) = (id, rules);
        int year = DateTime.UtcNow.Year;
        string NameIn(int month) => Natives.ZoneAbbreviation(rules, UnixSeconds(new DateTime(year, month, 1).Ticks));
        (StandardName, DaylightName) = OffsetIn(year, 1) <= OffsetIn(year, 7) ? (NameIn(1), NameIn(7)) : (NameIn(7), NameIn(1));
        DisplayName = $"(UTC{(BaseUtcOffset.Ticks < 0 ? '-' : '+')}{BaseUtcOffset:hh\\:mm}) {id}";
    }

    public static TimeZoneInfo Utc => field ??= new("UTC", TimeSpan.Zero, "(UTC) Coordinated Universal Time", "Coordinated Universal Time");
    public static TimeZoneInfo Local => field ??= new("Local", null, "Local", "Local");

    public string Id { get; }
    public string DisplayName { get; }
    public string StandardName { get; }
    public string DaylightName { get; }
    public bool HasIanaId => rules != null || this == Utc;
    public TimeSpan BaseUtcOffset => StandardOffset(DateTime.UtcNow.Year);
    public bool SupportsDaylightSavingTime => OffsetIn(DateTime.UtcNow.Year, 1) != OffsetIn(DateTime.UtcNow.Year, 7);

    private DateTimeKind Kind => this == Utc ? DateTimeKind.Utc : this == Local ? DateTimeKind.Local : DateTimeKind.Unspecified;

    public static TimeZoneInfo CreateCustomTimeZone(string id, TimeSpan baseUtcOffset, string displayName, string standardDisplayName) =>
        new(id, baseUtcOffset, displayName, standardDisplayName);

    public static void ClearCachedData() => found = null;

    public static TimeZoneInfo FindSystemTimeZoneById(string id) => TryFindSystemTimeZoneById(id, out TimeZoneInfo zone)
        ? zone
        : throw new TimeZoneNotFoundException($"The time zone ID '{id}' was not found on the local computer.");

    public static bool TryFindSystemTimeZoneById(string id, out TimeZoneInfo timeZoneInfo)
    {
        ArgumentNullException.ThrowIfNull(id);
        found ??= new(StringComparer.OrdinalIgnoreCase) { [Utc.Id] = Utc, [Local.Id] = Local };
        if (found.TryGetValue(id, out timeZoneInfo)) return true;
        string path = $"{Environment.GetEnvironmentVariable("TZDIR") ?? "/usr/share/zoneinfo"}/{id}";
        if (id.Contains('.') || !File.Exists(path) || File.ReadAllBytes(path) is not [(byte)'T', (byte)'Z', ..] rules) return false;
        timeZoneInfo = found[id] = new TimeZoneInfo(id, rules);
        return true;
    }

    public static DateTimeOffset ConvertTime(DateTimeOffset dateTimeOffset, TimeZoneInfo destinationTimeZone) =>
        dateTimeOffset.ToOffset(destinationTimeZone.GetUtcOffset(dateTimeOffset));
    public static DateTime ConvertTime(DateTime dateTime, TimeZoneInfo destinationTimeZone) =>
        ConvertTimeFromUtc(dateTime.ToUniversalTime(), destinationTimeZone);
    public static DateTime ConvertTime(DateTime dateTime, TimeZoneInfo sourceTimeZone, TimeZoneInfo destinationTimeZone) =>
        ConvertTimeFromUtc(ConvertTimeToUtc(dateTime, sourceTimeZone), destinationTimeZone);
    public static DateTime ConvertTimeBySystemTimeZoneId(DateTime dateTime, string destinationTimeZoneId) =>
        ConvertTime(dateTime, FindSystemTimeZoneById(destinationTimeZoneId));
    public static DateTime ConvertTimeBySystemTimeZoneId(DateTime dateTime, string sourceTimeZoneId, string destinationTimeZoneId) =>
        ConvertTime(dateTime, FindSystemTimeZoneById(sourceTimeZoneId), FindSystemTimeZoneById(destinationTimeZoneId));
    public static DateTimeOffset ConvertTimeBySystemTimeZoneId(DateTimeOffset dateTimeOffset, string destinationTimeZoneId) =>
        ConvertTime(dateTimeOffset, FindSystemTimeZoneById(destinationTimeZoneId));
    public static DateTime ConvertTimeToUtc(DateTime dateTime) => dateTime.ToUniversalTime();

    public static DateTime ConvertTimeToUtc(DateTime dateTime, TimeZoneInfo sourceTimeZone)
    {
        ArgumentNullException.ThrowIfNull(sourceTimeZone);
        sourceTimeZone.CheckKind(dateTime);
        if (sourceTimeZone.IsInvalidTime(dateTime))
        {
            Fail.Argument("The supplied DateTime represents an invalid time.  For example, when the clock is adjusted forward, "
                + "any time in the period that is skipped is invalid.", nameof(dateTime));
        }
        return DateTime.Clamped(dateTime.Ticks - sourceTimeZone.GetUtcOffset(dateTime).Ticks, DateTimeKind.Utc);
    }

    public static DateTime ConvertTimeFromUtc(DateTime dateTime, TimeZoneInfo destinationTimeZone)
    {
        ArgumentNullException.ThrowIfNull(destinationTimeZone);
        Utc.CheckKind(dateTime);
        return DateTime.Clamped(dateTime.Ticks + destinationTimeZone.OffsetAt(dateTime.Ticks).Ticks, destinationTimeZone.Kind);
    }

    public TimeSpan GetUtcOffset(DateTimeOffset dateTimeOffset) => OffsetAt(dateTimeOffset.UtcTicks);

    public TimeSpan GetUtcOffset(DateTime dateTime)
    {
        if (!IsClockTime(dateTime)) return OffsetAt(dateTime.ToUniversalTime().Ticks);

        // A clock time that is skipped or repeated when the offset changes counts as standard time, which has the lesser offset.
        (TimeSpan standard, TimeSpan daylight) = OffsetsAround(dateTime);
        return OffsetAt(dateTime.Ticks - standard.Ticks) == daylight ? OffsetAt(dateTime.Ticks - daylight.Ticks) : standard;
    }

    public bool IsInvalidTime(DateTime dateTime) => IsClockTime(dateTime) && OffsetsShowing(dateTime).Length == 0;
    public bool IsAmbiguousTime(DateTime dateTime) => OffsetsShowing(ClockTime(dateTime)).Length == 2;
    public bool IsAmbiguousTime(DateTimeOffset dateTimeOffset) => IsAmbiguousTime(dateTimeOffset.UtcDateTime);
    public TimeSpan[] GetAmbiguousTimeOffsets(DateTimeOffset dateTimeOffset) => GetAmbiguousTimeOffsets(dateTimeOffset.UtcDateTime);

    public TimeSpan[] GetAmbiguousTimeOffsets(DateTime dateTime) => OffsetsShowing(ClockTime(dateTime)) is [_, _] both
        ? both
        : throw new ArgumentException("The supplied DateTime is not in an ambiguous time range.", nameof(dateTime));

    public bool IsDaylightSavingTime(DateTime dateTime) => GetUtcOffset(dateTime) > StandardOffset(dateTime.Year);
    public bool IsDaylightSavingTime(DateTimeOffset dateTimeOffset) => IsDaylightSavingTime(dateTimeOffset.UtcDateTime);
    public bool Equals(TimeZoneInfo other) => other is not null && Id == other.Id && fixedOffset == other.fixedOffset;
    public override bool Equals(object obj) => Equals(obj as TimeZoneInfo);
    public override int GetHashCode() => Id.GetHashCode();
    public override string ToString() => DisplayName;

    /// <summary>The offset that a time has by its kind, taking an unspecified one as local.</summary>
    internal static TimeSpan OffsetOf(DateTime time) => time.Kind == DateTimeKind.Utc ? TimeSpan.Zero : Local.GetUtcOffset(time);

    internal static long LocalOffsetAt(long utcTicks) => WholeMinutes(Natives.LocalOffsetSeconds(UnixSeconds(utcTicks)));

    private static long UnixSeconds(long ticks) => ticks / TimeSpan.TicksPerSecond - DateTime.UnixEpochTicks / TimeSpan.TicksPerSecond;
    private static long WholeMinutes(int seconds) => seconds / 60 * TimeSpan.TicksPerMinute;

    private TimeSpan OffsetAt(long utcTicks) => fixedOffset
        ?? new TimeSpan(rules is null ? LocalOffsetAt(utcTicks) : WholeMinutes(Natives.ZoneOffsetSeconds(rules, UnixSeconds(utcTicks))));

    private TimeSpan OffsetIn(int year, int month) => OffsetAt(new DateTime(year, month, 1).Ticks);
    private TimeSpan StandardOffset(int year) => new(Math.Min(OffsetIn(year, 1).Ticks, OffsetIn(year, 7).Ticks));

    /// <summary>Whether the time is as this zone's clocks show it, rather than another zone's.</summary>
    private bool IsClockTime(DateTime time) => time.Kind == DateTimeKind.Unspecified || time.Kind == Kind;

    private DateTime ClockTime(DateTime time) => IsClockTime(time) ? time : ConvertTime(time, this);

    private (TimeSpan Lesser, TimeSpan Greater) OffsetsAround(DateTime time)
    {
        TimeSpan before = OffsetAt(time.Ticks - TimeSpan.TicksPerDay), after = OffsetAt(time.Ticks + TimeSpan.TicksPerDay);
        return before < after ? (before, after) : (after, before);
    }

    /// <summary>The offsets under which the clocks show this time: none if they skip it, and two if they repeat it.</summary>
    private TimeSpan[] OffsetsShowing(DateTime clock)
    {
        (TimeSpan lesser, TimeSpan greater) = OffsetsAround(clock);
        return lesser == greater ? [lesser] : Array.FindAll([lesser, greater], offset => OffsetAt(clock.Ticks - offset.Ticks) == offset);
    }

    private void CheckKind(DateTime time)
    {
        if (IsClockTime(time)) return;
        Fail.Argument("The conversion could not be completed because the supplied DateTime did not have the Kind property set correctly.  "
            + "For example, when the Kind property is DateTimeKind.Local, the source time zone must be TimeZoneInfo.Local.", "sourceTimeZone");
    }
}

public class TimeZoneNotFoundException : Exception
{
    public TimeZoneNotFoundException() { }
    public TimeZoneNotFoundException(string message) : base(message) { }
    public TimeZoneNotFoundException(string message, Exception innerException) : base(message, innerException) { }
    protected TimeZoneNotFoundException(SerializationInfo info, StreamingContext context) : base(info, context) { }
}

public class InvalidTimeZoneException : Exception
{
    public InvalidTimeZoneException() { }
    public InvalidTimeZoneException(string message) : base(message) { }
    public InvalidTimeZoneException(string message, Exception innerException) : base(message, innerException) { }
    protected InvalidTimeZoneException(SerializationInfo info, StreamingContext context) : base(info, context) { }
}
