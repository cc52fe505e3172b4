using System.Runtime.Serialization;

namespace System;

[Serializable]
public class ObjectDisposedException : InvalidOperationException
{
    private const string Usual = "Cannot access a disposed object.";

    public ObjectDisposedException(string objectName) : this(objectName, Usual) { }
    public ObjectDisposedException(string objectName, string message) : this(message, (Exception)null) => ObjectName = objectName ?? "";
    public ObjectDisposedException(string message, Exception innerException) : base(message ?? Usual, innerException) =>
        HResult = unchecked((int)0x80131622);
    protected ObjectDisposedException(SerializationInfo info, StreamingContext context) : base(info, context) =>
        ObjectName = info.GetString("ObjectName") ?? "";

    public override string Message => ObjectName.Length == 0 ? base.Message : $"{base.Message}\nObject name: '{ObjectName}'.";
    public string ObjectName { get; } = "";

    public static void ThrowIf(bool condition, object instance)
    {
        if (condition) throw new ObjectDisposedException(instance?.GetType().FullName);
    }

    public static void ThrowIf(bool condition, Type type)
    {
        if (condition) throw new ObjectDisposedException(type?.FullName);
    }

    public override void GetObjectData(SerializationInfo info, StreamingContext context)
    {
        base.GetObjectData(info, context);
        info.AddValue("ObjectName", ObjectName, typeof(string));
    }
}
