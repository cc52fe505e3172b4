namespace System.Reflection;

/// <summary>A pointer as an object, for calls through reflection.</summary>
public sealed unsafe class Pointer
{
    internal readonly nint address;

    internal Pointer(nint address) => this.address = address;

    public static object Box(void* ptr, Type type)
    {
        ArgumentNullException.ThrowIfNull(type);
        if (!type.IsPointer) Fail.Argument("Type must be a Pointer.", nameof(ptr));
        return new Pointer((nint)ptr);
    }

    public static void* Unbox(object ptr) =>
        ptr is Pointer boxed ? (void*)boxed.address : throw new ArgumentException("Type must be a Pointer.", nameof(ptr));

    public override bool Equals(object obj) => obj is Pointer other && other.address == address;
    public override int GetHashCode() => address.GetHashCode();
}
