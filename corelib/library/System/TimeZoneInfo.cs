namespace System;

/// <summary>A zone's offsets, and conversions between zones.</summary>
[Serializable]
public sealed partial class TimeZoneInfo : IEquatable<TimeZoneInfo>
{
    private const string OffsetRange = "The TimeSpan parameter must be within plus or minus 14.0 hours.";

    /// <summary>Null if the offset never changes.</summary>
    private readonly ZoneRules rules;
    private string displayName;

    private TimeZoneInfo(string id, TimeSpan offset, string displayName, string standardName, string daylightName, ZoneRules rules) =>
        (Id, BaseUtcOffset, this.displayName, StandardName, DaylightName, this.rules) =
            (id, offset, displayName, standardName, daylightName, rules);

    public string Id { get; }
    public bool HasIanaId { get; private init; }
    public string DisplayName => displayName ??= $"(UTC{(BaseUtcOffset.Ticks < 0 ? '-' : '+')}{BaseUtcOffset:hh\\:mm}) {Id}";
    public string StandardName { get; }
    public string DaylightName { get; }
    public TimeSpan BaseUtcOffset { get; }
    public bool SupportsDaylightSavingTime => rules is ZoneFile file ? file.HasChanges : rules is not null;

    private DateTimeKind Kind => this == Utc ? DateTimeKind.Utc : this == local ? DateTimeKind.Local : DateTimeKind.Unspecified;

    public static TimeZoneInfo CreateCustomTimeZone(string id, TimeSpan baseUtcOffset, string displayName, string standardDisplayName) =>
        CreateCustomTimeZone(id, baseUtcOffset, displayName, standardDisplayName, standardDisplayName, null, false);
    public static TimeZoneInfo CreateCustomTimeZone(
        string id, TimeSpan baseUtcOffset, string displayName, string standardDisplayName, string daylightDisplayName,
        AdjustmentRule[] adjustmentRules) =>
        CreateCustomTimeZone(id, baseUtcOffset, displayName, standardDisplayName, daylightDisplayName, adjustmentRules, false);

    public static TimeZoneInfo CreateCustomTimeZone(
        string id, TimeSpan baseUtcOffset, string displayName, string standardDisplayName, string daylightDisplayName,
        AdjustmentRule[] adjustmentRules, bool disableDaylightSavingTime)
    {
        AdjustmentRule[] rules = [.. adjustmentRules ?? []];
        TimeZoneInfo zone = disableDaylightSavingTime
            ? Custom(id, baseUtcOffset, displayName, standardDisplayName, null, [])
            : Custom(id, baseUtcOffset, displayName, standardDisplayName, daylightDisplayName, rules);
        for (int i = 0; i < rules.Length; i++)
        {
            if (rules[i] is null) throw new InvalidTimeZoneException("The AdjustmentRule array cannot contain null elements.");
            if (Math.Abs(baseUtcOffset.TotalHours + rules[i].BaseUtcOffsetDelta.TotalHours + rules[i].DaylightDelta.TotalHours) > 14)
            {
                throw new InvalidTimeZoneException(
                    "The sum of the BaseUtcOffset and DaylightDelta properties must be within plus or minus 14.0 hours.");
            }
            if (i > 0 && rules[i].DateStart <= rules[i - 1].DateEnd)
            {
                throw new InvalidTimeZoneException(
                    "The elements of the AdjustmentRule array must be in chronological order and must not overlap.");
            }
        }
        return zone;
    }

    public static DateTimeOffset ConvertTime(DateTimeOffset dateTimeOffset, TimeZoneInfo destinationTimeZone)
    {
        ArgumentNullException.ThrowIfNull(destinationTimeZone);
        TimeSpan offset = destinationTimeZone.GetUtcOffset(dateTimeOffset);
        long ticks = dateTimeOffset.UtcTicks + offset.Ticks;
        return ticks < 0 ? DateTimeOffset.MinValue : ticks > DateTime.MostTicks ? DateTimeOffset.MaxValue : new(ticks, offset);
    }

    public static DateTime ConvertTime(DateTime dateTime, TimeZoneInfo destinationTimeZone) =>
        ConvertTime(dateTime, dateTime.Kind == DateTimeKind.Utc ? Utc : Local, destinationTimeZone);

    public static DateTime ConvertTime(DateTime dateTime, TimeZoneInfo sourceTimeZone, TimeZoneInfo destinationTimeZone)
    {
        ArgumentNullException.ThrowIfNull(sourceTimeZone);
        ArgumentNullException.ThrowIfNull(destinationTimeZone);
        if (!sourceTimeZone.IsClockTime(dateTime))
        {
            Fail.Argument("The conversion could not be completed because the supplied DateTime did not have the Kind property set "
                + "correctly.  For example, when the Kind property is DateTimeKind.Local, the source time zone must be TimeZoneInfo.Local.",
                nameof(sourceTimeZone));
        }
        ZoneState source = sourceTimeZone.Showing(dateTime);
        if (source.IsSkipped)
        {
            Fail.Argument("The supplied DateTime represents an invalid time.  For example, when the clock is adjusted forward, "
                + "any time in the period that is skipped is invalid.", nameof(dateTime));
        }
        return destinationTimeZone.ClockAt(dateTime.Ticks - source.Offset);
    }

    public static DateTime ConvertTimeBySystemTimeZoneId(DateTime dateTime, string destinationTimeZoneId) =>
        ConvertTime(dateTime, FindSystemTimeZoneById(destinationTimeZoneId));
    public static DateTimeOffset ConvertTimeBySystemTimeZoneId(DateTimeOffset dateTimeOffset, string destinationTimeZoneId) =>
        ConvertTime(dateTimeOffset, FindSystemTimeZoneById(destinationTimeZoneId));

    public static DateTime ConvertTimeBySystemTimeZoneId(DateTime dateTime, string sourceTimeZoneId, string destinationTimeZoneId)
    {
        bool isLocal = dateTime.Kind == DateTimeKind.Local && Local.Id.Equals(sourceTimeZoneId, StringComparison.OrdinalIgnoreCase);
        TimeZoneInfo source = isLocal ? Local : FindSystemTimeZoneById(sourceTimeZoneId);
        return ConvertTime(dateTime, source, FindSystemTimeZoneById(destinationTimeZoneId));
    }

    public static DateTime ConvertTimeToUtc(DateTime dateTime) => ConvertTime(dateTime, Utc);
    public static DateTime ConvertTimeToUtc(DateTime dateTime, TimeZoneInfo sourceTimeZone) => ConvertTime(dateTime, sourceTimeZone, Utc);
    public static DateTime ConvertTimeFromUtc(DateTime dateTime, TimeZoneInfo destinationTimeZone) =>
        ConvertTime(dateTime, Utc, destinationTimeZone);

    public TimeSpan GetUtcOffset(DateTime dateTime) => new(StateOf(dateTime).Offset);
    public TimeSpan GetUtcOffset(DateTimeOffset dateTimeOffset) => new(At(dateTimeOffset.UtcTicks).Offset);
    public bool IsDaylightSavingTime(DateTime dateTime) => StateOf(dateTime).IsDaylight;
    public bool IsDaylightSavingTime(DateTimeOffset dateTimeOffset) => At(dateTimeOffset.UtcTicks).IsDaylight;
    public bool IsInvalidTime(DateTime dateTime) => IsClockTime(dateTime) && Showing(dateTime).IsSkipped;
    public bool IsAmbiguousTime(DateTime dateTime) => Showing(ClockTime(dateTime)).Repeat != 0;
    public bool IsAmbiguousTime(DateTimeOffset dateTimeOffset) => IsAmbiguousTime(dateTimeOffset.UtcDateTime);
    public TimeSpan[] GetAmbiguousTimeOffsets(DateTimeOffset dateTimeOffset) => GetAmbiguousTimeOffsets(dateTimeOffset.UtcDateTime);

    public TimeSpan[] GetAmbiguousTimeOffsets(DateTime dateTime)
    {
        ZoneState state = Showing(DateTime.SpecifyKind(ClockTime(dateTime), DateTimeKind.Unspecified));
        if (state.Repeat == 0) Fail.Argument("The supplied DateTime is not in an ambiguous time range.", nameof(dateTime));
        return [new(state.Offset + Math.Min(state.Repeat, 0)), new(state.Offset + Math.Max(state.Repeat, 0))];
    }

    public AdjustmentRule[] GetAdjustmentRules() => rules?.ToAdjustmentRules() ?? [];

    public bool HasSameRules(TimeZoneInfo other)
    {
        ArgumentNullException.ThrowIfNull(other);
        return this == other || (BaseUtcOffset == other.BaseUtcOffset && GetAdjustmentRules().SequenceEqual(other.GetAdjustmentRules()));
    }

    public bool Equals(TimeZoneInfo other) =>
        other is not null && Id.Equals(other.Id, StringComparison.OrdinalIgnoreCase) && HasSameRules(other);
    public override bool Equals(object obj) => Equals(obj as TimeZoneInfo);
    public override int GetHashCode() => Id.GetHashCode(StringComparison.OrdinalIgnoreCase);
    public override string ToString() => DisplayName;

    /// <summary>The offset that a time has by its kind, taking an unspecified one as local.</summary>
    internal static TimeSpan OffsetOf(DateTime time) => time.Kind == DateTimeKind.Utc ? TimeSpan.Zero : Local.GetUtcOffset(time);

    /// <summary>What the clocks show at a moment. A local time in a repeated hour remembers which of the two it is.</summary>
    internal DateTime ClockAt(long utcTicks)
    {
        ZoneState state = At(utcTicks);
        DateTime clock = DateTime.Clamped(utcTicks + state.Offset, Kind);
        return clock.Kind == DateTimeKind.Local && state.IsDaylight && Showing(clock).Repeat != 0 ? clock.InRepeatedDaylight() : clock;
    }

    private static TimeZoneInfo Custom(string id, TimeSpan offset, string display, string standard, string daylight, AdjustmentRule[] rules)
    {
        ArgumentException.ThrowIfNullOrEmpty(id);
        if (offset.TotalHours is < -14 or > 14) Fail.OutOfRange("baseUtcOffset", OffsetRange);
        RequireWholeMinutes(offset, "baseUtcOffset");
        return new(id, offset, display ?? "", standard ?? "", daylight ?? "", rules is [] ? null : new ListedRules(offset.Ticks, rules));
    }

    private static void RequireWholeMinutes(TimeSpan offset, string name)
    {
        if (offset.Ticks % TimeSpan.TicksPerMinute != 0)
            Fail.Argument("The TimeSpan parameter cannot be specified more precisely than whole minutes.", name);
    }

    /// <summary>Whether the time is as this zone's clocks show it, rather than another zone's.</summary>
    private bool IsClockTime(DateTime time) => time.Kind == DateTimeKind.Unspecified || time.Kind == Kind;

    private DateTime ClockTime(DateTime time) => IsClockTime(time) ? time : ClockAt(time.ToUniversalTime().Ticks);
    private ZoneState StateOf(DateTime time) => IsClockTime(time) ? Showing(time) : At(time.ToUniversalTime().Ticks);
    private ZoneState At(long utcTicks) => rules?.At(utcTicks) ?? new(BaseUtcOffset.Ticks);

    private ZoneState Showing(DateTime clock)
    {
        ZoneState state = rules?.Showing(clock.Ticks) ?? new(BaseUtcOffset.Ticks);
        return clock.IsInRepeatedDaylight && state.Repeat != 0 ? new(state.Offset + state.Repeat, true, false, state.Repeat) : state;
    }
}
