namespace System;

/// <summary>Only the runtime makes these, and it relies on the order of the fields.</summary>
public ref struct TypedReference
{
    private readonly ref byte address;
    private readonly Type type;

    public static Type GetTargetType(TypedReference value) => value.type;
    public static RuntimeTypeHandle TargetTypeToken(TypedReference value) => value.type?.TypeHandle ?? default;
    public static object ToObject(TypedReference value) => value.type is null ? null : Natives.BoxAt(ref value.address, value.type.TypeHandle.Value);
    public static void SetTypedReference(TypedReference target, object value) => throw new NotSupportedException();

    public override bool Equals(object o) => throw new NotSupportedException("This feature is not currently implemented.");
    public override int GetHashCode() => type?.GetHashCode() ?? 0;

    /// <summary>Assigns to the variable, whose type the value must have.</summary>
    internal readonly void Store(object value)
    {
        RuntimeType storer = Natives.InstantiateType(((RuntimeType)typeof(Storer<>)).handle, [((RuntimeType)type).handle]);
        ((Storer)Natives.NewInstance(storer.handle)).Store(ref address, value);
    }

    private abstract class Storer
    {
        internal abstract void Store(ref byte variable, object value);
    }

    private sealed class Storer<T> : Storer
    {
        internal override void Store(ref byte variable, object value) => Unsafe.As<byte, T>(ref variable) = (T)value;
    }
}
