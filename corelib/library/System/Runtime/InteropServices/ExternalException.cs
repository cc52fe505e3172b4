using System.Runtime.Serialization;

namespace System.Runtime.InteropServices;

/// <summary>What the failure of a host's function is thrown as.</summary>
[Serializable]
public class ExternalException : SystemException
{
    public ExternalException() : this(null, null) { }
    public ExternalException(string message) : this(message, null) { }
    public ExternalException(string message, int errorCode) : this(message, null) => HResult = errorCode;
    public ExternalException(string message, Exception inner)
        : base(message ?? "External component has thrown an exception.", inner) =>
        HResult = unchecked((int)0x80004005);
    protected ExternalException(SerializationInfo info, StreamingContext context) : base(info, context) { }

    public virtual int ErrorCode => HResult;

    public override string ToString() => Describe($"0x{HResult:X8}");

    private protected string Describe(string code)
    {
        string text = $"{GetType()} ({code})";
        if (Message is { Length: > 0 } said) text += ": " + said;
        if (InnerException != null) text += "\n ---> " + InnerException;
        return StackTrace is { } frames ? text + "\n" + frames : text;
    }
}
