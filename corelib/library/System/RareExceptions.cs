using System.Runtime.Serialization;

namespace System;

// Exceptions that the library never throws, but that programs throw or catch.

[Serializable]
public class AppDomainUnloadedException : SystemException
{
    public AppDomainUnloadedException() : this(null, null) { }
    public AppDomainUnloadedException(string message) : this(message, null) { }
    public AppDomainUnloadedException(string message, Exception innerException)
        : base(message ?? "Attempted to access an unloaded AppDomain.", innerException) =>
        HResult = unchecked((int)0x80131014);
    protected AppDomainUnloadedException(SerializationInfo info, StreamingContext context) : base(info, context) { }
}

[Serializable]
public class CannotUnloadAppDomainException : SystemException
{
    public CannotUnloadAppDomainException() : this(null, null) { }
    public CannotUnloadAppDomainException(string message) : this(message, null) { }
    public CannotUnloadAppDomainException(string message, Exception innerException)
        : base(message ?? "Attempt to unload the AppDomain failed.", innerException) =>
        HResult = unchecked((int)0x80131015);
    protected CannotUnloadAppDomainException(SerializationInfo info, StreamingContext context) : base(info, context) { }
}

[Serializable]
public class TypeUnloadedException : SystemException
{
    public TypeUnloadedException() : this(null, null) { }
    public TypeUnloadedException(string message) : this(message, null) { }
    public TypeUnloadedException(string message, Exception innerException)
        : base(message ?? "Type had been unloaded.", innerException) =>
        HResult = unchecked((int)0x80131013);
    protected TypeUnloadedException(SerializationInfo info, StreamingContext context) : base(info, context) { }
}

[Serializable]
public sealed class ExecutionEngineException : SystemException
{
    public ExecutionEngineException() : this(null, null) { }
    public ExecutionEngineException(string message) : this(message, null) { }
    public ExecutionEngineException(string message, Exception innerException)
        : base(message ?? "Internal error in the runtime.", innerException) =>
        HResult = unchecked((int)0x80131506);
}

[Serializable]
public sealed class MulticastNotSupportedException : SystemException
{
    public MulticastNotSupportedException() : this(null, null) { }
    public MulticastNotSupportedException(string message) : this(message, null) { }
    public MulticastNotSupportedException(string message, Exception inner)
        : base(message ?? "Attempted to add multiple callbacks to a delegate that does not support multicast.", inner) =>
        HResult = unchecked((int)0x80131514);
}

[Serializable]
public class NotFiniteNumberException : ArithmeticException
{
    public NotFiniteNumberException() : this(null, 0, null) { }
    public NotFiniteNumberException(double offendingNumber) =>
        (OffendingNumber, HResult) = (offendingNumber, unchecked((int)0x80131528));
    public NotFiniteNumberException(string message) : this(message, 0, null) { }
    public NotFiniteNumberException(string message, double offendingNumber) : this(message, offendingNumber, null) { }
    public NotFiniteNumberException(string message, Exception innerException) : this(message, 0, innerException) { }
    public NotFiniteNumberException(string message, double offendingNumber, Exception innerException)
        : base(message ?? "Number encountered was not a finite quantity.", innerException) =>
        (OffendingNumber, HResult) = (offendingNumber, unchecked((int)0x80131528));
    protected NotFiniteNumberException(SerializationInfo info, StreamingContext context) : base(info, context) =>
        OffendingNumber = info.GetDouble("OffendingNumber");

    public double OffendingNumber { get; }

    public override void GetObjectData(SerializationInfo info, StreamingContext context)
    {
        base.GetObjectData(info, context);
        info.AddValue("OffendingNumber", OffendingNumber);
    }
}
