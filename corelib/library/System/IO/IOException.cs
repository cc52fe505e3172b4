using System.Runtime.Serialization;

namespace System.IO;

[Serializable]
public class IOException : SystemException
{
    public IOException() : this("I/O error occurred.", null) { }
    public IOException(string message) : this(message, null) { }
    public IOException(string message, int hresult) : this(message, null) => HResult = hresult;
    public IOException(string message, Exception innerException) : base(message, innerException) =>
        HResult = unchecked((int)0x80131620);
    protected IOException(SerializationInfo info, StreamingContext context) : base(info, context) { }
}

[Serializable]
public class FileNotFoundException : IOException
{
    public FileNotFoundException() : this("Unable to find the specified file.", null, null) { }
    public FileNotFoundException(string message) : this(message, null, null) { }
    public FileNotFoundException(string message, Exception innerException) : this(message, null, innerException) { }
    public FileNotFoundException(string message, string fileName) : this(message, fileName, null) { }
    public FileNotFoundException(string message, string fileName, Exception innerException) : base(message, innerException) =>
        (FileName, HResult) = (fileName, unchecked((int)0x80070002));
    protected FileNotFoundException(SerializationInfo info, StreamingContext context) : base(info, context) =>
        (FileName, FusionLog) = (info.GetString("FileNotFound_FileName"), info.GetString("FileNotFound_FusionLog"));

    public override string Message => GivenMessage
        ?? (FileName is null ? null : $"Could not load file or assembly '{FileName}'. The system cannot find the file specified.\n");
    public string FileName { get; }
    public string FusionLog { get; }

    public override string ToString() => DescribeWithFile(FileName);

    public override void GetObjectData(SerializationInfo info, StreamingContext context)
    {
        base.GetObjectData(info, context);
        info.AddValue("FileNotFound_FileName", FileName, typeof(string));
        info.AddValue("FileNotFound_FusionLog", FusionLog, typeof(string));
    }
}

[Serializable]
public class FileLoadException : IOException
{
    public FileLoadException() : this("Could not load the specified file.", null, null) { }
    public FileLoadException(string message) : this(message, null, null) { }
    public FileLoadException(string message, Exception inner) : this(message, null, inner) { }
    public FileLoadException(string message, string fileName) : this(message, fileName, null) { }
    public FileLoadException(string message, string fileName, Exception inner) : base(message, inner) =>
        (FileName, HResult) = (fileName, unchecked((int)0x80131621));
    protected FileLoadException(SerializationInfo info, StreamingContext context) : base(info, context) =>
        (FileName, FusionLog) = (info.GetString("FileLoad_FileName"), info.GetString("FileLoad_FusionLog"));

    public override string Message => GivenMessage
        ?? $"Could not load file or assembly '{FileName}'. Could not find or load a specific file. (0x80131621)";
    public string FileName { get; }
    public string FusionLog { get; }

    public override string ToString() => DescribeWithFile(FileName);

    public override void GetObjectData(SerializationInfo info, StreamingContext context)
    {
        base.GetObjectData(info, context);
        info.AddValue("FileLoad_FileName", FileName, typeof(string));
        info.AddValue("FileLoad_FusionLog", FusionLog, typeof(string));
    }
}
