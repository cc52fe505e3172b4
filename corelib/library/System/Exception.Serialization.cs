using System.Collections;
using System.Runtime.Serialization;

namespace System;

public partial class Exception : ISerializable
{
    protected Exception(SerializationInfo info, StreamingContext context)
    {
        ArgumentNullException.ThrowIfNull(info);
        message = info.GetString("Message");
        data = info.Find<IDictionary>("Data");
        InnerException = (Exception)info.GetValue("InnerException", typeof(Exception));
        HelpLink = info.GetString("HelpURL");
        string frames = info.GetString("StackTraceString");
        string earlierFrames = info.GetString("RemoteStackTraceString");
        stackTrace = earlierFrames is null ? frames : earlierFrames + frames;
        HResult = info.GetInt32("HResult");
        Source = info.GetString("Source");
    }

    protected event EventHandler<SafeSerializationEventArgs> SerializeObjectState
    {
        add => throw NoSafeSerialization();
        remove => throw NoSafeSerialization();
    }

    public virtual void GetObjectData(SerializationInfo info, StreamingContext context)
    {
        ArgumentNullException.ThrowIfNull(info);
        info.AddValue("ClassName", GetType().ToString(), typeof(string));
        info.AddValue("Message", message, typeof(string));
        info.AddValue("Data", data, typeof(IDictionary));
        info.AddValue("InnerException", InnerException, typeof(Exception));
        info.AddValue("HelpURL", HelpLink, typeof(string));
        info.AddValue("StackTraceString", StackTrace, typeof(string));
        info.AddValue("RemoteStackTraceString", null, typeof(string));
        info.AddValue("RemoteStackIndex", 0, typeof(int));
        info.AddValue("ExceptionMethod", null, typeof(string));
        info.AddValue("HResult", HResult);
        info.AddValue("Source", Source, typeof(string));
        info.AddValue("WatsonBuckets", null, typeof(byte[]));
    }

    private static PlatformNotSupportedException NoSafeSerialization() => new("Secure binary serialization is not supported on this platform.");
}
