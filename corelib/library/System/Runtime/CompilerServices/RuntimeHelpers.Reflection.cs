using System.Reflection;
using System.Runtime.InteropServices;
using Interp.Reflection;

namespace System.Runtime.CompilerServices;

public static partial class RuntimeHelpers
{
    public static void RunClassConstructor(RuntimeTypeHandle type) => Natives.RunClassConstructor((type.type ?? throw NoHandle(nameof(type))).handle);

    public static void RunModuleConstructor(ModuleHandle module)
    {
        if ((module.module ?? throw NoHandle(nameof(module))).Globals is { } globals) Natives.RunClassConstructor(globals.handle);
    }

    public static void PrepareMethod(RuntimeMethodHandle method) => PrepareMethod(method, null);

    /// <summary>Only checks its arguments, since a method is prepared at its first call.</summary>
    public static void PrepareMethod(RuntimeMethodHandle method, RuntimeTypeHandle[] instantiation)
    {
        Callable code = method.method ?? throw NoHandle(nameof(method));
        if (code.Member.IsAbstract) Fail.Argument("Abstract methods cannot be prepared.");
        bool isComplete = instantiation is null or [] ? !code.record.isOpen
            : instantiation.Length == code.Owner.Record.arguments.Length + code.record.genericCount;
        if (!isComplete) Fail.Argument("The given generic instantiation was invalid.");
    }

    public static int SizeOf(RuntimeTypeHandle type)
    {
        RuntimeType real = type.type ?? throw new ArgumentNullException(nameof(type));
        if (real.ContainsGenericParameters || real == typeof(void)) Fail.Argument("Type is not supported.", nameof(type));
        return Natives.TypeSize(real.handle);
    }

    /// <summary>It trusts its caller, so verified code may not call it.</summary>
    public static object Box(ref byte target, RuntimeTypeHandle type)
    {
        RuntimeType real = type.type ?? throw new ArgumentNullException(nameof(type));
        if (real.IsByRefLike) throw new NotSupportedException("Cannot create boxed ByRef-like values.");
        if (real.ContainsGenericParameters || !real.IsBoxable) Fail.Argument("Type is not supported.", nameof(type));
        return Unsafe.IsNullRef(ref target) ? throw new NullReferenceException() : Natives.BoxAt(ref target, real.handle);
    }

    /// <summary>The memory is never freed, since no type is unloaded. Verified code may not call this.</summary>
    public static unsafe nint AllocateTypeAssociatedMemory(Type type, int size)
    {
        if (type is not RuntimeType) Fail.Argument("Type must be a type provided by the runtime.", nameof(type));
        ArgumentOutOfRangeException.ThrowIfNegative(size);
        return (nint)NativeMemory.AllocZeroed((nuint)size);
    }

    // The translator replaces the calls that the compiler writes, so this runs only for a handle from reflection.
    public static void InitializeArray(Array array, RuntimeFieldHandle fldHandle)
    {
        ArgumentNullException.ThrowIfNull(array);
        nint field = (fldHandle.field ?? throw NoHandle(nameof(fldHandle))).Handle;
        if (!array.ElementType.IsPrimitive && !array.ElementType.IsEnum) Fail.Argument("Object must be an array of primitives.");
        Span<byte> bytes = new(ref Natives.ArrayData(array), checked(array.Length * Natives.ArrayElementSize(array)));
        if (!Natives.FieldData(field, bytes)) Fail.Argument("The field is invalid for initializing array or span.");
    }

    public static object GetUninitializedObject(Type type)
    {
        ArgumentNullException.ThrowIfNull(type);
        if (type is not RuntimeType real) throw new System.Runtime.Serialization.SerializationException("Only types of the runtime can be made.");
        if (real.HasElementType || real.IsFunctionPointer || real.IsGenericParameter || real == typeof(void) || real.IsSubclassOf(typeof(Delegate)))
            Fail.Argument("Type is not supported.");
        if (real.IsAbstract) throw new MemberAccessException("Cannot create an abstract class.");
        if (real.ContainsGenericParameters)
            throw new MemberAccessException("Cannot create a type for which Type.ContainsGenericParameters is true.");
        real = real.NullableValue ?? real;
        if (!real.IsValueType && Natives.NeedsOneConstruction(real.handle))
            Fail.Argument($"An uninitialized instance of '{type}' cannot be made, since .NET's classes count on their constructors.");
        object instance = Natives.NewInstance(real.handle);
        if ((real.Attributes & TypeAttributes.BeforeFieldInit) == 0) Natives.RunClassConstructor(real.handle);
        return instance;
    }

    private static ArgumentException NoHandle(string name) => new("Handle is not initialized.", name);
}
