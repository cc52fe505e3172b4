using System.Runtime.Serialization;

namespace System;

[Serializable]
public sealed class TypeInitializationException : SystemException
{
    public TypeInitializationException(string fullTypeName, Exception innerException)
        : base($"The type initializer for '{fullTypeName}' threw an exception.", innerException) =>
        (TypeName, HResult) = (fullTypeName ?? "", unchecked((int)0x80131534));

    public string TypeName { get; }

    public override void GetObjectData(SerializationInfo info, StreamingContext context)
    {
        base.GetObjectData(info, context);
        info.AddValue("TypeName", TypeName, typeof(string));
    }
}

[Serializable]
public class TypeLoadException : SystemException
{
    public TypeLoadException() : this(null, null) { }
    public TypeLoadException(string message) : this(message, null) { }
    public TypeLoadException(string message, Exception inner) : base(message ?? "Failure has occurred while loading a type.", inner) =>
        HResult = unchecked((int)0x80131522);
    protected TypeLoadException(SerializationInfo info, StreamingContext context) : base(info, context) =>
        TypeName = info.GetString("TypeLoadClassName");

    public override string Message => base.Message;
    public string TypeName { get => field ?? ""; internal init; }

    public override void GetObjectData(SerializationInfo info, StreamingContext context)
    {
        base.GetObjectData(info, context);
        info.AddValue("TypeLoadClassName", TypeName is "" ? null : TypeName, typeof(string));
        info.AddValue("TypeLoadAssemblyName", null, typeof(string));
        info.AddValue("TypeLoadMessageArg", null, typeof(string));
        info.AddValue("TypeLoadResourceID", 0);
    }
}

[Serializable]
public class BadImageFormatException : SystemException
{
    public BadImageFormatException() : this("Format of the executable (.exe) or library (.dll) is invalid.", null, null) { }
    public BadImageFormatException(string message) : this(message, null, null) { }
    public BadImageFormatException(string message, Exception inner) : this(message, null, inner) { }
    public BadImageFormatException(string message, string fileName) : this(message, fileName, null) { }
    public BadImageFormatException(string message, string fileName, Exception inner) : base(message, inner) =>
        (FileName, HResult) = (fileName, unchecked((int)0x8007000B));
    protected BadImageFormatException(SerializationInfo info, StreamingContext context) : base(info, context) =>
        (FileName, FusionLog) = (info.GetString("BadImageFormat_FileName"), info.GetString("BadImageFormat_FusionLog"));

    public override string Message => GivenMessage
        ?? $"Could not load file or assembly '{FileName}'. An attempt was made to load a program with an incorrect format.\n";
    public string FileName { get; }
    public string FusionLog { get; }

    public override string ToString() => DescribeWithFile(FileName, beforeInner: "");

    public override void GetObjectData(SerializationInfo info, StreamingContext context)
    {
        base.GetObjectData(info, context);
        info.AddValue("BadImageFormat_FileName", FileName, typeof(string));
        info.AddValue("BadImageFormat_FusionLog", FusionLog, typeof(string));
    }
}

[Serializable]
public class MissingMemberException : MemberAccessException
{
    protected string ClassName;
    protected string MemberName;
    protected byte[] Signature;

    public MissingMemberException() : this((string)null) { }
    public MissingMemberException(string message) : this(message, (Exception)null) { }
    public MissingMemberException(string message, Exception inner) : base(message ?? "Attempted to access a missing member.", inner) =>
        HResult = unchecked((int)0x80131512);
    public MissingMemberException(string className, string memberName) =>
        (ClassName, MemberName, HResult) = (className, memberName, unchecked((int)0x80131512));
    protected MissingMemberException(SerializationInfo info, StreamingContext context) : base(info, context)
    {
        (ClassName, MemberName) = (info.GetString("MMClassName"), info.GetString("MMMemberName"));
        Signature = (byte[])info.GetValue("MMSignature", typeof(byte[]));
    }

    public override string Message => ClassName is null ? base.Message : $"Member '{ClassName}.{MemberName}' not found.";

    public override void GetObjectData(SerializationInfo info, StreamingContext context)
    {
        base.GetObjectData(info, context);
        info.AddValue("MMClassName", ClassName, typeof(string));
        info.AddValue("MMMemberName", MemberName, typeof(string));
        info.AddValue("MMSignature", Signature, typeof(byte[]));
    }
}

[Serializable]
public class MissingMethodException : MissingMemberException
{
    public MissingMethodException() : this((string)null) { }
    public MissingMethodException(string message) : this(message, (Exception)null) { }
    public MissingMethodException(string message, Exception inner) : base(message ?? "Attempted to access a missing method.", inner) =>
        HResult = unchecked((int)0x80131513);
    public MissingMethodException(string className, string methodName) =>
        (ClassName, MemberName, HResult) = (className, methodName, unchecked((int)0x80131513));
    protected MissingMethodException(SerializationInfo info, StreamingContext context) : base(info, context) { }

    public override string Message => ClassName is null ? base.Message : $"Method '{ClassName}.{MemberName}' not found.";
}

[Serializable]
public class MissingFieldException : MissingMemberException
{
    public MissingFieldException() : this((string)null) { }
    public MissingFieldException(string message) : this(message, (Exception)null) { }
    public MissingFieldException(string message, Exception inner) : base(message ?? "Attempted to access a non-existing field.", inner) =>
        HResult = unchecked((int)0x80131511);
    public MissingFieldException(string className, string fieldName) =>
        (ClassName, MemberName, HResult) = (className, fieldName, unchecked((int)0x80131511));
    protected MissingFieldException(SerializationInfo info, StreamingContext context) : base(info, context) { }

    public override string Message => ClassName is null ? base.Message : $"Field '{ClassName}.{MemberName}' not found.";
}
