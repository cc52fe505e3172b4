using System.Globalization;
using System.Reflection;

namespace Interp.Reflection;

/// <summary>An enum's members in order of unsigned value. A value is held as its bits, zero-extended.</summary>
internal sealed class EnumTable
{
    private readonly RuntimeType type;
    internal readonly RuntimeType underlying;
    internal readonly string[] names;
    internal readonly ulong[] values;
    internal readonly int size;
    internal readonly bool isSigned;
    private bool? isFlags;

    internal EnumTable(RuntimeType type)
    {
        this.type = type;
        PrimitiveKind primitive = type.Record.primitive;
        isSigned = primitive is PrimitiveKind.I8 or PrimitiveKind.I16 or PrimitiveKind.I32 or PrimitiveKind.I64 or PrimitiveKind.ISize;
        size = SizeOf(primitive);
        FieldRecord[] fields = Natives.DeclaredFields(type.handle);
        int count = 0;
        foreach (FieldRecord field in fields)
        {
            if (field.constant is not null) count++;
            else if ((field.flags & FieldAttributes.Static) == 0) underlying = field.type;
        }
        (names, values, count) = (new string[count], new ulong[count], 0);
        bool isSorted = true;
        foreach (FieldRecord field in fields)
        {
            if (field.constant is null) continue;
            (names[count], values[count]) = (field.name, Truncate(Read(field.constant)));
            isSorted &= count == 0 || values[count - 1] <= values[count];
            count++;
        }
        if (!isSorted) Sort();
    }

    private bool IsFlags => isFlags ??= HasFlagsAttribute();

    /// <summary>The table of an enum type that a program passed as <c>enumType</c>.</summary>
    internal static EnumTable Of(Type enumType)
    {
        ArgumentNullException.ThrowIfNull(enumType);
        if (enumType is RuntimeType { Record.kind: TypeKind.Enum } real) return real.EnumTable;
        throw new ArgumentException(enumType is RuntimeType ? "Type provided must be an Enum." : "Type must be a type provided by the runtime.",
            nameof(enumType));
    }

    internal static PrimitiveKind PrimitiveOf(object boxed) => ((RuntimeType)boxed.GetType()).Record.primitive;

    /// <summary>The bits of a boxed enum or integer. Most are an <c>int</c>, and unboxing one lets the box be removed.</summary>
    internal static ulong Read(object boxed)
    {
        PrimitiveKind primitive = ((RuntimeType)boxed.GetType()).Record.primitive;
        return primitive == PrimitiveKind.I32 ? (uint)(int)boxed : Read(ref Natives.ObjectData(boxed), SizeOf(primitive));
    }

    internal static ulong Read<T>(T value) => Read(ref Unsafe.As<T, byte>(ref value), Unsafe.SizeOf<T>());

    internal static T As<T>(ulong bits) => Unsafe.As<ulong, T>(ref bits);

    internal ulong Truncate(ulong bits) => bits & (ulong.MaxValue >> (64 - 8 * size));
    internal long Signed(ulong bits) => (long)bits << (64 - 8 * size) >> (64 - 8 * size);
    internal object Box(ulong bits) => !type.Record.isOpen ? BoxAs(type, bits)
        : throw new ArgumentException($"Cannot create an instance of {type} because Type.ContainsGenericParameters is true.");
    internal object BoxInteger(ulong bits) => BoxAs(underlying, bits);

    internal Array Values(Type element)
    {
        if (element.ContainsGenericParameters) throw new NotSupportedException("Cannot create arrays of open type.");
        Array array = Natives.NewArray(element, [values.Length]);
        for (int i = 0; i < values.Length; i++) array.StoreExactly(i, BoxInteger(values[i]));
        return array;
    }

    /// <summary>Of several names for a value, a small enum gives the first, and a large one whichever a binary search meets.</summary>
    internal string NameOf(ulong bits)
    {
        const int Small = 32;
        if (values.Length > Small) return Array.BinarySearch(values, bits) is >= 0 and var index ? names[index] : null;
        int low = 0, high = values.Length;
        while (low < high)
        {
            int middle = (low + high) >> 1;
            if (values[middle] < bits) low = middle + 1;
            else high = middle;
        }
        return low < values.Length && values[low] == bits ? names[low] : null;
    }

    internal string Format(ulong bits, ReadOnlySpan<char> format) =>
        (format.Length == 0 ? 'g' : format.Length == 1 ? format[0] : '?') switch
    {
        'G' or 'g' => (IsFlags ? FlagNames(bits) : NameOf(bits)) ?? Number(bits),
        'F' or 'f' => FlagNames(bits) ?? Number(bits),
        'D' or 'd' => Number(bits),
        'X' or 'x' => bits.ToString("X").PadLeft(2 * size, '0'),
        _ => throw new FormatException("Format string can be only \"G\", \"g\", \"X\", \"x\", \"F\", \"f\", \"D\" or \"d\"."),
    };

    internal ulong Parse(ReadOnlySpan<char> value, bool ignoreCase)
    {
        if (TryParse(value, ignoreCase, out ulong bits)) return bits;
        if (value.IsWhiteSpace()) Fail.Argument("Must specify valid information for parsing in the string.", nameof(value));
        if (IsNumber(value.Trim())) ((IConvertible)value.ToString()).ToType(underlying, null);
        throw new ArgumentException($"Requested value '{value}' was not found.");
    }

    internal bool TryParse(ReadOnlySpan<char> text, bool ignoreCase, out ulong bits)
    {
        bits = 0;
        text = text.Trim();
        if (IsNumber(text)) return TryParseNumber(text, out bits);
        for (ulong all = 0;;)
        {
            int comma = text.IndexOf(',');
            int index = IndexOf((comma < 0 ? text : text[..comma]).Trim(), ignoreCase);
            if (index < 0) return false;
            all |= values[index];
            if (comma < 0)
            {
                bits = all;
                return true;
            }
            text = text[(comma + 1)..];
        }
    }

    internal int IndexOf(ReadOnlySpan<char> name, bool ignoreCase)
    {
        StringComparison comparison = ignoreCase ? StringComparison.OrdinalIgnoreCase : StringComparison.Ordinal;
        for (int i = 0; i < names.Length; i++)
        {
            if (name.Equals(names[i], comparison)) return i;
        }
        return -1;
    }

    internal static int SizeOf(PrimitiveKind primitive) => primitive switch
    {
        PrimitiveKind.Bool or PrimitiveKind.I8 or PrimitiveKind.U8 => 1,
        PrimitiveKind.Char or PrimitiveKind.I16 or PrimitiveKind.U16 => 2,
        PrimitiveKind.I32 or PrimitiveKind.U32 or PrimitiveKind.F32 => 4,
        _ => 8,
    };

    private static ulong Read(ref byte data, int size) => size switch
    {
        1 => data,
        2 => Unsafe.As<byte, ushort>(ref data),
        4 => Unsafe.As<byte, uint>(ref data),
        _ => Unsafe.As<byte, ulong>(ref data),
    };

    private static bool IsNumber(ReadOnlySpan<char> text)
    {
        if (text is ['+' or '-', ..]) text = text[1..];
        return text.Length > 0 && !text.ContainsAnyExceptInRange('0', '9');
    }

    internal static object BoxAs(RuntimeType boxType, ulong bits)
    {
        object box = Natives.NewInstance(boxType.handle);
        Natives.MoveBytes(ref Natives.ObjectData(box), ref Unsafe.As<ulong, byte>(ref bits), (nuint)SizeOf(boxType.Record.primitive));
        return box;
    }

    /// <summary>The sort is not stable, so it decides which of a value's names is shown, as it does on .NET.</summary>
    private void Sort() => Array.Sort(values, names);

    private bool HasFlagsAttribute()
    {
        foreach (AttributeRecord attribute in Natives.TypeDetails(type.handle).attributes)
        {
            if (Natives.DescribeMethod(attribute.constructor).owner == typeof(FlagsAttribute)) return true;
        }
        return false;
    }

    private bool TryParseNumber(ReadOnlySpan<char> text, out ulong bits)
    {
        bool fits = isSigned ? long.TryParse(text, NumberFormatInfo.InvariantInfo, out long number) & Signed(bits = Truncate((ulong)number)) == number
            : ulong.TryParse(text, NumberFormatInfo.InvariantInfo, out bits) && bits == Truncate(bits);
        if (!fits) bits = 0;
        return fits;
    }

    private string Number(ulong bits) => isSigned ? Signed(bits).ToString() : bits.ToString();

    /// <summary>The largest members that together make up the value, or null if some bits have no name.</summary>
    private string FlagNames(ulong bits)
    {
        if (bits == 0) return NameOf(0);
        string text = null;
        for (int i = values.Length - 1; i >= 0 && bits != 0; i--)
        {
            if (values[i] == 0 || (bits & values[i]) != values[i]) continue;
            bits &= ~values[i];
            text = text is null ? names[i] : names[i] + ", " + text;
        }
        return bits == 0 ? text : null;
    }
}
