using System.Runtime.Serialization;

namespace System;

[Serializable]
public class SystemException : Exception
{
    public SystemException() : this("System error.", null) { }
    public SystemException(string message) : this(message, null) { }
    public SystemException(string message, Exception innerException)
        : base(message, innerException) =>
        HResult = unchecked((int)0x80131501);
    protected SystemException(SerializationInfo info, StreamingContext context) : base(info, context) { }
}

[Serializable]
public class ApplicationException : Exception
{
    public ApplicationException() : this("Error in the application.", null) { }
    public ApplicationException(string message) : this(message, null) { }
    public ApplicationException(string message, Exception innerException)
        : base(message, innerException) =>
        HResult = unchecked((int)0x80131600);
    protected ApplicationException(SerializationInfo info, StreamingContext context) : base(info, context) { }
}

[Serializable]
public class ArithmeticException : SystemException
{
    public ArithmeticException() : this(null, null) { }
    public ArithmeticException(string message) : this(message, null) { }
    public ArithmeticException(string message, Exception innerException)
        : base(message ?? "Overflow or underflow in the arithmetic operation.", innerException) =>
        HResult = unchecked((int)0x80070216);
    protected ArithmeticException(SerializationInfo info, StreamingContext context) : base(info, context) { }
}

[Serializable]
public class DivideByZeroException : ArithmeticException
{
    public DivideByZeroException() : this(null, null) { }
    public DivideByZeroException(string message) : this(message, null) { }
    public DivideByZeroException(string message, Exception innerException)
        : base(message ?? "Attempted to divide by zero.", innerException) =>
        HResult = unchecked((int)0x80020012);
    protected DivideByZeroException(SerializationInfo info, StreamingContext context) : base(info, context) { }
}

[Serializable]
public class OverflowException : ArithmeticException
{
    public OverflowException() : this(null, null) { }
    public OverflowException(string message) : this(message, null) { }
    public OverflowException(string message, Exception innerException)
        : base(message ?? "Arithmetic operation resulted in an overflow.", innerException) =>
        HResult = unchecked((int)0x80131516);
    protected OverflowException(SerializationInfo info, StreamingContext context) : base(info, context) { }
}

[Serializable]
public class ArrayTypeMismatchException : SystemException
{
    public ArrayTypeMismatchException() : this(null, null) { }
    public ArrayTypeMismatchException(string message) : this(message, null) { }
    public ArrayTypeMismatchException(string message, Exception innerException)
        : base(message ?? "Attempted to access an element as a type incompatible with the array.", innerException) =>
        HResult = unchecked((int)0x80131503);
    protected ArrayTypeMismatchException(SerializationInfo info, StreamingContext context) : base(info, context) { }
}

[Serializable]
public sealed class IndexOutOfRangeException : SystemException
{
    public IndexOutOfRangeException() : this(null, null) { }
    public IndexOutOfRangeException(string message) : this(message, null) { }
    public IndexOutOfRangeException(string message, Exception innerException)
        : base(message ?? "Index was outside the bounds of the array.", innerException) =>
        HResult = unchecked((int)0x80131508);
}

[Serializable]
public class InvalidCastException : SystemException
{
    public InvalidCastException() : this(null, null) { }
    public InvalidCastException(string message) : this(message, null) { }
    public InvalidCastException(string message, Exception innerException)
        : base(message ?? "Specified cast is not valid.", innerException) =>
        HResult = unchecked((int)0x80004002);
    public InvalidCastException(string message, int errorCode) : this(message, null) => HResult = errorCode;
    protected InvalidCastException(SerializationInfo info, StreamingContext context) : base(info, context) { }
}

[Serializable]
public class InvalidOperationException : SystemException
{
    public InvalidOperationException() : this(null, null) { }
    public InvalidOperationException(string message) : this(message, null) { }
    public InvalidOperationException(string message, Exception innerException)
        : base(message ?? "Operation is not valid due to the current state of the object.", innerException) =>
        HResult = unchecked((int)0x80131509);
    protected InvalidOperationException(SerializationInfo info, StreamingContext context) : base(info, context) { }
}

[Serializable]
public sealed class InvalidProgramException : SystemException
{
    public InvalidProgramException() : this(null, null) { }
    public InvalidProgramException(string message) : this(message, null) { }
    public InvalidProgramException(string message, Exception inner)
        : base(message ?? "Common Language Runtime detected an invalid program.", inner) =>
        HResult = unchecked((int)0x8013153A);
}

[Serializable]
public class FormatException : SystemException
{
    public FormatException() : this(null, null) { }
    public FormatException(string message) : this(message, null) { }
    public FormatException(string message, Exception innerException)
        : base(message ?? "One of the identified items was in an invalid format.", innerException) =>
        HResult = unchecked((int)0x80131537);
    protected FormatException(SerializationInfo info, StreamingContext context) : base(info, context) { }
}

[Serializable]
public class NotImplementedException : SystemException
{
    public NotImplementedException() : this(null, null) { }
    public NotImplementedException(string message) : this(message, null) { }
    public NotImplementedException(string message, Exception inner)
        : base(message ?? "The method or operation is not implemented.", inner) =>
        HResult = unchecked((int)0x80004001);
    protected NotImplementedException(SerializationInfo info, StreamingContext context) : base(info, context) { }
}

[Serializable]
public class NotSupportedException : SystemException
{
    public NotSupportedException() : this(null, null) { }
    public NotSupportedException(string message) : this(message, null) { }
    public NotSupportedException(string message, Exception innerException)
        : base(message ?? "Specified method is not supported.", innerException) =>
        HResult = unchecked((int)0x80131515);
    protected NotSupportedException(SerializationInfo info, StreamingContext context) : base(info, context) { }
}

[Serializable]
public class PlatformNotSupportedException : NotSupportedException
{
    public PlatformNotSupportedException() : this(null, null) { }
    public PlatformNotSupportedException(string message) : this(message, null) { }
    public PlatformNotSupportedException(string message, Exception inner)
        : base(message ?? "Operation is not supported on this platform.", inner) =>
        HResult = unchecked((int)0x80131539);
    protected PlatformNotSupportedException(SerializationInfo info, StreamingContext context) : base(info, context) { }
}

[Serializable]
public class NullReferenceException : SystemException
{
    public NullReferenceException() : this(null, null) { }
    public NullReferenceException(string message) : this(message, null) { }
    public NullReferenceException(string message, Exception innerException)
        : base(message ?? "Object reference not set to an instance of an object.", innerException) =>
        HResult = unchecked((int)0x80004003);
    protected NullReferenceException(SerializationInfo info, StreamingContext context) : base(info, context) { }
}

[Serializable]
public class OutOfMemoryException : SystemException
{
    public OutOfMemoryException() : this(null, null) { }
    public OutOfMemoryException(string message) : this(message, null) { }
    public OutOfMemoryException(string message, Exception innerException)
        : base(message ?? "Insufficient memory to continue the execution of the program.", innerException) =>
        HResult = unchecked((int)0x8007000E);
    protected OutOfMemoryException(SerializationInfo info, StreamingContext context) : base(info, context) { }
}

[Serializable]
public sealed class InsufficientMemoryException : OutOfMemoryException
{
    public InsufficientMemoryException() : this(null, null) { }
    public InsufficientMemoryException(string message) : this(message, null) { }
    public InsufficientMemoryException(string message, Exception innerException)
        : base(message ?? "Insufficient memory to continue the execution of the program.", innerException) =>
        HResult = unchecked((int)0x8013153D);
}

[Serializable]
public sealed class InsufficientExecutionStackException : SystemException
{
    public InsufficientExecutionStackException() : this(null, null) { }
    public InsufficientExecutionStackException(string message) : this(message, null) { }
    public InsufficientExecutionStackException(string message, Exception innerException)
        : base(message ?? "Insufficient stack to continue executing the program safely. This can happen from having too many "
            + "functions on the call stack or function on the stack using too much stack space.", innerException) =>
        HResult = unchecked((int)0x80131578);
}

[Serializable]
public sealed class StackOverflowException : SystemException
{
    public StackOverflowException() : this(null, null) { }
    public StackOverflowException(string message) : this(message, null) { }
    public StackOverflowException(string message, Exception innerException)
        : base(message ?? "Operation caused a stack overflow.", innerException) =>
        HResult = unchecked((int)0x800703E9);
}

[Serializable]
public class RankException : SystemException
{
    public RankException() : this(null, null) { }
    public RankException(string message) : this(message, null) { }
    public RankException(string message, Exception innerException)
        : base(message ?? "Attempted to operate on an array with the incorrect number of dimensions.", innerException) =>
        HResult = unchecked((int)0x80131517);
    protected RankException(SerializationInfo info, StreamingContext context) : base(info, context) { }
}

[Serializable]
public class TimeoutException : SystemException
{
    public TimeoutException() : this(null, null) { }
    public TimeoutException(string message) : this(message, null) { }
    public TimeoutException(string message, Exception innerException)
        : base(message ?? "The operation has timed out.", innerException) =>
        HResult = unchecked((int)0x80131505);
    protected TimeoutException(SerializationInfo info, StreamingContext context) : base(info, context) { }
}

[Serializable]
public class UnauthorizedAccessException : SystemException
{
    public UnauthorizedAccessException() : this(null, null) { }
    public UnauthorizedAccessException(string message) : this(message, null) { }
    public UnauthorizedAccessException(string message, Exception inner)
        : base(message ?? "Attempted to perform an unauthorized operation.", inner) =>
        HResult = unchecked((int)0x80070005);
    protected UnauthorizedAccessException(SerializationInfo info, StreamingContext context) : base(info, context) { }
}

[Serializable]
public class AccessViolationException : SystemException
{
    public AccessViolationException() : this(null, null) { }
    public AccessViolationException(string message) : this(message, null) { }
    public AccessViolationException(string message, Exception innerException)
        : base(message ?? "Attempted to read or write protected memory. This is often an indication "
            + "that other memory is corrupt.", innerException) =>
        HResult = unchecked((int)0x80004003);
    protected AccessViolationException(SerializationInfo info, StreamingContext context) : base(info, context) { }
}

[Serializable]
public class MemberAccessException : SystemException
{
    public MemberAccessException() : this(null, null) { }
    public MemberAccessException(string message) : this(message, null) { }
    public MemberAccessException(string message, Exception inner)
        : base(message ?? "Cannot access member.", inner) =>
        HResult = unchecked((int)0x8013151A);
    protected MemberAccessException(SerializationInfo info, StreamingContext context) : base(info, context) { }
}

[Serializable]
public class FieldAccessException : MemberAccessException
{
    public FieldAccessException() : this(null, null) { }
    public FieldAccessException(string message) : this(message, null) { }
    public FieldAccessException(string message, Exception inner)
        : base(message ?? "Attempted to access a field that is not accessible by the caller.", inner) =>
        HResult = unchecked((int)0x80131507);
    protected FieldAccessException(SerializationInfo info, StreamingContext context) : base(info, context) { }
}

[Serializable]
public class MethodAccessException : MemberAccessException
{
    public MethodAccessException() : this(null, null) { }
    public MethodAccessException(string message) : this(message, null) { }
    public MethodAccessException(string message, Exception inner)
        : base(message ?? "Attempt to access the method failed.", inner) =>
        HResult = unchecked((int)0x80131510);
    protected MethodAccessException(SerializationInfo info, StreamingContext context) : base(info, context) { }
}

[Serializable]
public class EntryPointNotFoundException : TypeLoadException
{
    public EntryPointNotFoundException() : this(null, null) { }
    public EntryPointNotFoundException(string message) : this(message, null) { }
    public EntryPointNotFoundException(string message, Exception inner)
        : base(message ?? "Entry point was not found.", inner) =>
        HResult = unchecked((int)0x80131523);
    protected EntryPointNotFoundException(SerializationInfo info, StreamingContext context) : base(info, context) { }
}

[Serializable]
public class DllNotFoundException : TypeLoadException
{
    public DllNotFoundException() : this(null, null) { }
    public DllNotFoundException(string message) : this(message, null) { }
    public DllNotFoundException(string message, Exception inner)
        : base(message ?? "Dll was not found.", inner) =>
        HResult = unchecked((int)0x80131524);
    protected DllNotFoundException(SerializationInfo info, StreamingContext context) : base(info, context) { }
}

[Serializable]
public class TypeAccessException : TypeLoadException
{
    public TypeAccessException() : this(null, null) { }
    public TypeAccessException(string message) : this(message, null) { }
    public TypeAccessException(string message, Exception inner)
        : base(message ?? "Attempt to access the type failed.", inner) =>
        HResult = unchecked((int)0x80131543);
    protected TypeAccessException(SerializationInfo info, StreamingContext context) : base(info, context) { }
}

[Serializable]
public sealed class DataMisalignedException : SystemException
{
    public DataMisalignedException() : this(null, null) { }
    public DataMisalignedException(string message) : this(message, null) { }
    public DataMisalignedException(string message, Exception innerException)
        : base(message ?? "A datatype misalignment was detected in a load or store instruction.", innerException) =>
        HResult = unchecked((int)0x80131541);
}
