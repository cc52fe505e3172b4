using static Interp.Reflection.PrimitiveKind;

namespace Interp.Reflection;

/// <summary>The conversions that reflection applies to an argument or a stored value.</summary>
internal static class Coercion
{
    /// <summary>Whether every value of one primitive or enum type fits another.</summary>
    internal static bool Widens(Type from, Type to)
    {
        (PrimitiveKind source, PrimitiveKind target) = (from.Record.primitive, to.Record.primitive);
        return source == target ? source is >= Bool and <= USize : source switch
        {
            U8 => target is PrimitiveKind.Char or (>= I16 and <= F64),
            PrimitiveKind.Char or U16 => target is PrimitiveKind.Char or (>= U16 and <= F64),
            I8 or I16 or I32 or I64 => target > source && target is I16 or I32 or I64 or F32 or F64,
            U32 or U64 or F32 => target > source && target <= F64,
            _ => false,
        };
    }

    /// <summary>The value as something that a variable of the type can be set from. Null stands for any type's default.</summary>
    internal static object To(Type type, object value)
    {
        if (value is null || type.IsInstanceOfType(value)) return value;
        if (!Widens(value.GetType(), type)) Fail.Argument($"Object of type '{value.GetType()}' cannot be converted to type '{type}'.");
        if (value.GetType().Record.primitive == type.Record.primitive) return value;
        IConvertible number = value is char letter ? (ushort)letter : (IConvertible)value;
        return number.ToType(type.IsEnum ? type.GetEnumUnderlyingType() : type, null);
    }

    internal static Array ToArray(Type element, ReadOnlySpan<object> values)
    {
        if (!element.IsBoxable) throw new NotSupportedException($"A value of type '{element}' cannot be held in an object.");
        Array array = Natives.NewArray(element, [values.Length]);
        for (int i = 0; i < values.Length; i++) Natives.ArraySetBoxed(array, i, To(element, values[i]));
        return array;
    }
}
