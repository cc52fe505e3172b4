using System.Runtime.InteropServices;
using System.Text;

namespace Interp.Foreign;

/// <summary>A string as a pointer to a copy.</summary>
internal sealed class TextConverter(UnmanagedType kind) : ReferenceConverter
{
    internal static bool IsWide(Declared declared) => declared.Kind is UnmanagedType.LPWStr or UnmanagedType.LPTStr
        || (declared.IsUnicode && declared.Kind is 0 or UnmanagedType.ByValTStr);

    internal static new Converter For(Declared declared, bool isField) => declared.Kind switch
    {
        UnmanagedType.ByValTStr when isField && declared.As.SizeConst > 0 =>
            new InlineTextConverter(declared.As.SizeConst, IsWide(declared)),
        UnmanagedType.BStr or UnmanagedType.TBStr => new TextConverter(UnmanagedType.BStr),
        0 or UnmanagedType.LPStr or UnmanagedType.LPUTF8Str or UnmanagedType.LPWStr or UnmanagedType.LPTStr =>
            new TextConverter(IsWide(declared) ? UnmanagedType.LPWStr : UnmanagedType.LPStr),
        _ => throw declared.Refusal(),
    };

    /// <summary>Writes as much as fits before a terminator, into memory that is all zeros.</summary>
    internal static void Write(ReadOnlySpan<char> text, Span<byte> into, bool isWide)
    {
        ReadOnlySpan<byte> bytes = isWide ? MemoryMarshal.AsBytes(text) : Encoding.UTF8.GetBytes(text.ToString());
        bytes[..Math.Min(bytes.Length, into.Length - (isWide ? sizeof(char) : 1))].CopyTo(into);
    }

    /// <summary>Reads up to the terminator, or else to the end.</summary>
    internal static string Read(ReadOnlySpan<byte> bytes, bool isWide)
    {
        if (!isWide) return Encoding.UTF8.GetString(bytes.IndexOf((byte)0) is >= 0 and var length ? bytes[..length] : bytes);
        ReadOnlySpan<char> text = MemoryMarshal.Cast<byte, char>(bytes);
        return new string(text.IndexOf('\0') is >= 0 and var end ? text[..end] : text);
    }

    private protected override nint ToPointer(object value) => kind switch
    {
        UnmanagedType.BStr => Marshal.StringToBSTR((string)value),
        UnmanagedType.LPWStr => Marshal.StringToCoTaskMemUni((string)value),
        _ => Marshal.StringToCoTaskMemUTF8((string)value),
    };

    private protected override object ToObject(nint pointer) => kind switch
    {
        UnmanagedType.BStr => Marshal.PtrToStringBSTR(pointer),
        UnmanagedType.LPWStr => Marshal.PtrToStringUni(pointer),
        _ => Marshal.PtrToStringUTF8(pointer),
    };

    private protected override void Free(nint pointer)
    {
        if (kind == UnmanagedType.BStr) Marshal.FreeBSTR(pointer);
        else Marshal.FreeCoTaskMem(pointer);
    }
}

/// <summary>A string as an array of characters within a struct.</summary>
internal sealed unsafe class InlineTextConverter(int length, bool isWide) : Converter(isWide ? checked(2 * length) : length, isWide ? 2 : 1)
{
    internal override void ToNative(ref byte value, byte* native)
    {
        NativeMemory.Clear(native, (nuint)Size);
        TextConverter.Write(As<string>(ref value), new(native, Size), isWide);
    }

    internal override void ToManaged(byte* native, ref byte value) => As<string>(ref value) = TextConverter.Read(new(native, Size), isWide);
}
