namespace System.Runtime.InteropServices;

public interface ICustomMarshaler
{
    object MarshalNativeToManaged(nint pNativeData);
    nint MarshalManagedToNative(object ManagedObj);
    void CleanUpNativeData(nint pNativeData);
    void CleanUpManagedData(object ManagedObj);
    int GetNativeDataSize();
}

public readonly struct HandleRef(object wrapper, nint handle)
{
    public object Wrapper { get; } = wrapper;
    public nint Handle { get; } = handle;

    public static explicit operator nint(HandleRef value) => value.Handle;
    public static nint ToIntPtr(HandleRef value) => value.Handle;
}

public readonly struct CLong(nint value) : IEquatable<CLong>
{
    public CLong(int value) : this((nint)value) { }

    public nint Value { get; } = value;

    public bool Equals(CLong other) => Value == other.Value;
    public override bool Equals(object o) => o is CLong other && Equals(other);
    public override int GetHashCode() => Value.GetHashCode();
    public override string ToString() => Value.ToString();
}

public readonly struct CULong(nuint value) : IEquatable<CULong>
{
    public CULong(uint value) : this((nuint)value) { }

    public nuint Value { get; } = value;

    public bool Equals(CULong other) => Value == other.Value;
    public override bool Equals(object o) => o is CULong other && Equals(other);
    public override int GetHashCode() => Value.GetHashCode();
    public override string ToString() => Value.ToString();
}
