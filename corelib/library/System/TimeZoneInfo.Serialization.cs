using System.Runtime.Serialization;

namespace System;

// What a formatter stores of a zone. Nothing can make one from that, so there is nothing to check afterwards.
public sealed partial class TimeZoneInfo : ISerializable, IDeserializationCallback
{
    void IDeserializationCallback.OnDeserialization(object sender) { }

    void ISerializable.GetObjectData(SerializationInfo info, StreamingContext context)
    {
        ArgumentNullException.ThrowIfNull(info);
        info.AddValue(nameof(Id), Id);
        info.AddValue(nameof(DisplayName), DisplayName);
        info.AddValue(nameof(StandardName), StandardName);
        info.AddValue(nameof(DaylightName), DaylightName);
        info.AddValue(nameof(BaseUtcOffset), BaseUtcOffset);
        info.AddValue("AdjustmentRules", rules?.ToAdjustmentRules());
        info.AddValue(nameof(SupportsDaylightSavingTime), SupportsDaylightSavingTime);
    }

    public sealed partial class AdjustmentRule : ISerializable, IDeserializationCallback
    {
        void IDeserializationCallback.OnDeserialization(object sender) { }

        void ISerializable.GetObjectData(SerializationInfo info, StreamingContext context)
        {
            ArgumentNullException.ThrowIfNull(info);
            info.AddValue(nameof(DateStart), DateStart);
            info.AddValue(nameof(DateEnd), DateEnd);
            info.AddValue(nameof(DaylightDelta), DaylightDelta);
            info.AddValue(nameof(DaylightTransitionStart), DaylightTransitionStart);
            info.AddValue(nameof(DaylightTransitionEnd), DaylightTransitionEnd);
            info.AddValue(nameof(BaseUtcOffsetDelta), BaseUtcOffsetDelta);
            info.AddValue("NoDaylightTransitions", false);
        }
    }

    public readonly partial struct TransitionTime : ISerializable, IDeserializationCallback
    {
        void IDeserializationCallback.OnDeserialization(object sender) { }

        void ISerializable.GetObjectData(SerializationInfo info, StreamingContext context)
        {
            ArgumentNullException.ThrowIfNull(info);
            info.AddValue(nameof(TimeOfDay), TimeOfDay);
            info.AddValue(nameof(Month), (byte)Month);
            info.AddValue(nameof(Week), (byte)Week);
            info.AddValue(nameof(Day), (byte)Day);
            info.AddValue(nameof(DayOfWeek), DayOfWeek);
            info.AddValue(nameof(IsFixedDateRule), IsFixedDateRule);
        }
    }
}
