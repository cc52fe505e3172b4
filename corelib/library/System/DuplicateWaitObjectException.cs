using System.Runtime.Serialization;

namespace System;

[Serializable]
public class DuplicateWaitObjectException : ArgumentException
{
    private const string Usual = "Duplicate objects in argument.";
    private const int Result = unchecked((int)0x80131529);

    public DuplicateWaitObjectException() : this(null, (string)null) { }
    public DuplicateWaitObjectException(string parameterName) : this(parameterName, (string)null) { }
    public DuplicateWaitObjectException(string parameterName, string message) : base(message ?? Usual, parameterName) => HResult = Result;
    public DuplicateWaitObjectException(string message, Exception innerException) : base(message ?? Usual, innerException) => HResult = Result;
    protected DuplicateWaitObjectException(SerializationInfo info, StreamingContext context) : base(info, context) { }
}
