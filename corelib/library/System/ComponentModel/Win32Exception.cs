using System.Runtime.InteropServices;
using System.Runtime.Serialization;

namespace System.ComponentModel;

/// <summary>Outside Windows, the error is the C library's number.</summary>
[Serializable]
public class Win32Exception : ExternalException, ISerializable
{
    private const int UnspecifiedFailure = unchecked((int)0x80004005);

    public Win32Exception() : this(Marshal.GetLastPInvokeError()) { }
    public Win32Exception(int error) : this(error, SystemErrors.Describe(error)) { }
    public Win32Exception(int error, string message) : base(message) => NativeErrorCode = error;
    public Win32Exception(string message) : this(message, null) { }
    public Win32Exception(string message, Exception innerException) : base(message, innerException) =>
        NativeErrorCode = Marshal.GetLastPInvokeError();

    protected Win32Exception(SerializationInfo info, StreamingContext context) : base(info, context) =>
        NativeErrorCode = info.GetInt32(nameof(NativeErrorCode));

    public int NativeErrorCode { get; }

    public override void GetObjectData(SerializationInfo info, StreamingContext context)
    {
        base.GetObjectData(info, context);
        info.AddValue(nameof(NativeErrorCode), NativeErrorCode);
    }

    public override string ToString()
    {
        if (NativeErrorCode == 0 || NativeErrorCode == HResult) return base.ToString();
        string code = NativeErrorCode < 0 ? $"0x{NativeErrorCode:X8}" : $"{NativeErrorCode}";
        return Describe(HResult == UnspecifiedFailure ? code : $"{HResult:X8}, {code}");
    }
}
