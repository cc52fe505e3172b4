namespace System.Runtime.InteropServices;

// Each of these is a GCHandle. Its target is cast, since a handle can be made from any number.

public struct GCHandle<T> : IEquatable<GCHandle<T>>, IDisposable where T : class
{
    private GCHandle handle;

    public GCHandle(T target) => handle = GCHandle.Alloc(target);

    public readonly bool IsAllocated => handle.IsAllocated;
    public readonly T Target { get => (T)handle.RequiredSlot.Target; set => handle.RequiredSlot.Target = value; }

    public static GCHandle<T> FromIntPtr(nint value) => new() { handle = GCHandle.OfNumber(value) };
    public static nint ToIntPtr(GCHandle<T> value) => (nint)value.handle;

    public void Dispose() => handle.FreeIfAllocated();
    public readonly bool Equals(GCHandle<T> other) => handle == other.handle;
    public override readonly bool Equals(object obj) => obj is GCHandle<T> other && Equals(other);
    public override readonly int GetHashCode() => handle.GetHashCode();
}

public struct PinnedGCHandle<T> : IEquatable<PinnedGCHandle<T>>, IDisposable where T : class
{
    private GCHandle handle;

    public PinnedGCHandle(T target) => handle = GCHandle.PinAnything(target);

    public readonly bool IsAllocated => handle.IsAllocated;
    public readonly T Target { get => (T)handle.RequiredSlot.Target; set => handle.RequiredSlot.Target = value; }

    public static PinnedGCHandle<T> FromIntPtr(nint value) => new() { handle = GCHandle.OfNumber(value) };
    public static nint ToIntPtr(PinnedGCHandle<T> value) => (nint)value.handle;

    public readonly unsafe void* GetAddressOfObjectData() => Target is { } target ? Unsafe.AsPointer(in Natives.ObjectData(target)) : null;

    public void Dispose() => handle.FreeIfAllocated();
    public readonly bool Equals(PinnedGCHandle<T> other) => handle == other.handle;
    public override readonly bool Equals(object obj) => obj is PinnedGCHandle<T> other && Equals(other);
    public override readonly int GetHashCode() => handle.GetHashCode();
}

public struct WeakGCHandle<T> : IEquatable<WeakGCHandle<T>>, IDisposable where T : class
{
    private GCHandle handle;

    public WeakGCHandle(T target, bool trackResurrection = false) =>
        handle = GCHandle.Alloc(target, trackResurrection ? GCHandleType.WeakTrackResurrection : GCHandleType.Weak);

    public readonly bool IsAllocated => handle.IsAllocated;

    public static WeakGCHandle<T> FromIntPtr(nint value) => new() { handle = GCHandle.OfNumber(value) };
    public static nint ToIntPtr(WeakGCHandle<T> value) => (nint)value.handle;

    public readonly bool TryGetTarget(out T target) => (target = (T)handle.RequiredSlot.Target) != null;
    public readonly void SetTarget(T target) => handle.RequiredSlot.Target = target;
    public void Dispose() => handle.FreeIfAllocated();
    public readonly bool Equals(WeakGCHandle<T> other) => handle == other.handle;
    public override readonly bool Equals(object obj) => obj is WeakGCHandle<T> other && Equals(other);
    public override readonly int GetHashCode() => handle.GetHashCode();
}

#pragma warning disable CS8500 // As on .NET, the elements may be references.
public static unsafe class GCHandleExtensions
{
    public static T* GetAddressOfArrayData<T>(this PinnedGCHandle<T[]> handle) =>
        handle.Target is { } array ? (T*)Unsafe.AsPointer(in Natives.ArrayData(array)) : null;

    public static char* GetAddressOfStringData(this PinnedGCHandle<string> handle) =>
        handle.Target is { } text ? (char*)Unsafe.AsPointer(in text.GetPinnableReference()) : null;
}
