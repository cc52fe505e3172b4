using System.Text;
using static System.TimeSpan;
using static System.TimeZoneInfo;

namespace Interp;

/// <summary>
/// A file of the time zone database (RFC 8536), read in place. Its transitions divide time into periods: period 0 comes before
/// the first, and the last goes on for ever, under the yearly rule at the file's end if there is one.
/// </summary>
internal sealed class ZoneFile : ZoneRules
{
    private const int HeaderSize = 44, TypeSize = 6;
    private const long Never = DateTime.MostTicks + 2 * TicksPerDay;

    private readonly byte[] bytes;
    private readonly int transitions, timeSize, times, types, names, namesEnd;
    private readonly AdjustmentRule yearly;

    /// <summary>Throws <see cref="ArgumentException"/> or <see cref="IndexOutOfRangeException"/> if the file is damaged.</summary>
    internal ZoneFile(byte[] bytes)
    {
        this.bytes = bytes;
        if (!bytes.AsSpan().StartsWith("TZif"u8)) Fail.Argument("The file is not of the time zone database.");

        // Later versions repeat the header and the data, with wider times.
        timeSize = bytes[4] == 0 ? 4 : 8;
        int header = timeSize == 4 ? 0 : EndOfData(0, 4);
        transitions = Count(header, 3);
        times = header + HeaderSize;
        types = times + transitions * (timeSize + 1);
        names = types + Count(header, 4) * TypeSize;
        namesEnd = names + Count(header, 5);
        ReadOnlySpan<byte> footer = bytes.AsSpan(EndOfData(header, timeSize)).Trim((byte)'\n');
        for (int period = 0; period <= transitions; period++)
        {
            if (TypeOf(period) >= names) Fail.Argument("A transition has no type.");
        }

        int standard = PeriodAt(Natives.UtcNowTicks()), daylight = standard;
        while (standard > 0 && IsDaylight(standard)) standard--;
        while (daylight > 0 && !IsDaylight(daylight)) daylight--;
        BaseOffset = WholeMinutes(ExactOffset(standard));
        StandardName = Abbreviation(standard);
        DaylightName = IsDaylight(daylight) ? Abbreviation(daylight) : StandardName;
        DateTime lastChange = DateTime.Clamped(Start(transitions) + BaseOffset, DateTimeKind.Unspecified);
        if (footer.Contains((byte)',')) yearly = PosixZoneRule.Read(Encoding.ASCII.GetString(footer), lastChange.Date, BaseOffset);
    }

    internal long BaseOffset { get; }
    internal string StandardName { get; }
    internal string DaylightName { get; }

    internal bool HasChanges => transitions > 0 || yearly is not null;

    internal override ZoneState At(long utcTicks)
    {
        int period = PeriodAt(utcTicks);
        if (period == transitions && yearly is not null) return yearly.At(utcTicks, BaseOffset);
        return new(Offset(period), IsDaylight(period));
    }

    /// <summary>As in .NET, only daylight time skips and repeats clock times. A change of standard time does neither.</summary>
    internal override ZoneState Showing(long clockTicks)
    {
        int period = PeriodAt(clockTicks - TicksPerDay);
        while (period < transitions && clockTicks >= ClockAtEnd(period)) period++;
        if (period == transitions && yearly is not null) return yearly.Showing(clockTicks, BaseOffset);
        (long standard, long saving) = Offsets(period);
        if (saving > 0 && clockTicks >= ClockAtEnd(period) - saving) return new(standard, Repeat: saving);
        if (saving > 0 && clockTicks < ClockAtEnd(period - 1) + saving) return new(standard, IsSkipped: true);
        return new(standard + saving, IsDaylight(period));
    }

    internal override AdjustmentRule[] ToAdjustmentRules()
    {
        var rules = new List<AdjustmentRule>();
        for (int period = 0; transitions > 0 && period <= transitions - (yearly is null ? 0 : 1); period++)
        {
            (long standard, long saving) = Offsets(period);
            if (standard == BaseOffset && !IsDaylight(period)) continue;
            DateTime start = DateTime.Clamped(Start(period) + BaseOffset, DateTimeKind.Unspecified);
            DateTime end = DateTime.Clamped(Start(period + 1) + BaseOffset + saving - 1, DateTimeKind.Unspecified);

            // A rule repeats each year, so a period that covers several takes up to three.
            if (start.Year < end.Year)
            {
                Add(start, EndOfYear(start.Year));
                if (start.Year + 1 < end.Year) Add(new DateTime(start.Year + 1, 1, 1), EndOfYear(end.Year - 1));
                start = new DateTime(end.Year, 1, 1);
            }
            Add(start, end);

            void Add(DateTime from, DateTime to) =>
                rules.Add(new(from.Date, to.Date, new(saving), Transition(from), Transition(to), new(standard - BaseOffset)));
        }
        if (yearly is not null) rules.Add(yearly);
        return rules.ToArray();

        static DateTime EndOfYear(int year) => new(year, 12, 31, 23, 59, 59, 999);
        static TransitionTime Transition(DateTime time) => TransitionTime.CreateFixedDateRule(
            new DateTime(time.TimeOfDay.Ticks / TicksPerMillisecond * TicksPerMillisecond), time.Month, time.Day);
    }

    private static long WholeMinutes(long ticks) => ticks / TicksPerMinute * TicksPerMinute;

    private long Number(int at, int size)
    {
        long value = (sbyte)bytes[at];
        for (int i = 1; i < size; i++) value = value << 8 | bytes[at + i];
        return value;
    }

    /// <summary>A header counts UT flags, standard flags, leap seconds, transitions, types and the bytes of names.</summary>
    private int Count(int header, int which)
    {
        long count = Number(header + 20 + 4 * which, 4);
        if (count < 0 || count > bytes.Length) Fail.Argument("A count is larger than the file.");
        return (int)count;
    }

    private int EndOfData(int header, int timeSize) => header + HeaderSize + Count(header, 0) + Count(header, 1)
        + Count(header, 2) * (timeSize + 4) + Count(header, 3) * (timeSize + 1) + Count(header, 4) * TypeSize + Count(header, 5);

    private long Start(int period)
    {
        if (period == 0) return -Never;
        if (period > transitions) return Never;
        long seconds = Number(times + (period - 1) * timeSize, timeSize);
        return DateTime.UnixEpochTicks + Math.Clamp(seconds, -Never / TicksPerSecond, Never / TicksPerSecond) * TicksPerSecond;
    }

    private int PeriodAt(long utcTicks)
    {
        int low = 0, high = transitions;
        while (low < high)
        {
            int middle = (low + high + 1) / 2;
            if (Start(middle) <= utcTicks) low = middle;
            else high = middle - 1;
        }
        return low;
    }

    private int TypeOf(int period) => types + (period == 0 ? 0 : bytes[types - transitions + period - 1] * TypeSize);
    private long ExactOffset(int period) => Number(TypeOf(period), 4) * TicksPerSecond;
    private bool IsDaylight(int period) => period > 0 && bytes[TypeOf(period) + 4] != 0;
    private long ClockAtEnd(int period) => Start(period + 1) + Offset(period);

    private string Abbreviation(int period)
    {
        ReadOnlySpan<byte> name = bytes.AsSpan((names + bytes[TypeOf(period) + 5])..namesEnd);
        return Encoding.ASCII.GetString(name[..name.IndexOf((byte)0)]);
    }

    private long Offset(int period)
    {
        (long standard, long saving) = Offsets(period);
        return standard + saving;
    }

    /// <summary>The offset of standard time, and what daylight time adds. As in .NET, that is measured from today's standard.</summary>
    private (long Standard, long Saving) Offsets(int period)
    {
        const long Most = DateTimeOffset.MostOffsetTicks;
        long shift = WholeMinutes(Math.Clamp(ExactOffset(period), -Most, Most) - BaseOffset);
        if (!IsDaylight(period)) return (BaseOffset + shift, 0);

        // A zone that has since crossed the date line saved an hour, not a day and an hour.
        long days = Math.Abs(shift) > TicksPerDay / 2 ? Math.Sign(shift) * TicksPerDay : 0;
        return (BaseOffset + days, shift - days);
    }
}
