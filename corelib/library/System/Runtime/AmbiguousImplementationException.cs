namespace System.Runtime;

[Serializable]
public sealed class AmbiguousImplementationException : Exception
{
    public AmbiguousImplementationException() : this(null, null) { }
    public AmbiguousImplementationException(string message) : this(message, null) { }
    public AmbiguousImplementationException(string message, Exception innerException)
        : base(message ?? "Ambiguous implementation found.", innerException) =>
        HResult = unchecked((int)0x8013106A);
}
