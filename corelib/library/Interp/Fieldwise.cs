using Interp.Reflection;

namespace Interp;

/// <summary>The equality of a struct that defines none. Each struct gets code of its own, which reads the fields in place.</summary>
internal abstract class Fieldwise
{
    private const int FirstHash = 17, HashFactor = -1521134295;

    internal static Fieldwise Of(object box)
    {
        var type = Unsafe.As<RuntimeType>(box.GetType());
        return type.fieldwise ??= Make(type, box);
    }

    /// <summary>Both are boxes of the struct.</summary>
    internal abstract bool AreEqual(object a, object b);
    internal abstract int Hash(object box);

    /// <summary>An inline array's one field is only its first element, so going by fields would give a wrong answer.</summary>
    private static Fieldwise Make(RuntimeType type, object box) => Natives.IsInlineArray(box)
        ? throw new NotSupportedException("An inline array has no built-in Equals or GetHashCode.")
        : (Fieldwise)Instantiation.Blank(typeof(OfStruct<>), type.handle);

    // The runtime calls these for each field. A reference counts as an object, and a pointer as an nint.

    private static bool CompareField<F>(F a, F b, bool soFar)
    {
        if (!soFar) return false;
        if (Intrinsics.IsInteger<F>()) return EnumBits.Of(a) == EnumBits.Of(b);
        return a is null ? b is null : a.Equals(b);
    }

    private static int HashField<F>(F value, int soFar) => soFar * HashFactor + (value is null ? 0 : value.GetHashCode());

    private sealed class OfStruct<T> : Fieldwise
    {
        internal override bool AreEqual(object a, object b) => Intrinsics.CompareFields<T>(a, b, true);
        internal override int Hash(object box) => Intrinsics.HashFields<T>(box, FirstHash);
    }
}
