using System.Runtime.InteropServices;

namespace Microsoft.Win32.SafeHandles;

public abstract class SafeHandleZeroOrMinusOneIsInvalid : SafeHandle
{
    protected SafeHandleZeroOrMinusOneIsInvalid(bool ownsHandle) : base(0, ownsHandle) { }

    public override bool IsInvalid => handle is 0 or -1;
}

public abstract class SafeHandleMinusOneIsInvalid : SafeHandle
{
    protected SafeHandleMinusOneIsInvalid(bool ownsHandle) : base(-1, ownsHandle) { }

    public override bool IsInvalid => handle == -1;
}

public abstract class CriticalHandleZeroOrMinusOneIsInvalid : CriticalHandle
{
    protected CriticalHandleZeroOrMinusOneIsInvalid() : base(0) { }

    public override bool IsInvalid => handle is 0 or -1;
}

public abstract class CriticalHandleMinusOneIsInvalid : CriticalHandle
{
    protected CriticalHandleMinusOneIsInvalid() : base(-1) { }

    public override bool IsInvalid => handle == -1;
}
