using System.Runtime.Serialization;

namespace System.Security;

[Serializable]
public class VerificationException : SystemException
{
    public VerificationException() : this(null, null) { }
    public VerificationException(string message) : this(message, null) { }
    public VerificationException(string message, Exception innerException)
        : base(message ?? "Operation could destabilize the runtime.", innerException) =>
        HResult = unchecked((int)0x8013150D);
    protected VerificationException(SerializationInfo info, StreamingContext context) : base(info, context) { }
}
