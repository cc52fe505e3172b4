using System.Runtime.Serialization;

namespace System.IO;

public class IOException : SystemException
{
    public IOException() : this(null, null) { }
    public IOException(string message) : this(message, null) { }
    public IOException(string message, int hresult) : this(message, null) => HResult = hresult;
    public IOException(string message, Exception innerException) : base(message ?? "I/O error occurred.", innerException) =>
        HResult = unchecked((int)0x80131620);
    protected IOException(SerializationInfo info, StreamingContext context) : base(info, context) { }
}

public class FileNotFoundException : IOException
{
    public FileNotFoundException() : this(null, null, null) { }
    public FileNotFoundException(string message) : this(message, null, null) { }
    public FileNotFoundException(string message, Exception innerException) : this(message, null, innerException) { }
    public FileNotFoundException(string message, string fileName) : this(message, fileName, null) { }
    public FileNotFoundException(string message, string fileName, Exception innerException)
        : base(message ?? "Unable to find the specified file.", innerException) =>
        (FileName, HResult) = (fileName, unchecked((int)0x80070002));

    public string FileName { get; }
}
