namespace System.Runtime.Serialization;

// Many exception classes declare a serialization constructor that nothing calls. These types exist so that such classes load.
public sealed class SerializationInfo
{
    private SerializationInfo() { }
}

public readonly struct StreamingContext;

public interface ISerializable
{
    void GetObjectData(SerializationInfo info, StreamingContext context);
}
