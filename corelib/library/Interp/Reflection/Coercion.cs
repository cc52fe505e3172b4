using System.Reflection;
using static Interp.Reflection.PrimitiveKind;

namespace Interp.Reflection;

/// <summary>The conversions that reflection applies to an argument or a stored value.</summary>
internal static class Coercion
{
    /// <summary>Whether every value of one primitive or enum type fits another.</summary>
    internal static bool Widens(Type from, Type to)
    {
        (PrimitiveKind source, PrimitiveKind target) = (RuntimeType.Of(from).Record.primitive, RuntimeType.Of(to).Record.primitive);
        return source == target ? source is >= Bool and <= USize : source switch
        {
            U8 => target is PrimitiveKind.Char or (>= I16 and <= F64),
            PrimitiveKind.Char or U16 => target is PrimitiveKind.Char or (>= U16 and <= F64),
            I8 or I16 or I32 or I64 => target > source && target is I16 or I32 or I64 or F32 or F64,
            U32 or U64 or F32 => target > source && target <= F64,
            _ => false,
        };
    }

    /// <summary>
    /// The value as something that a variable of the type can be set from. Null stands for any type's default, and an
    /// <c>nint</c> for a pointer. What is passed by reference is never widened.
    /// </summary>
    internal static object To(RuntimeType type, object value, in CallOptions options) =>
        value is null || type.IsInstanceOfType(value) ? value : Changed(type, value, options);

    /// <summary>The same with no binder, but an enum and its integer do not stand for each other. False if there is no conversion.</summary>
    internal static bool TryExactly(RuntimeType type, object value, out object exact)
    {
        exact = value;
        if (value is null || type.IsInstanceOfType(value)) return true;
        exact = Converted(type, value);
        if (exact is null) return false;
        if (type.IsEnum) exact = Enum.ToObject(type, exact);
        return type.IsInstanceOfType(exact);
    }

    private static object Changed(RuntimeType type, object value, in CallOptions options)
    {
        if (Converted(type, value) is { } converted) return converted;
        if (options.binder is not (null or DefaultBinder) && (options.flags & BindingFlags.ExactBinding) == 0)
            return To(type, options.binder.ChangeType(value, type, options.culture), default);
        throw new ArgumentException($"Object of type '{value.GetType()}' cannot be converted to type '{type}'.");
    }

    internal static object To(Type type, object value) => To(RuntimeType.Of(type), value, default);

    internal static Array ToArray(RuntimeType element, ReadOnlySpan<object> values)
    {
        if (!element.IsBoxable) throw NotBoxable(element);
        Array array = Natives.NewArray(element, [values.Length]);
        for (int i = 0; i < values.Length; i++) array.StoreExactly(i, To(element, values[i], default));
        return array;
    }

    /// <summary>A variable of the type, as an array of one element.</summary>
    internal static Array NewCell(RuntimeType type) => type.IsBoxable ? Natives.NewArray(type, [1])
        : type.IsPointer || type.IsFunctionPointer ? new nint[1] : throw NotBoxable(type);

    internal static object FromCell(RuntimeType type, Array cell) =>
        type.IsPointer ? new Pointer(((nint[])cell)[0], type) : cell.LoadExactly(0, type);

    private static NotSupportedException NotBoxable(RuntimeType type) => new($"A value of type '{type}' cannot be held in an object.");

    /// <summary>Null if there is no conversion.</summary>
    private static object Converted(RuntimeType type, object value)
    {
        if (type.IsByRef) return type.Record.inner.IsInstanceOfType(value) ? value : null;
        if (type.IsPointer || type.IsFunctionPointer)
            return value is Pointer boxed && (type == typeof(void*) || type == boxed.type) ? boxed.address : value as nint?;
        var actual = (RuntimeType)value.GetType();
        if (!Widens(actual, type)) return null;
        if (actual.Record.primitive == type.Record.primitive) return value;
        IConvertible number = value is char letter ? (ushort)letter : (IConvertible)value;
        return number.ToType(type.IsEnum ? type.GetEnumUnderlyingType() : type, null);
    }
}
