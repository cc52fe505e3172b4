using static System.TimeSpan;

namespace System;

// When daylight time starts and ends in each year.
public sealed partial class TimeZoneInfo
{
    [Serializable]
    public sealed partial class AdjustmentRule : IEquatable<AdjustmentRule>
    {
        internal AdjustmentRule(DateTime first, DateTime last, TimeSpan saving, TransitionTime start, TransitionTime end, TimeSpan shift)
        {
            (DateStart, DateEnd, DaylightDelta, BaseUtcOffsetDelta) = (first, last, saving, shift);
            (DaylightTransitionStart, DaylightTransitionEnd) = (start, end);
        }

        public DateTime DateStart { get; }
        public DateTime DateEnd { get; }
        public TimeSpan DaylightDelta { get; }
        public TransitionTime DaylightTransitionStart { get; }
        public TransitionTime DaylightTransitionEnd { get; }
        public TimeSpan BaseUtcOffsetDelta { get; }

        public static AdjustmentRule CreateAdjustmentRule(
            DateTime dateStart, DateTime dateEnd, TimeSpan daylightDelta, TransitionTime daylightTransitionStart,
            TransitionTime daylightTransitionEnd) =>
            CreateAdjustmentRule(dateStart, dateEnd, daylightDelta, daylightTransitionStart, daylightTransitionEnd, Zero);

        public static AdjustmentRule CreateAdjustmentRule(
            DateTime dateStart, DateTime dateEnd, TimeSpan daylightDelta, TransitionTime daylightTransitionStart,
            TransitionTime daylightTransitionEnd, TimeSpan baseUtcOffsetDelta)
        {
            const string NotLocal = "The supplied DateTime must have the Kind property set to Unspecified or Utc.";
            const string OnlyDate = "The supplied DateTime includes a TimeOfDay setting.   This is not supported.";
            if (dateStart.Kind == DateTimeKind.Local) Fail.Argument(NotLocal, nameof(dateStart));
            if (dateEnd.Kind == DateTimeKind.Local) Fail.Argument(NotLocal, nameof(dateEnd));
            if (daylightTransitionStart == daylightTransitionEnd)
                Fail.Argument("The DaylightTransitionStart property must not equal the DaylightTransitionEnd property.", nameof(dateEnd));
            if (dateStart > dateEnd) Fail.Argument("The DateStart property must come before the DateEnd property.", nameof(dateStart));
            if (daylightDelta.TotalHours is < -23 or > 14) Fail.OutOfRange(nameof(daylightDelta), OffsetRange);
            RequireWholeMinutes(daylightDelta, nameof(daylightDelta));
            if (dateStart.Kind == DateTimeKind.Unspecified && dateStart != dateStart.Date) Fail.Argument(OnlyDate, nameof(dateStart));
            if (dateEnd.Kind == DateTimeKind.Unspecified && dateEnd != dateEnd.Date && dateEnd != DateTime.MaxValue)
                Fail.Argument(OnlyDate, nameof(dateEnd));
            return new(dateStart, dateEnd, daylightDelta, daylightTransitionStart, daylightTransitionEnd, baseUtcOffsetDelta);
        }

        public bool Equals(AdjustmentRule other) => other is not null && DateStart == other.DateStart && DateEnd == other.DateEnd
            && DaylightDelta == other.DaylightDelta && BaseUtcOffsetDelta == other.BaseUtcOffsetDelta
            && DaylightTransitionStart == other.DaylightTransitionStart && DaylightTransitionEnd == other.DaylightTransitionEnd;
        public override bool Equals(object obj) => Equals(obj as AdjustmentRule);
        public override int GetHashCode() => DateStart.GetHashCode();

        internal ZoneState At(long utcTicks, long baseOffset)
        {
            long standard = baseOffset + BaseUtcOffsetDelta.Ticks, clock = utcTicks + standard;
            (long start, long end) = Transitions(clock);
            return IsBetween(clock, start, end - DaylightDelta.Ticks) ? new(standard + DaylightDelta.Ticks, true) : new(standard);
        }

        internal ZoneState Showing(long clock, long baseOffset)
        {
            long standard = baseOffset + BaseUtcOffsetDelta.Ticks, saving = DaylightDelta.Ticks, jump = Math.Abs(saving);
            (long start, long end) = Transitions(clock);
            (long forward, long back) = saving > 0 ? (start, end) : (end, start);
            if (clock >= forward && clock < forward + jump) return new(standard, IsSkipped: true);
            if (clock >= back - jump && clock < back) return new(standard, Repeat: saving);
            return IsBetween(clock, start, end) ? new(standard + saving, true) : new(standard);
        }

        /// <summary>In the south, summer ends earlier in the year than it starts.</summary>
        private static bool IsBetween(long time, long start, long end) =>
            start <= end ? time >= start && time < end : time >= start || time < end;

        /// <summary>The clock times, in the year of the given one, just before each change.</summary>
        private (long Start, long End) Transitions(long clock)
        {
            int year = DateTime.Clamped(clock, DateTimeKind.Unspecified).Year;
            return (DaylightTransitionStart.In(year), DaylightTransitionEnd.In(year));
        }
    }

    [Serializable]
    public readonly partial struct TransitionTime : IEquatable<TransitionTime>
    {
        private TransitionTime(DateTime timeOfDay, int month, int week, int day, DayOfWeek dayOfWeek, bool isFixed)
        {
            if (timeOfDay.Kind != DateTimeKind.Unspecified)
                Fail.Argument("The supplied DateTime must have the Kind property set to DateTimeKind.Unspecified.", nameof(timeOfDay));
            if (month is < 1 or > 12) Fail.OutOfRange(nameof(month), "The Month parameter must be in the range 1 through 12.");
            if (day is < 1 or > 31) Fail.OutOfRange(nameof(day), "The Day parameter must be in the range 1 through 31.");
            if (week is < 1 or > 5) Fail.OutOfRange(nameof(week), "The Week parameter must be in the range 1 through 5.");
            if ((uint)dayOfWeek > 6) Fail.OutOfRange(nameof(dayOfWeek), "The DayOfWeek enumeration must be in the range 0 through 6.");
            if (timeOfDay.Ticks >= TicksPerDay || timeOfDay.Ticks % TicksPerMillisecond != 0)
            {
                Fail.Argument("The supplied DateTime must have the Year, Month, and Day properties set to 1.  "
                    + "The time cannot be specified more precisely than whole milliseconds.", nameof(timeOfDay));
            }
            (TimeOfDay, Month, Week, Day, DayOfWeek, IsFixedDateRule) = (timeOfDay, month, week, day, dayOfWeek, isFixed);
        }

        public DateTime TimeOfDay { get; }
        public int Month { get; }
        public int Week { get; }
        public int Day { get; }
        public DayOfWeek DayOfWeek { get; }
        public bool IsFixedDateRule { get; }

        public static TransitionTime CreateFixedDateRule(DateTime timeOfDay, int month, int day) =>
            new(timeOfDay, month, 1, day, DayOfWeek.Sunday, isFixed: true);
        public static TransitionTime CreateFloatingDateRule(DateTime timeOfDay, int month, int week, DayOfWeek dayOfWeek) =>
            new(timeOfDay, month, week, 1, dayOfWeek, isFixed: false);

        public static bool operator ==(TransitionTime t1, TransitionTime t2) => t1.Equals(t2);
        public static bool operator !=(TransitionTime t1, TransitionTime t2) => !t1.Equals(t2);
        public bool Equals(TransitionTime other) => IsFixedDateRule == other.IsFixedDateRule && TimeOfDay == other.TimeOfDay
            && Month == other.Month && Week == other.Week && Day == other.Day && DayOfWeek == other.DayOfWeek;
        public override bool Equals(object obj) => obj is TransitionTime other && Equals(other);
        public override int GetHashCode() => Month ^ Week << 8;

        /// <summary>The fifth week of a month stands for its last.</summary>
        internal long In(int year)
        {
            if (Month == 0) return 0;
            var first = new DateOnly(year, Month, 1);
            int length = DateTime.DaysInMonth(year, Month);
            int day = IsFixedDateRule ? Math.Min(Day, length) : 1 + (DayOfWeek + 7 - first.DayOfWeek) % 7 + 7 * (Week - 1);
            if (day > length) day -= 7;
            return (first.DayNumber + day - 1) * TicksPerDay + TimeOfDay.Ticks;
        }
    }
}
