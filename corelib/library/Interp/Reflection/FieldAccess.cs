namespace Interp.Reflection;

/// <summary>
/// Reads and writes a field that reflection uses often, where the general way asks the runtime each time. It takes only targets
/// and values that need no conversion, and leaves the rest, and every error, to the general way.
/// </summary>
internal abstract class FieldAccess
{
    /// <summary>So many uses the general way cost about as much as making one of these.</summary>
    internal const int Threshold = 200;

    /// <summary>The offset in an object, or the address of a static.</summary>
    private nint place;

    /// <summary>Null if each use needs the runtime's checks.</summary>
    internal static FieldAccess For(RuntimeType owner, FieldRecord field, bool isStatic, bool isForWriting)
    {
        nint place = Natives.PlainFieldPlace(field.handle, isForWriting);
        if (place == 0) return null;
        var made = (FieldAccess)(isStatic ? Instantiation.Blank(typeof(OfStatic<>), field.type.handle)
            : Instantiation.Blank(typeof(OfInstance<,>), owner.handle, field.type.handle));
        made.place = place;
        return made;
    }

    internal abstract bool TryGet(object target, out object value);
    internal abstract bool TrySet(object target, object value);

    private static bool TryStore<T>(ref T variable, object value)
    {
        if (value is null) variable = default;
        else if (value is T fitting) variable = fitting;
        else return false;
        return true;
    }

    private sealed class OfInstance<TOwner, T> : FieldAccess
    {
        internal override bool TryGet(object target, out object value)
        {
            bool fits = target is TOwner;
            value = fits ? Intrinsics.FieldAt<T>(target, place) : null;
            return fits;
        }

        internal override bool TrySet(object target, object value) => target is TOwner && TryStore(ref Intrinsics.FieldAt<T>(target, place), value);
    }

    private sealed unsafe class OfStatic<T> : FieldAccess
    {
        internal override bool TryGet(object target, out object value)
        {
            value = Unsafe.AsRef<T>((void*)place);
            return true;
        }

        internal override bool TrySet(object target, object value) => TryStore(ref Unsafe.AsRef<T>((void*)place), value);
    }
}
