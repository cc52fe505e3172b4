namespace Interp;

/// <summary>What a zone's clocks do at one time. Amounts are in ticks.</summary>
/// <param name="Repeat">For a clock time that occurs twice, how far the daylight offset is from this one. Otherwise zero.</param>
internal readonly record struct ZoneState(long Offset, bool IsDaylight = false, bool IsSkipped = false, long Repeat = 0);

/// <summary>The history of a zone's offsets. A clock time that is skipped or repeated counts as standard time.</summary>
internal abstract class ZoneRules
{
    internal abstract ZoneState At(long utcTicks);
    internal abstract ZoneState Showing(long clockTicks);
    internal abstract TimeZoneInfo.AdjustmentRule[] ToAdjustmentRules();
}

/// <summary>The rules of a custom zone, each of which holds between two dates.</summary>
internal sealed class ListedRules(long baseOffset, TimeZoneInfo.AdjustmentRule[] rules) : ZoneRules
{
    internal override ZoneState At(long utcTicks) => RuleOn(utcTicks + baseOffset)?.At(utcTicks, baseOffset) ?? new(baseOffset);
    internal override ZoneState Showing(long clockTicks) => RuleOn(clockTicks)?.Showing(clockTicks, baseOffset) ?? new(baseOffset);
    internal override TimeZoneInfo.AdjustmentRule[] ToAdjustmentRules() => [.. rules];

    private TimeZoneInfo.AdjustmentRule RuleOn(long clockTicks)
    {
        DateTime date = DateTime.Clamped(clockTicks, DateTimeKind.Unspecified).Date;
        foreach (TimeZoneInfo.AdjustmentRule rule in rules)
        {
            if (rule.DateStart <= date && date <= rule.DateEnd) return rule;
        }
        return null;
    }
}
