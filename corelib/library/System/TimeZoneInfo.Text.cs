using System.Globalization;
using System.Runtime.Serialization;
using System.Text;

namespace System;

// A whole zone as one string: fields that end with semicolons, with each rule and transition in brackets.
public sealed partial class TimeZoneInfo
{
    private const string DatePattern = "MM:dd:yyyy", ClockPattern = "HH:mm:ss.FFF";

    public string ToSerializedString()
    {
        var text = new StringBuilder();
        Write(Id, BaseUtcOffset.TotalMinutes, DisplayName, StandardName, DaylightName);
        foreach (AdjustmentRule rule in GetAdjustmentRules())
        {
            text.Append('[');
            Write(Text(rule.DateStart, DatePattern), Text(rule.DateEnd, DatePattern), rule.DaylightDelta.TotalMinutes);
            WriteTransition(rule.DaylightTransitionStart);
            WriteTransition(rule.DaylightTransitionEnd);
            if (rule.BaseUtcOffsetDelta != TimeSpan.Zero) Write(rule.BaseUtcOffsetDelta.TotalMinutes);
            text.Append(']');
        }
        return text.Append(';').ToString();

        static string Text(DateTime time, string pattern) => time.ToString(pattern, CultureInfo.InvariantCulture);

        void WriteTransition(TransitionTime time)
        {
            text.Append('[');
            Write(time.IsFixedDateRule ? 1 : 0, Text(time.TimeOfDay, ClockPattern), time.Month);
            if (time.IsFixedDateRule) Write(time.Day);
            else Write(time.Week, (int)time.DayOfWeek);
            text.Append("];");
        }

        void Write(params ReadOnlySpan<object> fields)
        {
            foreach (object value in fields)
            {
                foreach (char next in Convert.ToString(value, CultureInfo.InvariantCulture))
                    (next is '\\' or '[' or ']' or ';' ? text.Append('\\') : text).Append(next);
                text.Append(';');
            }
        }
    }

    public static TimeZoneInfo FromSerializedString(string source)
    {
        if (Chars.Of(source).IsEmpty) Fail.Argument("The specified serialized string '' is not supported.", nameof(source));
        try
        {
            return new SerializedZone(source).TakeZone();
        }
        catch (Exception cause) when (cause is FormatException or OverflowException or ArgumentException or InvalidTimeZoneException)
        {
            throw new SerializationException("An error occurred while deserializing the object.  The serialized data is corrupt.", cause);
        }
    }

    private ref struct SerializedZone(string source)
    {
        private TextCursor text = new(source);

        internal TimeZoneInfo TakeZone()
        {
            (string id, TimeSpan offset) = (TakeField(), TakeMinutes());
            (string display, string standard, string daylight) = (TakeField(), TakeField(), TakeField());
            var rules = new List<AdjustmentRule>();
            while (text.Take('['))
            {
                (DateTime first, DateTime last, TimeSpan saving) = (TakeTime(DatePattern), TakeTime(DatePattern), TakeMinutes());
                (TransitionTime start, TransitionTime end) = (TakeTransition(), TakeTransition());
                rules.Add(new(first, last, saving, start, end, text.Next == ']' ? TimeSpan.Zero : TakeMinutes()));
                Expect("]");
            }
            Expect(";");
            return Custom(id, offset, display, standard, daylight, rules.ToArray());
        }

        private TransitionTime TakeTransition()
        {
            Expect("[");
            (bool isFixed, DateTime time, int month) = (TakeNumber() == 1, TakeTime(ClockPattern), TakeNumber());
            TransitionTime transition = isFixed
                ? TransitionTime.CreateFixedDateRule(time, month, TakeNumber())
                : TransitionTime.CreateFloatingDateRule(time, month, TakeNumber(), (DayOfWeek)TakeNumber());
            Expect("];");
            return transition;
        }

        private int TakeNumber() => int.Parse(TakeField(), CultureInfo.InvariantCulture);
        private TimeSpan TakeMinutes() => TimeSpan.FromMinutes(TakeNumber());
        private DateTime TakeTime(string pattern) =>
            DateTime.ParseExact(TakeField(), pattern, CultureInfo.InvariantCulture, DateTimeStyles.NoCurrentDateDefault);

        private string TakeField()
        {
            var value = new StringBuilder();
            while (!text.Take(';'))
            {
                bool isEscaped = text.Take('\\');
                if (text.AtEnd || (!isEscaped && text.Next is '[' or ']')) throw TimePattern.Invalid();
                value.Append(text.Next);
                text.Take(text.Next);
            }
            return value.ToString();
        }

        private void Expect(string expected)
        {
            if (!text.Take(expected)) throw TimePattern.Invalid();
        }
    }
}
