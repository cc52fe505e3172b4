using System.Runtime.Serialization;

namespace System.Reflection;

/// <summary>A pointer as an object, for calls through reflection.</summary>
public sealed unsafe class Pointer : ISerializable
{
    internal readonly nint address;
    internal readonly Type type;

    internal Pointer(nint address, Type type) => (this.address, this.type) = (address, type);

    public static object Box(void* ptr, Type type)
    {
        ArgumentNullException.ThrowIfNull(type);
        if (!type.IsPointer) Fail.Argument("Type must be a Pointer.", nameof(ptr));
        return new Pointer((nint)ptr, RuntimeType.Of(type));
    }

    public static void* Unbox(object ptr) =>
        ptr is Pointer boxed ? (void*)boxed.address : throw new ArgumentException("Type must be a Pointer.", nameof(ptr));

    public override bool Equals(object obj) => obj is Pointer other && other.address == address;
    public override int GetHashCode() => address.GetHashCode();

    void ISerializable.GetObjectData(SerializationInfo info, StreamingContext context) => throw new PlatformNotSupportedException();
}
