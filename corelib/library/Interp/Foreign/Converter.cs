using System.Runtime.InteropServices;
using Interp.Reflection;

namespace Interp.Foreign;

/// <summary>Turns a variable of some type into its native form, and back.</summary>
internal abstract unsafe class Converter(int size, int alignment)
{
    internal int Size { get; private protected set; } = size;
    internal int Alignment { get; private protected set; } = alignment;

    /// <summary>Whether the two forms are the same bytes.</summary>
    internal bool IsBlittable { get; private protected set; }

    internal abstract void ToNative(ref byte value, byte* native);
    internal abstract void ToManaged(byte* native, ref byte value);

    /// <summary>Frees what a native form owns. One that is all zeros owns nothing.</summary>
    internal virtual void Release(byte* native) { }

    internal virtual void Classify(int offset, ref WordClasses classes) => classes.Add(offset, Size, Alignment, isFloat: false);

    internal static ref T As<T>(ref byte variable) => ref Unsafe.As<byte, T>(ref variable);

    /// <summary>For a field, an element, or what a parameter holds.</summary>
    internal static Converter For(Declared declared, bool isField = false)
    {
        (RuntimeType type, UnmanagedType kind) = (declared.Type, declared.Kind);
        if (type.IsPointer || type.IsFunctionPointer) return Plain.Pointer;
        if (type.IsPrimitive || type.IsEnum) return ForPrimitive(declared);
        if (type == typeof(DateTime) && declared.Converts) return new DateConverter();
        if (type.IsValueType) return StructConverter.Of(type, declared.Converts);
        if (!declared.Converts) throw declared.Refusal(", since runtime marshalling is disabled");
        if (kind == UnmanagedType.CustomMarshaler) return new CustomConverter(declared);
        if (type == typeof(string)) return TextConverter.For(declared, isField);
        if (type.IsSubclassOf(typeof(MulticastDelegate)) || type == typeof(Delegate) || type == typeof(MulticastDelegate))
            return new DelegateConverter(type);
        if (type.IsAssignableTo(typeof(SafeHandle)) || type.IsAssignableTo(typeof(CriticalHandle))) return new HandleConverter(type);
        if (isField && type.IsSZArray && kind == UnmanagedType.ByValArray) return new InlineArrayConverter(declared);
        if (type.Record.kind == TypeKind.Class && !type.IsAutoLayout) return new ObjectConverter(type, isInline: isField);
        throw declared.Refusal();
    }

    private static Converter ForPrimitive(Declared declared)
    {
        int asked = declared.Kind switch
        {
            0 => 0,
            UnmanagedType.I1 or UnmanagedType.U1 => 1,
            UnmanagedType.I2 or UnmanagedType.U2 => 2,
            UnmanagedType.I4 or UnmanagedType.U4 or UnmanagedType.R4 or UnmanagedType.Bool or UnmanagedType.Error => 4,
            UnmanagedType.I8 or UnmanagedType.U8 or UnmanagedType.R8 or UnmanagedType.SysInt or UnmanagedType.SysUInt => 8,
            _ when declared.Converts => throw declared.Refusal(),
            _ => 0,
        };
        (PrimitiveKind primitive, int size) = (declared.Type.Record.primitive, Natives.TypeSize(declared.Type.handle));
        if (declared.Converts)
        {
            if (primitive == PrimitiveKind.Bool && asked is 0 or 1 or 4) return new BoolConverter(asked == 0 ? sizeof(int) : asked);
            if (primitive == PrimitiveKind.Char && (asked == 1 || (asked == 0 && !declared.IsUnicode))) return new NarrowCharConverter();
            if (asked != 0 && asked != size) throw declared.Refusal();
        }
        return new Plain(size, primitive is PrimitiveKind.F32 or PrimitiveKind.F64, primitive is PrimitiveKind.I8 or PrimitiveKind.I16);
    }
}

/// <summary>A number or a pointer.</summary>
internal sealed unsafe class Plain : Converter
{
    internal static readonly Plain Pointer = new(sizeof(nint), isFloat: false, isShortAndSigned: false);

    private readonly bool isFloat, isShortAndSigned;

    internal Plain(int size, bool isFloat, bool isShortAndSigned) : base(size, size) =>
        (this.isFloat, this.isShortAndSigned, IsBlittable) = (isFloat, isShortAndSigned, true);

    /// <summary>As a register holds it.</summary>
    internal long Widened(ref byte value) => Size switch
    {
        8 => As<long>(ref value),
        4 => As<int>(ref value),
        2 => isShortAndSigned ? As<short>(ref value) : As<ushort>(ref value),
        _ => isShortAndSigned ? (sbyte)value : value,
    };

    internal override void ToNative(ref byte value, byte* native) => Copy(ref *native, ref value);
    internal override void ToManaged(byte* native, ref byte value) => Copy(ref value, ref *native);
    internal override void Classify(int offset, ref WordClasses classes) => classes.Add(offset, Size, Alignment, isFloat);

    private void Copy(ref byte to, ref byte from)
    {
        if (Size == 8) As<long>(ref to) = As<long>(ref from);
        else if (Size == 4) As<int>(ref to) = As<int>(ref from);
        else if (Size == 2) As<short>(ref to) = As<short>(ref from);
        else to = from;
    }
}

internal sealed unsafe class BoolConverter(int size) : Converter(size, size)
{
    internal override void ToNative(ref byte value, byte* native)
    {
        if (Size == 1) *native = value == 0 ? (byte)0 : (byte)1;
        else *(int*)native = value == 0 ? 0 : 1;
    }

    internal override void ToManaged(byte* native, ref byte value) => As<bool>(ref value) = (Size == 1 ? *native : *(int*)native) != 0;
}

/// <summary>A character as the first byte of its UTF-8.</summary>
internal sealed unsafe class NarrowCharConverter() : Converter(1, 1)
{
    internal override void ToNative(ref byte value, byte* native) => *native = System.Text.Encoding.UTF8.GetBytes([As<char>(ref value)])[0];
    internal override void ToManaged(byte* native, ref byte value) => As<char>(ref value) = *native < 0x80 ? (char)*native : '\uFFFD';
}

internal sealed unsafe class DateConverter() : Converter(sizeof(double), sizeof(double))
{
    internal override void ToNative(ref byte value, byte* native) => *(double*)native = As<DateTime>(ref value).ToOADate();
    internal override void ToManaged(byte* native, ref byte value) => As<DateTime>(ref value) = DateTime.FromOADate(*(double*)native);
    internal override void Classify(int offset, ref WordClasses classes) => classes.Add(offset, Size, Alignment, isFloat: true);
}

/// <summary>For a reference whose native form is one pointer.</summary>
internal abstract unsafe class ReferenceConverter() : Converter(sizeof(nint), sizeof(nint))
{
    internal sealed override void ToNative(ref byte value, byte* native) =>
        *(nint*)native = As<object>(ref value) is { } it ? ToPointer(it) : 0;
    internal override void ToManaged(byte* native, ref byte value) =>
        As<object>(ref value) = *(nint*)native == 0 ? null : ToObject(*(nint*)native);

    internal sealed override void Release(byte* native)
    {
        if (*(nint*)native != 0) Free(*(nint*)native);
    }

    private protected abstract nint ToPointer(object value);
    private protected abstract object ToObject(nint pointer);
    private protected virtual void Free(nint pointer) { }
}

internal sealed class DelegateConverter(RuntimeType type) : ReferenceConverter
{
    private protected override nint ToPointer(object value) => Callback.AddressOf((Delegate)value);
    private protected override object ToObject(nint pointer) => Marshal.GetDelegateForFunctionPointer(pointer, type);
}

/// <summary>A <see cref="SafeHandle"/> or a <see cref="CriticalHandle"/>. A variable keeps its object unless the number changes.</summary>
internal sealed unsafe class HandleConverter(RuntimeType type) : ReferenceConverter
{
    internal override void ToManaged(byte* native, ref byte value)
    {
        if (As<object>(ref value) is not { } old || ToPointer(old) != *(nint*)native) As<object>(ref value) = ToObject(*(nint*)native);
    }

    /// <summary>Fails before the call, so that no handle is left with nothing to own it.</summary>
    internal void RequireConstructor()
    {
        if (type.IsAbstract) throw new MarshalDirectiveException($"A handle of the abstract class '{type}' cannot come from native code.");
        if (type.GetConstructor(AttributeReader.Settable, Type.EmptyTypes) is null)
            throw new MissingMethodException($"'{type}' needs a constructor with no parameters to come from native code.");
    }

    private protected override nint ToPointer(object value) =>
        value is SafeHandle safe ? safe.DangerousGetHandle() : ((CriticalHandle)value).Number;

    private protected override object ToObject(nint pointer)
    {
        object made = Activator.CreateInstance(type, nonPublic: true);
        if (made is SafeHandle safe) safe.SetHandle(pointer);
        else ((CriticalHandle)made).Number = pointer;
        return made;
    }
}

internal sealed class CustomConverter(Declared declared) : ReferenceConverter
{
    private readonly ICustomMarshaler marshaler = Find(declared.As);

    private protected override nint ToPointer(object value) => marshaler.MarshalManagedToNative(value);
    private protected override void Free(nint pointer) => marshaler.CleanUpNativeData(pointer);

    private protected override object ToObject(nint pointer) => marshaler.MarshalNativeToManaged(pointer) is var made
        && (made is null || declared.Type.IsInstanceOfType(made)) ? made : throw new InvalidCastException();

    private static ICustomMarshaler Find(MarshalAsAttribute attribute)
    {
        Type type = new TypeSearch(attribute.home, throwOnError: true, ignoreCase: false).Find(attribute.MarshalType);
        const System.Reflection.BindingFlags Statics = (AttributeReader.Settable & ~System.Reflection.BindingFlags.Instance)
            | System.Reflection.BindingFlags.Static;
        return type.GetMethod("GetInstance", Statics, [typeof(string)])?.Invoke(null, [attribute.MarshalCookie]) as ICustomMarshaler
            ?? throw new ApplicationException($"The custom marshaler '{type}' has no static GetInstance(string) that gives one.");
    }
}
