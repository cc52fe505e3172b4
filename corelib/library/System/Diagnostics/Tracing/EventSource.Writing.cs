namespace System.Diagnostics.Tracing;

// A source that is not enabled drops what is written to it, unread.
public unsafe partial class EventSource
{
    public void Write(string eventName) => Write(eventName, default(EventSourceOptions));
    public void Write(string eventName, EventSourceOptions options) => Write<object>(eventName, options, null);
    public void Write<T>(string eventName, T data) => Write(eventName, default, data);
    public void Write<T>(string eventName, EventSourceOptions options, T data) => Write(eventName, ref options, ref data);

    public void Write<T>(string eventName, ref EventSourceOptions options, ref T data)
    {
        if (IsEnabled()) SendDescribed(eventName, options, data, CurrentThreadActivityId, default);
    }

    public void Write<T>(string eventName, ref EventSourceOptions options, ref Guid activityId, ref Guid relatedActivityId, ref T data)
    {
        if (IsEnabled()) SendDescribed(eventName, options, data, activityId, relatedActivityId);
    }

    protected void WriteEvent(int eventId) { if (IsEnabled()) Send(eventId, []); }
    protected void WriteEvent(int eventId, int arg1) { if (IsEnabled()) Send(eventId, [arg1]); }
    protected void WriteEvent(int eventId, int arg1, int arg2) { if (IsEnabled()) Send(eventId, [arg1, arg2]); }
    protected void WriteEvent(int eventId, int arg1, int arg2, int arg3) { if (IsEnabled()) Send(eventId, [arg1, arg2, arg3]); }
    protected void WriteEvent(int eventId, int arg1, string arg2) { if (IsEnabled()) Send(eventId, [arg1, arg2]); }
    protected void WriteEvent(int eventId, long arg1) { if (IsEnabled()) SendNarrowed(eventId, [arg1]); }
    protected void WriteEvent(int eventId, long arg1, long arg2) { if (IsEnabled()) SendNarrowed(eventId, [arg1, arg2]); }
    protected void WriteEvent(int eventId, long arg1, long arg2, long arg3) { if (IsEnabled()) SendNarrowed(eventId, [arg1, arg2, arg3]); }
    protected void WriteEvent(int eventId, long arg1, string arg2) { if (IsEnabled()) SendNarrowed(eventId, [arg1, arg2]); }
    protected void WriteEvent(int eventId, long arg1, byte[] arg2) { if (IsEnabled()) SendNarrowed(eventId, [arg1, arg2]); }
    protected void WriteEvent(int eventId, string arg1) { if (IsEnabled()) Send(eventId, [arg1]); }
    protected void WriteEvent(int eventId, string arg1, string arg2) { if (IsEnabled()) Send(eventId, [arg1, arg2]); }
    protected void WriteEvent(int eventId, string arg1, string arg2, string arg3) { if (IsEnabled()) Send(eventId, [arg1, arg2, arg3]); }
    protected void WriteEvent(int eventId, string arg1, int arg2) { if (IsEnabled()) Send(eventId, [arg1, arg2]); }
    protected void WriteEvent(int eventId, string arg1, int arg2, int arg3) { if (IsEnabled()) Send(eventId, [arg1, arg2, arg3]); }
    protected void WriteEvent(int eventId, string arg1, long arg2) { if (IsEnabled()) SendNarrowed(eventId, [arg1, arg2]); }
    protected void WriteEvent(int eventId, byte[] arg1) { if (IsEnabled()) Send(eventId, [arg1]); }
    protected void WriteEvent(int eventId, params object[] args) => WriteEventWithRelatedActivityId(eventId, default, args);

    protected void WriteEvent(int eventId, params EventSourcePrimitive[] args)
    {
        if (IsEnabled()) Send(eventId, Array.ConvertAll(args, arg => arg.value));
    }

    protected void WriteEventWithRelatedActivityId(int eventId, Guid relatedActivityId, params object[] args)
    {
        if (IsEnabled()) Send(eventId, args ?? [], relatedActivityId);
    }

    protected void WriteEventCore(int eventId, int eventDataCount, EventData* data) =>
        WriteEventWithRelatedActivityIdCore(eventId, null, eventDataCount, data);

    protected void WriteEventWithRelatedActivityIdCore(int eventId, Guid* relatedActivityId, int eventDataCount, EventData* data)
    {
        if (!IsEnabled()) return;
        object[] values = EventPayload.Decode(Events.GetValueOrDefault(eventId)?.payloadTypes ?? [], new(data, eventDataCount));
        Send(eventId, values, relatedActivityId is null ? default : *relatedActivityId);
    }

    protected internal struct EventData
    {
        public nint DataPointer { get; set; }
        public int Size { get; set; }
    }

    public readonly struct EventSourcePrimitive
    {
        internal readonly object value;

        private EventSourcePrimitive(object value) => this.value = value;

        public static implicit operator EventSourcePrimitive(bool value) => new(value);
        public static implicit operator EventSourcePrimitive(byte value) => new(value);
        public static implicit operator EventSourcePrimitive(sbyte value) => new(value);
        public static implicit operator EventSourcePrimitive(short value) => new(value);
        public static implicit operator EventSourcePrimitive(ushort value) => new(value);
        public static implicit operator EventSourcePrimitive(int value) => new(value);
        public static implicit operator EventSourcePrimitive(uint value) => new(value);
        public static implicit operator EventSourcePrimitive(long value) => new(value);
        public static implicit operator EventSourcePrimitive(ulong value) => new(value);
        public static implicit operator EventSourcePrimitive(nint value) => new(value);
        public static implicit operator EventSourcePrimitive(nuint value) => new(value);
        public static implicit operator EventSourcePrimitive(float value) => new(value);
        public static implicit operator EventSourcePrimitive(double value) => new(value);
        public static implicit operator EventSourcePrimitive(decimal value) => new(value);
        public static implicit operator EventSourcePrimitive(char value) => new(value);
        public static implicit operator EventSourcePrimitive(string value) => new(value);
        public static implicit operator EventSourcePrimitive(byte[] value) => new(value);
        public static implicit operator EventSourcePrimitive(Guid value) => new(value);
        public static implicit operator EventSourcePrimitive(DateTime value) => new(value);
        public static implicit operator EventSourcePrimitive(Enum value) => new(value);
    }
}
