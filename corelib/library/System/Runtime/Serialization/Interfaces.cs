namespace System.Runtime.Serialization;

public interface ISerializable
{
    void GetObjectData(SerializationInfo info, StreamingContext context);
}

public interface IDeserializationCallback
{
    void OnDeserialization(object sender);
}

public interface IObjectReference
{
    object GetRealObject(StreamingContext context);
}

public interface ISafeSerializationData
{
    void CompleteDeserialization(object deserialized);
}

public sealed class SafeSerializationEventArgs : EventArgs
{
    private SafeSerializationEventArgs() { }

    public StreamingContext StreamingContext => default;

    // Nothing raises the event that has these arguments, so there is nowhere to keep the state.
    public void AddSerializedState(ISafeSerializationData serializedState) { }
}
