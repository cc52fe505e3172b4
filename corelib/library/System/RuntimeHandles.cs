using System.Runtime.Serialization;
using Interp.Reflection;

namespace System;

// Each handle holds an object rather than a number, so that it cannot be made from plain bytes.

public struct RuntimeTypeHandle : IEquatable<RuntimeTypeHandle>, ISerializable
{
    internal readonly RuntimeType type;

    internal RuntimeTypeHandle(RuntimeType type) => this.type = type;

    public readonly nint Value => type is null ? 0 : type.isHandleKnown ? type.handle : MakeKnown(type);

    public static bool operator ==(RuntimeTypeHandle left, object right) => left.Equals(right);
    public static bool operator ==(object left, RuntimeTypeHandle right) => right.Equals(left);
    public static bool operator !=(RuntimeTypeHandle left, object right) => !left.Equals(right);
    public static bool operator !=(object left, RuntimeTypeHandle right) => !right.Equals(left);

    public static RuntimeTypeHandle FromIntPtr(nint value) => new(KnownHandles.Find<RuntimeType>(value));
    public static nint ToIntPtr(RuntimeTypeHandle value) => value.Value;

    public readonly ModuleHandle GetModuleHandle() => (type ?? throw new ArgumentNullException(nameof(type))).Module.ModuleHandle;
    public readonly void GetObjectData(SerializationInfo info, StreamingContext context) => throw new PlatformNotSupportedException();
    public readonly bool Equals(RuntimeTypeHandle handle) => (object)type == handle.type;
    public override readonly bool Equals(object obj) => obj is RuntimeTypeHandle other && Equals(other);
    public override readonly int GetHashCode() => RuntimeHelpers.GetHashCode(type);

    private static nint MakeKnown(RuntimeType type)
    {
        type.isHandleKnown = true;
        return KnownHandles.Add(type.handle, type);
    }
}

public struct RuntimeFieldHandle : IEquatable<RuntimeFieldHandle>, ISerializable
{
    internal readonly RuntimeFieldInfo field;

    internal RuntimeFieldHandle(RuntimeFieldInfo field) => this.field = field;

    public readonly nint Value => this.field is null ? 0 : KnownHandles.Add(this.field.Handle, this.field);

    public static bool operator ==(RuntimeFieldHandle left, RuntimeFieldHandle right) => left.Equals(right);
    public static bool operator !=(RuntimeFieldHandle left, RuntimeFieldHandle right) => !left.Equals(right);

    public static RuntimeFieldHandle FromIntPtr(nint value) => new(KnownHandles.Find<RuntimeFieldInfo>(value));
    public static nint ToIntPtr(RuntimeFieldHandle value) => value.Value;

    public readonly void GetObjectData(SerializationInfo info, StreamingContext context) => throw new PlatformNotSupportedException();
    public readonly bool Equals(RuntimeFieldHandle handle) => (object)field == handle.field;
    public override readonly bool Equals(object obj) => obj is RuntimeFieldHandle other && Equals(other);
    public override readonly int GetHashCode() => RuntimeHelpers.GetHashCode(field);
}

public struct RuntimeMethodHandle : IEquatable<RuntimeMethodHandle>, ISerializable
{
    internal readonly Callable method;

    internal RuntimeMethodHandle(Callable method) => this.method = method;

    public readonly nint Value => method is null ? 0 : KnownHandles.Add(method.Handle, method);

    public static bool operator ==(RuntimeMethodHandle left, RuntimeMethodHandle right) => left.Equals(right);
    public static bool operator !=(RuntimeMethodHandle left, RuntimeMethodHandle right) => !left.Equals(right);

    public static RuntimeMethodHandle FromIntPtr(nint value) => new(KnownHandles.Find<Callable>(value));
    public static nint ToIntPtr(RuntimeMethodHandle value) => value.Value;

    public readonly nint GetFunctionPointer() => method switch
    {
        null => throw new ArgumentNullException(null, "The handle is invalid."),
        ArrayMethod => throw Fail.Lacking("A method of an array type has no address."),
        _ when method.Member.IsDefined(typeof(Runtime.InteropServices.UnmanagedCallersOnlyAttribute), inherit: false) =>
            Hooks.CallbackAddress(method.Handle),
        _ => Natives.FunctionPointer(method.Handle),
    };

    public readonly void GetObjectData(SerializationInfo info, StreamingContext context) => throw new PlatformNotSupportedException();
    public readonly bool Equals(RuntimeMethodHandle handle) => method == handle.method;
    public override readonly bool Equals(object obj) => obj is RuntimeMethodHandle other && Equals(other);
    public override readonly int GetHashCode() => RuntimeHelpers.GetHashCode(method);
}

public struct ModuleHandle : IEquatable<ModuleHandle>
{
    public static readonly ModuleHandle EmptyHandle;

    internal readonly RuntimeModule module;

    internal ModuleHandle(RuntimeModule module) => this.module = module;

    public readonly int MDStreamVersion => module.MDStreamVersion;

    private readonly RuntimeModule Module => module ?? throw new InvalidOperationException("The module handle is not initialized.");

    public static bool operator ==(ModuleHandle left, ModuleHandle right) => left.Equals(right);
    public static bool operator !=(ModuleHandle left, ModuleHandle right) => !left.Equals(right);

    public readonly RuntimeTypeHandle GetRuntimeTypeHandleFromMetadataToken(int typeToken) => ResolveTypeHandle(typeToken);
    public readonly RuntimeFieldHandle GetRuntimeFieldHandleFromMetadataToken(int fieldToken) => ResolveFieldHandle(fieldToken);
    public readonly RuntimeMethodHandle GetRuntimeMethodHandleFromMetadataToken(int methodToken) => ResolveMethodHandle(methodToken);
    public readonly RuntimeTypeHandle ResolveTypeHandle(int typeToken) => Module.ResolveType(typeToken).TypeHandle;
    public readonly RuntimeFieldHandle ResolveFieldHandle(int fieldToken) => Module.ResolveField(fieldToken).FieldHandle;
    public readonly RuntimeMethodHandle ResolveMethodHandle(int methodToken) => Module.ResolveMethod(methodToken).MethodHandle;

    // Only definitions can be resolved, and those need no type arguments.
    public readonly RuntimeTypeHandle ResolveTypeHandle(int typeToken, RuntimeTypeHandle[] typeInstantiationContext,
        RuntimeTypeHandle[] methodInstantiationContext) => ResolveTypeHandle(typeToken);
    public readonly RuntimeFieldHandle ResolveFieldHandle(int fieldToken, RuntimeTypeHandle[] typeInstantiationContext,
        RuntimeTypeHandle[] methodInstantiationContext) => ResolveFieldHandle(fieldToken);
    public readonly RuntimeMethodHandle ResolveMethodHandle(int methodToken, RuntimeTypeHandle[] typeInstantiationContext,
        RuntimeTypeHandle[] methodInstantiationContext) => ResolveMethodHandle(methodToken);

    public readonly bool Equals(ModuleHandle handle) => (object)module == handle.module;
    public override readonly bool Equals(object obj) => obj is ModuleHandle other && Equals(other);
    public override readonly int GetHashCode() => RuntimeHelpers.GetHashCode(module);
}
