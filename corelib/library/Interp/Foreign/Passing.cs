using System.Reflection;
using System.Runtime.InteropServices;
using System.Text;
using static Interp.Foreign.Converter;

namespace Interp.Foreign;

/// <summary>How one argument crosses, in either direction.</summary>
/// <remarks>
/// Each call has a <i>frame</i>: zeroed memory on the stack, which so pins what it points to. In it, an argument has a <i>slot</i> for
/// what C takes by value, and may have <i>scratch</i> space.
/// </remarks>
internal abstract unsafe class Passing(Converter form, int scratchSize = 0)
{
    internal readonly Converter form = form;
    internal readonly int scratchSize = scratchSize;
    internal int slotOffset, scratchOffset;
    internal Place place;

    internal byte* Slot(byte* frame) => frame + slotOffset;
    private protected byte* Scratch(byte* frame) => frame + scratchOffset;

    /// <summary>The slot, if it is a pointer.</summary>
    private protected ref byte* Pointer(byte* frame) => ref *(byte**)Slot(frame);

    // A call of native code. Each argument is cleaned up, even if it was never sent.
    internal abstract void Send(ref byte value, byte* frame);
    internal virtual void CopyBack(ref byte value, byte* frame) { }
    internal virtual void CleanUp(ref byte value, byte* frame) { }

    // A callback.
    internal virtual void Receive(ref byte value, byte* frame) =>
        throw new MarshalDirectiveException("A callback has a parameter of a type that native code cannot pass to it.");
    internal virtual void Answer(ref byte value, byte* frame) { }

    /// <summary>Its value, as the length of an array.</summary>
    internal virtual long Count(byte* frame) =>
        throw new MarshalDirectiveException("The parameter that SizeParamIndex names is no integer.");

    /// <summary>An array finds the argument that has its length among <paramref name="all"/>, which may still be filled in.</summary>
    internal static Passing For(Declared declared, ParameterAttributes flags, Passing[] all)
    {
        (RuntimeType type, bool saysIn, bool saysOut) =
            (declared.Type, flags.HasFlag(ParameterAttributes.In), flags.HasFlag(ParameterAttributes.Out));
        bool isIn = saysIn || !saysOut, isOutOrUnsaid = saysOut || !saysIn;
        if (!declared.Converts) return new ByValue(Converter.For(declared));
        if (type.IsByRef)
        {
            Declared referent = declared with { Type = type.Record.inner };
            if (referent.Type.IsSZArray && referent.Kind is 0 or UnmanagedType.LPArray)
                return new ArrayByReference(referent, isIn, isOutOrUnsaid, all);
            return new ByReference(Converter.For(referent), Natives.TypeSize(referent.Type.handle), isIn, isOutOrUnsaid);
        }
        if (declared.Kind == UnmanagedType.CustomMarshaler) return new ByValue(Converter.For(declared));
        if (type.IsArray) return new ArrayByValue(declared, isIn, saysOut, all);
        if (type == typeof(StringBuilder)) return new BuilderPassing(TextConverter.IsWide(declared), isIn, isOutOrUnsaid);
        if (type == typeof(HandleRef)) return new HandleRefPassing();
        if (type.IsAssignableTo(typeof(SafeHandle))) return new SafeHandlePassing();
        if (type.IsValueType && declared.Kind == UnmanagedType.LPStruct) return new AddressPassing(StructConverter.Of(type));
        Converter converter = Converter.For(declared);
        return converter is ObjectConverter pointer ? new ObjectPassing(pointer, isIn, saysOut) : new ByValue(converter);
    }
}

internal sealed unsafe class ByValue(Converter converter) : Passing(converter)
{
    internal override void Send(ref byte value, byte* frame)
    {
        if (form is Plain number) *(long*)Slot(frame) = number.Widened(ref value);
        else form.ToNative(ref value, Slot(frame));
    }

    internal override void CleanUp(ref byte value, byte* frame) => form.Release(Slot(frame));
    internal override void Receive(ref byte value, byte* frame) => form.ToManaged(Slot(frame), ref value);
    internal override long Count(byte* frame) => form is Plain number ? number.Widened(ref *Slot(frame)) : base.Count(frame);
}

/// <summary>A <c>ref</c>, <c>in</c> or <c>out</c> parameter. The scratch space holds the other form of what it refers to.</summary>
internal sealed unsafe class ByReference : Passing
{
    private readonly Converter referent;
    private readonly bool isIn, isOut;

    internal ByReference(Converter referent, int managedSize, bool isIn, bool isOut)
        : base(Plain.Pointer, referent.IsBlittable ? 0 : Math.Max(referent.Size, managedSize))
    {
        (this.referent, this.isIn, this.isOut) = (referent, isIn, isOut);
        if (isOut) (referent as HandleConverter)?.RequireConstructor();
    }

    internal override void Send(ref byte value, byte* frame)
    {
        Pointer(frame) = referent.IsBlittable || Target(ref value) == null ? Target(ref value) : Scratch(frame);
        if (isIn && IsCopied(frame)) referent.ToNative(ref *Target(ref value), Scratch(frame));
    }

    internal override void CopyBack(ref byte value, byte* frame)
    {
        if (!isOut || !IsCopied(frame)) return;
        if (!isIn && referent is HandleConverter) As<object>(ref *Target(ref value)) = null;
        referent.ToManaged(Scratch(frame), ref *Target(ref value));
    }

    internal override void CleanUp(ref byte value, byte* frame)
    {
        if (IsCopied(frame)) referent.Release(Scratch(frame));
    }

    internal override void Receive(ref byte value, byte* frame)
    {
        As<nint>(ref value) = (nint)(IsCopied(frame) ? Scratch(frame) : Pointer(frame));
        if (isIn && IsCopied(frame)) referent.ToManaged(Pointer(frame), ref *Scratch(frame));
    }

    internal override void Answer(ref byte value, byte* frame)
    {
        if (!isOut || !IsCopied(frame)) return;
        if (isIn) referent.Release(Pointer(frame));
        referent.ToNative(ref *Scratch(frame), Pointer(frame));
    }

    internal override long Count(byte* frame) => referent is Plain number ? number.Widened(ref *Pointer(frame)) : base.Count(frame);

    internal static byte* Target(ref byte value) => (byte*)As<nint>(ref value);

    private bool IsCopied(byte* frame) => !referent.IsBlittable && Pointer(frame) != null;
}

/// <summary>A struct that C takes by its address.</summary>
internal sealed unsafe class AddressPassing(StructConverter fields) : Passing(Plain.Pointer, fields.Size)
{
    internal override void Send(ref byte value, byte* frame) => fields.ToNative(ref value, Pointer(frame) = Scratch(frame));
    internal override void CleanUp(ref byte value, byte* frame) => fields.Release(Scratch(frame));
    internal override void Receive(ref byte value, byte* frame) => fields.ToManaged(Pointer(frame), ref value);
}

/// <summary>An object of a class with a layout. If that is blittable, C works on the object itself.</summary>
internal sealed unsafe class ObjectPassing(ObjectConverter converter, bool isIn, bool isOut) : Passing(converter, converter.Fields.Size)
{
    private readonly StructConverter fields = converter.Fields;

    internal override void Send(ref byte value, byte* frame)
    {
        if (As<object>(ref value) is not { } source) return;
        Pointer(frame) = fields.IsBlittable ? (byte*)Unsafe.AsPointer(ref Natives.ObjectData(source)) : Scratch(frame);
        if (isIn && !fields.IsBlittable) fields.ToNative(ref Natives.ObjectData(source), Scratch(frame));
    }

    internal override void CopyBack(ref byte value, byte* frame)
    {
        if (isOut && Pointer(frame) == Scratch(frame)) fields.ToManaged(Scratch(frame), ref Natives.ObjectData(As<object>(ref value)));
    }

    internal override void CleanUp(ref byte value, byte* frame) => fields.Release(Scratch(frame));
    internal override void Receive(ref byte value, byte* frame) => form.ToManaged(Slot(frame), ref value);

    internal override void Answer(ref byte value, byte* frame)
    {
        if (isOut && Pointer(frame) != null) fields.ToNative(ref Natives.ObjectData(As<object>(ref value)), Pointer(frame));
    }
}

/// <summary>The handle cannot be released during the call.</summary>
internal sealed unsafe class SafeHandlePassing() : Passing(Plain.Pointer, sizeof(bool))
{
    internal override void Send(ref byte value, byte* frame)
    {
        SafeHandle handle = As<SafeHandle>(ref value)
            ?? throw new ArgumentNullException("pHandle", "A SafeHandle for native code is null.");
        handle.DangerousAddRef(ref *(bool*)Scratch(frame));
        Pointer(frame) = (byte*)handle.DangerousGetHandle();
    }

    internal override void CleanUp(ref byte value, byte* frame)
    {
        if (*(bool*)Scratch(frame)) As<SafeHandle>(ref value).DangerousRelease();
    }
}

internal sealed unsafe class HandleRefPassing() : Passing(Plain.Pointer)
{
    internal override void Send(ref byte value, byte* frame) => Pointer(frame) = (byte*)As<HandleRef>(ref value).Handle;
}

/// <summary>A buffer with room for the builder's capacity. The scratch space holds its size.</summary>
internal sealed unsafe class BuilderPassing(bool isWide, bool isIn, bool isOut) : Passing(Plain.Pointer, sizeof(int))
{
    internal override void Send(ref byte value, byte* frame)
    {
        if (As<StringBuilder>(ref value) is not { } builder) return;
        int size = *(int*)Scratch(frame) = checked((builder.Capacity + 1) * (isWide ? sizeof(char) : Marshal.SystemMaxDBCSCharSize));
        Pointer(frame) = (byte*)NativeMemory.AllocZeroed((nuint)size);
        if (isIn) TextConverter.Write(builder.ToString(), Buffer(frame), isWide);
    }

    internal override void CopyBack(ref byte value, byte* frame)
    {
        if (isOut) As<StringBuilder>(ref value)?.Clear().Append(TextConverter.Read(Buffer(frame), isWide));
    }

    internal override void CleanUp(ref byte value, byte* frame) => NativeMemory.Free(Pointer(frame));

    internal override void Receive(ref byte value, byte* frame)
    {
        if (Pointer(frame) == null) return;
        string text = isWide ? new string((char*)Pointer(frame)) : new string((sbyte*)Pointer(frame));
        *(int*)Scratch(frame) = isWide
            ? (text.Length + 1) * sizeof(char) : MemoryMarshal.CreateReadOnlySpanFromNullTerminated(Pointer(frame)).Length + 1;
        As<StringBuilder>(ref value) = new StringBuilder(text);
    }

    internal override void Answer(ref byte value, byte* frame)
    {
        if (!isOut || Pointer(frame) == null) return;
        Buffer(frame).Clear();
        TextConverter.Write(As<StringBuilder>(ref value).ToString(), Buffer(frame), isWide);
    }

    private Span<byte> Buffer(byte* frame) => new(Pointer(frame), *(int*)Scratch(frame));
}
