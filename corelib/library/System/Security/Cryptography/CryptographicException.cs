using System.Runtime.Serialization;

namespace System.Security.Cryptography;

[Serializable]
public class CryptographicException : SystemException
{
    private const string Usual = "Error occurred during a cryptographic operation.";

    public CryptographicException() : base(Usual) { }
    public CryptographicException(int hr) : base(Usual) => HResult = hr;
    public CryptographicException(string message) : base(message ?? Usual) { }
    public CryptographicException(string message, Exception inner) : base(message ?? Usual, inner) { }
    public CryptographicException(string format, string insert) : base(string.Format(format, insert)) { }
    protected CryptographicException(SerializationInfo info, StreamingContext context) : base(info, context) { }
}
