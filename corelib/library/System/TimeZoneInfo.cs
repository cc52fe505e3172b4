namespace System;

/// <summary>UTC, the machine's own zone, and zones with a fixed offset. Named zones are refused.</summary>
public sealed class TimeZoneInfo : IEquatable<TimeZoneInfo>
{
    /// <summary>Null for the local zone, whose offset the operating system gives for each moment.</summary>
    private readonly TimeSpan? fixedOffset;

    private TimeZoneInfo(string id, TimeSpan? offset, string displayName, string standardName) =>
        (Id, fixedOffset, DisplayName, StandardName) = (id, offset, displayName, standardName);

    public static TimeZoneInfo Utc => field ??= new("UTC", TimeSpan.Zero, "(UTC) Coordinated Universal Time", "Coordinated Universal Time");
    public static TimeZoneInfo Local => field ??= new("Local", null, "Local", "Local");

    public string Id { get; }
    public string DisplayName { get; }
    public string StandardName { get; }
    public string DaylightName => StandardName;
    public TimeSpan BaseUtcOffset => StandardOffset(DateTime.UtcNow.Year);
    public bool SupportsDaylightSavingTime => OffsetIn(DateTime.UtcNow.Year, 1) != OffsetIn(DateTime.UtcNow.Year, 7);

    public static TimeZoneInfo CreateCustomTimeZone(string id, TimeSpan baseUtcOffset, string displayName, string standardDisplayName) =>
        new(id, baseUtcOffset, displayName, standardDisplayName);

    public static TimeZoneInfo FindSystemTimeZoneById(string id) => id switch
    {
        null => throw new ArgumentNullException(nameof(id)),
        "UTC" or "Etc/UTC" => Utc,
        "Local" => Local,
        _ => throw new NotSupportedException($"The time zone '{id}' is not supported: only UTC and the local zone are available."),
    };

    public static DateTimeOffset ConvertTime(DateTimeOffset dateTimeOffset, TimeZoneInfo destinationTimeZone) =>
        dateTimeOffset.ToOffset(destinationTimeZone.GetUtcOffset(dateTimeOffset));
    public static DateTime ConvertTime(DateTime dateTime, TimeZoneInfo destinationTimeZone) =>
        ConvertTimeFromUtc(dateTime.ToUniversalTime(), destinationTimeZone);
    public static DateTime ConvertTime(DateTime dateTime, TimeZoneInfo sourceTimeZone, TimeZoneInfo destinationTimeZone) =>
        ConvertTimeFromUtc(ConvertTimeToUtc(dateTime, sourceTimeZone), destinationTimeZone);
    public static DateTime ConvertTimeBySystemTimeZoneId(DateTime dateTime, string destinationTimeZoneId) =>
        ConvertTime(dateTime, FindSystemTimeZoneById(destinationTimeZoneId));
    public static DateTime ConvertTimeToUtc(DateTime dateTime) => dateTime.ToUniversalTime();
    public static DateTime ConvertTimeToUtc(DateTime dateTime, TimeZoneInfo sourceTimeZone) =>
        DateTime.Clamped(dateTime.Ticks - (dateTime.Kind == DateTimeKind.Unspecified ? sourceTimeZone.GetUtcOffset(dateTime)
            : OffsetOf(dateTime)).Ticks, DateTimeKind.Utc);

    public static DateTime ConvertTimeFromUtc(DateTime dateTime, TimeZoneInfo destinationTimeZone)
    {
        DateTimeKind kind = destinationTimeZone == Utc ? DateTimeKind.Utc : destinationTimeZone == Local ? DateTimeKind.Local
            : DateTimeKind.Unspecified;
        return DateTime.Clamped(dateTime.Ticks + destinationTimeZone.OffsetAt(dateTime.Ticks).Ticks, kind);
    }

    public TimeSpan GetUtcOffset(DateTimeOffset dateTimeOffset) => OffsetAt(dateTimeOffset.UtcTicks);

    public TimeSpan GetUtcOffset(DateTime dateTime)
    {
        if (dateTime.Kind == DateTimeKind.Utc) return OffsetAt(dateTime.Ticks);

        // A clock time that is skipped or repeated when the offset changes counts as standard time, which has the lesser offset.
        TimeSpan before = OffsetAt(dateTime.Ticks - TimeSpan.TicksPerDay), after = OffsetAt(dateTime.Ticks + TimeSpan.TicksPerDay);
        (TimeSpan standard, TimeSpan daylight) = before < after ? (before, after) : (after, before);
        return OffsetAt(dateTime.Ticks - standard.Ticks) == daylight ? OffsetAt(dateTime.Ticks - daylight.Ticks) : standard;
    }

    public bool IsDaylightSavingTime(DateTime dateTime) => GetUtcOffset(dateTime) > StandardOffset(dateTime.Year);
    public bool IsDaylightSavingTime(DateTimeOffset dateTimeOffset) => IsDaylightSavingTime(dateTimeOffset.UtcDateTime);
    public bool Equals(TimeZoneInfo other) => other is not null && Id == other.Id && fixedOffset == other.fixedOffset;
    public override bool Equals(object obj) => Equals(obj as TimeZoneInfo);
    public override int GetHashCode() => Id.GetHashCode();
    public override string ToString() => DisplayName;

    /// <summary>The offset that a time has by its kind, taking an unspecified one as local.</summary>
    internal static TimeSpan OffsetOf(DateTime time) => time.Kind == DateTimeKind.Utc ? TimeSpan.Zero : Local.GetUtcOffset(time);

    internal static long LocalOffsetAt(long utcTicks) =>
        Natives.LocalOffsetSeconds((utcTicks - DateTime.UnixEpochTicks) / TimeSpan.TicksPerSecond) / 60 * TimeSpan.TicksPerMinute;

    private TimeSpan OffsetAt(long utcTicks) => fixedOffset ?? new TimeSpan(LocalOffsetAt(utcTicks));
    private TimeSpan OffsetIn(int year, int month) => OffsetAt(new DateTime(year, month, 1).Ticks);
    private TimeSpan StandardOffset(int year) => new(Math.Min(OffsetIn(year, 1).Ticks, OffsetIn(year, 7).Ticks));
}
