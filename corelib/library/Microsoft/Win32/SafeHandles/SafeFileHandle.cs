using System.IO;
using Interp.Foreign;

namespace Microsoft.Win32.SafeHandles;

/// <summary>A file's descriptor. One that the base library did not open is of use only where native code is allowed.</summary>
public sealed class SafeFileHandle : SafeHandleZeroOrMinusOneIsInvalid
{
    /// <summary>For a descriptor from elsewhere, this has a copy of it.</summary>
    private OpenFile file;
    private readonly bool isOwnFile;

    public SafeFileHandle() : this(-1, ownsHandle: true) { }
    public SafeFileHandle(nint preexistingHandle, bool ownsHandle) : base(ownsHandle) => SetHandle(preexistingHandle);
    internal SafeFileHandle(OpenFile file) : this(file.Number, ownsHandle: true) => (this.file, isOwnFile) = (file, true);

    public bool IsAsync => file?.IsAsync ?? false;
    public override bool IsInvalid => handle is < 0 or > int.MaxValue;

    internal static OpenFile FileOf(SafeFileHandle handle, [CallerArgumentExpression(nameof(handle))] string name = null)
    {
        ArgumentNullException.ThrowIfNull(handle, name);
        if (handle.IsInvalid) Fail.Argument("Invalid handle.", name);
        if (handle.IsClosed) throw new ObjectDisposedException(null, "Cannot access a closed file.");
        return handle.file ??= new OpenFile(handle);
    }

    protected override void Dispose(bool disposing)
    {
        if (!isOwnFile) file?.Release();
        base.Dispose(disposing);
    }

    protected override bool ReleaseHandle()
    {
        if (!isOwnFile) return Natives.AllowsNativeCode() && Libc.close((int)handle) == 0;
        file.Release();
        return true;
    }
}
