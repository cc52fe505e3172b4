using System.Runtime.Serialization;
using System.Threading;

namespace System;

[Serializable]
public class OperationCanceledException : SystemException
{
    public OperationCanceledException() : this(null, null, default) { }
    public OperationCanceledException(string message) : this(message, null, default) { }
    public OperationCanceledException(string message, Exception innerException) : this(message, innerException, default) { }
    public OperationCanceledException(CancellationToken token) : this(null, null, token) { }
    public OperationCanceledException(string message, CancellationToken token) : this(message, null, token) { }

    public OperationCanceledException(string message, Exception innerException, CancellationToken token)
        : base(message ?? "The operation was canceled.", innerException)
    {
        CancellationToken = token;
        HResult = unchecked((int)0x8013153B);
    }

    protected OperationCanceledException(SerializationInfo info, StreamingContext context) : base(info, context) { }

    public CancellationToken CancellationToken { get; }
}
