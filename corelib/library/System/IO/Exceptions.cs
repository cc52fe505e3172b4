using System.Runtime.Serialization;

namespace System.IO;

[Serializable]
public class DirectoryNotFoundException : IOException
{
    public DirectoryNotFoundException() : this(null, null) { }
    public DirectoryNotFoundException(string message) : this(message, null) { }
    public DirectoryNotFoundException(string message, Exception innerException)
        : base(message ?? "Attempted to access a path that is not on the disk.", innerException) => HResult = unchecked((int)0x80070003);
    protected DirectoryNotFoundException(SerializationInfo info, StreamingContext context) : base(info, context) { }
}

[Serializable]
public class EndOfStreamException : IOException
{
    public EndOfStreamException() : this(null, null) { }
    public EndOfStreamException(string message) : this(message, null) { }
    public EndOfStreamException(string message, Exception innerException)
        : base(message ?? "Attempted to read past the end of the stream.", innerException) => HResult = unchecked((int)0x80070026);
    protected EndOfStreamException(SerializationInfo info, StreamingContext context) : base(info, context) { }

    internal static EndOfStreamException Reached() => new("Unable to read beyond the end of the stream.");
}

[Serializable]
public class PathTooLongException : IOException
{
    public PathTooLongException() : this(null, null) { }
    public PathTooLongException(string message) : this(message, null) { }
    public PathTooLongException(string message, Exception innerException)
        : base(message ?? "The specified file name or path is too long, or a component of the specified path is too long.",
            innerException) =>
        HResult = unchecked((int)0x800700CE);
    protected PathTooLongException(SerializationInfo info, StreamingContext context) : base(info, context) { }
}

[Serializable]
public sealed class InvalidDataException : SystemException
{
    public InvalidDataException() : this(null, null) { }
    public InvalidDataException(string message) : this(message, null) { }
    public InvalidDataException(
        string message, Exception innerException) : base(message ?? "Found invalid data while decoding.", innerException) { }
}
