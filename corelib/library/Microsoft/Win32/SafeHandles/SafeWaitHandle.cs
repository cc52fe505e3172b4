namespace Microsoft.Win32.SafeHandles;

/// <summary>Its number means something only to this library, which gives one out when a program first asks.</summary>
public sealed class SafeWaitHandle : SafeHandleZeroOrMinusOneIsInvalid
{
    private static nint lastIssued;

    public SafeWaitHandle() : base(ownsHandle: true) { }
    public SafeWaitHandle(nint existingHandle, bool ownsHandle) : base(ownsHandle) => SetHandle(existingHandle);
    internal SafeWaitHandle(Waitable target) : this(++lastIssued, ownsHandle: true) => Targets[handle] = target;

    private static Dictionary<nint, Waitable> Targets => field ??= [];

    internal static Waitable TargetOf(nint number) =>
        Targets.TryGetValue(number, out Waitable target) ? target : throw new InvalidOperationException("The handle is invalid.");

    protected override bool ReleaseHandle() => Targets.Remove(handle);
}
