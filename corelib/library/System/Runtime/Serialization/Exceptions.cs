namespace System.Runtime.Serialization;

[Serializable]
public class SerializationException : SystemException
{
    public SerializationException() : this(null, null) { }
    public SerializationException(string message) : this(message, null) { }
    public SerializationException(string message, Exception innerException)
        : base(message ?? "Serialization error.", innerException) =>
        HResult = unchecked((int)0x8013150C);
    protected SerializationException(SerializationInfo info, StreamingContext context) : base(info, context) { }
}

[Serializable]
public class InvalidDataContractException : Exception
{
    public InvalidDataContractException() : this(null, null) { }
    public InvalidDataContractException(string message) : this(message, null) { }
    public InvalidDataContractException(string message, Exception innerException)
        : base(message, innerException) { }
    protected InvalidDataContractException(SerializationInfo info, StreamingContext context) : base(info, context) { }
}
