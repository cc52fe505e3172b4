using System.Runtime.Serialization;

namespace System.Runtime.InteropServices;

// There is no COM or native code here, but libraries catch and throw these on every platform.

[Serializable]
public class COMException : ExternalException
{
    public COMException() : this(null, null) { }
    public COMException(string message) : this(message, null) { }
    public COMException(string message, Exception inner)
        : base(message ?? "Unexpected HRESULT has been returned from a call to a COM component.", inner) =>
        HResult = unchecked((int)0x80004005);
    public COMException(string message, int errorCode) : this(message, null) => HResult = errorCode;
    protected COMException(SerializationInfo info, StreamingContext context) : base(info, context) { }

    public override string ToString() => base.ToString();
}

[Serializable]
public class SEHException : ExternalException
{
    public SEHException() : this(null, null) { }
    public SEHException(string message) : this(message, null) { }
    public SEHException(string message, Exception inner)
        : base(message ?? "External component has thrown an exception.", inner) =>
        HResult = unchecked((int)0x80004005);
    protected SEHException(SerializationInfo info, StreamingContext context) : base(info, context) { }

    public virtual bool CanResume() => false;
}

[Serializable]
public class InvalidComObjectException : SystemException
{
    public InvalidComObjectException() : this(null, null) { }
    public InvalidComObjectException(string message) : this(message, null) { }
    public InvalidComObjectException(string message, Exception inner)
        : base(message ?? "Attempt has been made to use a COM object that does not have a backing class factory.", inner) =>
        HResult = unchecked((int)0x80131527);
    protected InvalidComObjectException(SerializationInfo info, StreamingContext context) : base(info, context) { }
}

[Serializable]
public class InvalidOleVariantTypeException : SystemException
{
    public InvalidOleVariantTypeException() : this(null, null) { }
    public InvalidOleVariantTypeException(string message) : this(message, null) { }
    public InvalidOleVariantTypeException(string message, Exception inner)
        : base(message ?? "Specified OLE variant was invalid.", inner) =>
        HResult = unchecked((int)0x80131531);
    protected InvalidOleVariantTypeException(SerializationInfo info, StreamingContext context) : base(info, context) { }
}

[Serializable]
public class MarshalDirectiveException : SystemException
{
    public MarshalDirectiveException() : this(null, null) { }
    public MarshalDirectiveException(string message) : this(message, null) { }
    public MarshalDirectiveException(string message, Exception inner)
        : base(message ?? "Marshaling directives are invalid.", inner) =>
        HResult = unchecked((int)0x80131535);
    protected MarshalDirectiveException(SerializationInfo info, StreamingContext context) : base(info, context) { }
}
