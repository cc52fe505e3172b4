using System.Runtime.InteropServices;
using Interp.Reflection;

namespace Interp.Foreign;

/// <summary>The fields of a struct, or of a class with a layout, placed as a C compiler would place them.</summary>
internal sealed unsafe class StructConverter : Converter
{
    private const int ObjectHeaderSize = 8;

    /// <summary>Null while it is being made.</summary>
    private static readonly Dictionary<(RuntimeType, bool), StructConverter> known = [];

    private readonly List<Member> members = [];

    private StructConverter(RuntimeType type, bool converts) : base(0, 1)
    {
        IsBlittable = true;
        AddFields(type, converts);
        if (type == typeof(Int128) || type == typeof(UInt128)) Alignment = Size;
        Size = Math.Max(type.Declared.Details.size > 0 ? Size : AlignUp(Size, Alignment), 1);
        if (!type.IsValueType) return;
        int managedSize = Natives.TypeSize(type.handle);
        if (members is [var only] && !type.IsExplicitLayout && (type.Declared.Details.size == 0 || IsBlittable)) Repeat(only, managedSize);
        IsBlittable &= Size <= managedSize;
    }

    internal static int AlignUp(int offset, int alignment) => checked(offset + alignment - 1) / alignment * alignment;

    internal static StructConverter Of(RuntimeType type, bool converts = true)
    {
        if (known.TryGetValue((type, converts), out StructConverter found))
            return found ?? throw new MarshalDirectiveException($"The native form of '{type}' would contain itself.");
        if (type.IsAutoLayout || type.IsByRefLike || type.ContainsGenericParameters)
            throw new MarshalDirectiveException($"'{type}' has no layout, so it cannot be passed to or from native code.");
        known[(type, converts)] = null;
        try
        {
            return found = known[(type, converts)] = new StructConverter(type, converts);
        }
        finally
        {
            if (found is null) known.Remove((type, converts));
        }
    }

    /// <summary>Negative if there is no such field.</summary>
    internal int OffsetOf(string name) => members.Find(member => member.Name == name)?.Offset ?? -1;

    internal override void ToNative(ref byte value, byte* native)
    {
        if (IsBlittable) Natives.MoveBytes(ref *native, ref value, (nuint)Size);
        else foreach (Member member in members)
            member.Converter.ToNative(ref Unsafe.Add(ref value, member.ManagedOffset), native + member.Offset);
    }

    internal override void ToManaged(byte* native, ref byte value)
    {
        if (IsBlittable) Natives.MoveBytes(ref value, ref *native, (nuint)Size);
        else foreach (Member member in members)
            member.Converter.ToManaged(native + member.Offset, ref Unsafe.Add(ref value, member.ManagedOffset));
    }

    internal override void Release(byte* native)
    {
        if (IsBlittable) return;
        foreach (Member member in members) member.Converter.Release(native + member.Offset);
    }

    internal override void Classify(int offset, ref WordClasses classes)
    {
        foreach (Member member in members) member.Converter.Classify(offset + member.Offset, ref classes);
    }

    private void AddFields(RuntimeType type, bool converts)
    {
        if (!type.IsValueType && type.Base != typeof(object)) AddFields(type.Base, converts);
        (TypeDetailsRecord details, int start) = (type.Declared.Details, Size = AlignUp(Size, Alignment));
        foreach (FieldRecord field in Natives.FieldsToMarshal(type.handle))
        {
            Converter converter =
                For(new(field.type, Declared.MarshalAs(field.attributes, type.Home), type.IsUnicodeClass, converts), isField: true);
            int alignment = details.packing == 0 ? converter.Alignment : Math.Min(converter.Alignment, details.packing);
            int offset = type.IsExplicitLayout ? start + field.offset : AlignUp(Size, alignment);
            int managedOffset = Natives.FieldOffset(field.handle) - (type.IsValueType ? 0 : ObjectHeaderSize);
            members.Add(new(field.name, converter, offset, managedOffset, Natives.TypeSize(field.type.handle)));
            (Size, Alignment) = (Math.Max(Size, checked(offset + converter.Size)), Math.Max(Alignment, alignment));
            IsBlittable &= converter.IsBlittable && offset == managedOffset;
        }
        Size = Math.Max(Size, start + details.size);
    }

    /// <summary>A fixed buffer or an inline array declares only its first element.</summary>
    private void Repeat(Member first, int managedSize)
    {
        int count = managedSize / first.ManagedSize, listed = IsBlittable ? Math.Min(count, WordClasses.MaxSize) : count;
        for (int i = 1; i < listed; i++)
            members.Add(first with { Name = null, Offset = i * first.Converter.Size, ManagedOffset = i * first.ManagedSize });
        Size = Math.Max(Size, checked(count * first.Converter.Size));
    }

    private sealed record Member(string Name, Converter Converter, int Offset, int ManagedOffset, int ManagedSize);
}

/// <summary>An object of a class with a layout: its fields themselves if it is inline, and otherwise a pointer to them.</summary>
internal sealed unsafe class ObjectConverter : Converter
{
    private readonly RuntimeType type;
    private readonly bool isInline;

    internal ObjectConverter(RuntimeType type, bool isInline) : base(sizeof(nint), sizeof(nint))
    {
        (this.type, this.isInline, Fields) = (type, isInline, StructConverter.Of(type));
        if (isInline) (Size, Alignment) = (Fields.Size, Fields.Alignment);
    }

    internal StructConverter Fields { get; }

    internal override void ToNative(ref byte value, byte* native)
    {
        NativeMemory.Clear(native, (nuint)Size);
        if (As<object>(ref value) is not { } source) return;
        if (!isInline) *(void**)native = NativeMemory.AllocZeroed((nuint)Fields.Size);
        Fields.ToNative(ref Natives.ObjectData(source), FieldsIn(native));
    }

    internal override void ToManaged(byte* native, ref byte value)
    {
        object made = As<object>(ref value) = FieldsIn(native) == null ? null : Natives.NewInstance(type.handle);
        if (made is not null) Fields.ToManaged(FieldsIn(native), ref Natives.ObjectData(made));
    }

    internal override void Release(byte* native)
    {
        if (FieldsIn(native) != null) Fields.Release(FieldsIn(native));
        if (!isInline) NativeMemory.Free(FieldsIn(native));
    }

    internal override void Classify(int offset, ref WordClasses classes)
    {
        if (isInline) Fields.Classify(offset, ref classes);
        else base.Classify(offset, ref classes);
    }

    private byte* FieldsIn(byte* native) => isInline ? native : *(byte**)native;
}

/// <summary>Converts runs of an array's elements.</summary>
internal sealed unsafe class ElementsConverter(Declared array)
{
    private readonly RuntimeType type = array.Element.Type;

    internal Converter Each { get; } = Converter.For(array.Element);

    internal bool IsBlittable => Each.IsBlittable && Each.Size == ManagedSize;

    private int ManagedSize { get; } = Natives.TypeSize(array.Element.Type.handle);

    internal Array New(int length) => Natives.NewArray(type, [length]);

    internal void ToNative(Array source, byte* native, int count)
    {
        for (nint i = 0; i < count; i++)
            Each.ToNative(ref Unsafe.Add(ref Natives.ArrayData(source), i * ManagedSize), native + i * Each.Size);
    }

    internal Array ToManaged(byte* native, Array target)
    {
        for (nint i = 0; i < target.Length; i++)
            Each.ToManaged(native + i * Each.Size, ref Unsafe.Add(ref Natives.ArrayData(target), i * ManagedSize));
        return target;
    }

    internal void Release(byte* native, int count)
    {
        for (nint i = 0; i < count && !IsBlittable; i++) Each.Release(native + i * Each.Size);
    }
}

/// <summary>An array of a fixed length within a struct.</summary>
internal sealed unsafe class InlineArrayConverter : Converter
{
    private readonly ElementsConverter elements;
    private readonly int length;

    internal InlineArrayConverter(Declared declared) : base(0, 0)
    {
        (elements, length) = (new(declared), declared.As.SizeConst > 0
            ? declared.As.SizeConst : throw declared.Refusal(" with no SizeConst"));
        (Size, Alignment) = (checked(length * elements.Each.Size), elements.Each.Alignment);
    }

    internal override void ToNative(ref byte value, byte* native)
    {
        NativeMemory.Clear(native, (nuint)Size);
        if (As<Array>(ref value) is not { } source) return;
        if (source.Length < length) Fail.Argument($"The array has {source.Length} elements, but its field is declared with {length}.");
        elements.ToNative(source, native, length);
    }

    internal override void ToManaged(byte* native, ref byte value) =>
        As<Array>(ref value) = elements.ToManaged(native, elements.New(length));
    internal override void Release(byte* native) => elements.Release(native, length);

    internal override void Classify(int offset, ref WordClasses classes)
    {
        for (int i = 0; i < length; i++) elements.Each.Classify(offset + i * elements.Each.Size, ref classes);
    }
}
