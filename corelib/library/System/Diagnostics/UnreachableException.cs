namespace System.Diagnostics;

public sealed class UnreachableException : Exception
{
    public UnreachableException() : this(null, null) { }
    public UnreachableException(string message) : this(message, null) { }
    public UnreachableException(string message, Exception innerException)
        : base(message ?? "The program executed an instruction that was thought to be unreachable.", innerException) =>
        HResult = unchecked((int)0x80131500);
}
