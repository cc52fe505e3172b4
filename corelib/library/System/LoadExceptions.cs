using System.Runtime.Serialization;

namespace System;

public sealed class TypeInitializationException : SystemException
{
    public TypeInitializationException(string fullTypeName, Exception innerException)
        : base($"The type initializer for '{fullTypeName}' threw an exception.", innerException) =>
        (TypeName, HResult) = (fullTypeName ?? "", unchecked((int)0x80131534));

    public string TypeName { get; }
}

public class TypeLoadException : SystemException
{
    public TypeLoadException() : this(null, null) { }
    public TypeLoadException(string message) : this(message, null) { }
    public TypeLoadException(string message, Exception inner) : base(message ?? "Failure has occurred while loading a type.", inner) =>
        HResult = unchecked((int)0x80131522);
    protected TypeLoadException(SerializationInfo info, StreamingContext context) : base(info, context) { }
}

public class BadImageFormatException : SystemException
{
    public BadImageFormatException() : this(null, null, null) { }
    public BadImageFormatException(string message) : this(message, null, null) { }
    public BadImageFormatException(string message, Exception inner) : this(message, null, inner) { }
    public BadImageFormatException(string message, string fileName) : this(message, fileName, null) { }
    public BadImageFormatException(string message, string fileName, Exception inner)
        : base(message ?? "Format of the executable (.exe) or library (.dll) is invalid.", inner) =>
        (FileName, HResult) = (fileName, unchecked((int)0x8007000B));

    public string FileName { get; }
}

public class MissingMemberException : MemberAccessException
{
    public MissingMemberException() : this((string)null) { }
    public MissingMemberException(string message) : this(message, (Exception)null) { }
    public MissingMemberException(string message, Exception inner) : base(message ?? "Attempted to access a missing member.", inner) =>
        HResult = unchecked((int)0x80131512);
    public MissingMemberException(string className, string memberName) : this($"Member '{className}.{memberName}' not found.") { }
}

public class MissingMethodException : MissingMemberException
{
    public MissingMethodException() : this((string)null) { }
    public MissingMethodException(string message) : this(message, (Exception)null) { }
    public MissingMethodException(string message, Exception inner) : base(message ?? "Attempted to access a missing method.", inner) =>
        HResult = unchecked((int)0x80131513);
    public MissingMethodException(string className, string methodName) : this($"Method '{className}.{methodName}' not found.") { }
}

public class MissingFieldException : MissingMemberException
{
    public MissingFieldException() : this((string)null) { }
    public MissingFieldException(string message) : this(message, (Exception)null) { }
    public MissingFieldException(string message, Exception inner) : base(message ?? "Attempted to access a non-existing field.", inner) =>
        HResult = unchecked((int)0x80131511);
    public MissingFieldException(string className, string fieldName) : this($"Field '{className}.{fieldName}' not found.") { }
}
