using System.Text;

namespace System.Runtime.InteropServices.Marshalling;

// The code that the compiler writes for [LibraryImport] uses the classes of this namespace.

public static unsafe class Utf8StringMarshaller
{
    public static byte* ConvertToUnmanaged(string managed) => (byte*)Marshal.StringToCoTaskMemUTF8(managed);
    public static string ConvertToManaged(byte* unmanaged) => Marshal.PtrToStringUTF8((nint)unmanaged);
    public static void Free(byte* unmanaged) => NativeMemory.Free(unmanaged);

    public ref struct ManagedToUnmanagedIn
    {
        private byte* text;
        private bool isAllocated;

        public static int BufferSize => 256;

        public void FromManaged(string managed, Span<byte> buffer)
        {
            isAllocated = managed is not null && Encoding.UTF8.GetByteCount(managed) >= buffer.Length;
            if (managed is null || isAllocated)
            {
                text = ConvertToUnmanaged(managed);
                return;
            }
            buffer[Encoding.UTF8.GetBytes(managed, buffer)] = 0;
            text = (byte*)Unsafe.AsPointer(ref buffer[0]);
        }

        public byte* ToUnmanaged() => text;
        public void Free() => NativeMemory.Free(isAllocated ? text : null);
    }
}

/// <summary>On Linux, ANSI means UTF-8.</summary>
public static unsafe class AnsiStringMarshaller
{
    public static byte* ConvertToUnmanaged(string managed) => Utf8StringMarshaller.ConvertToUnmanaged(managed);
    public static string ConvertToManaged(byte* unmanaged) => Utf8StringMarshaller.ConvertToManaged(unmanaged);
    public static void Free(byte* unmanaged) => Utf8StringMarshaller.Free(unmanaged);

    public ref struct ManagedToUnmanagedIn
    {
        private Utf8StringMarshaller.ManagedToUnmanagedIn utf8;

        public static int BufferSize => Utf8StringMarshaller.ManagedToUnmanagedIn.BufferSize;

        public void FromManaged(string managed, Span<byte> buffer) => utf8.FromManaged(managed, buffer);
        public byte* ToUnmanaged() => utf8.ToUnmanaged();
        public void Free() => utf8.Free();
    }
}

public static unsafe class Utf16StringMarshaller
{
    public static ushort* ConvertToUnmanaged(string managed) => (ushort*)Marshal.StringToCoTaskMemUni(managed);
    public static string ConvertToManaged(ushort* unmanaged) => Marshal.PtrToStringUni((nint)unmanaged);
    public static void Free(ushort* unmanaged) => NativeMemory.Free(unmanaged);
    public static ref readonly char GetPinnableReference(string str) =>
        ref str is null ? ref Unsafe.NullRef<char>() : ref str.GetPinnableReference();
}

public static unsafe class BStrStringMarshaller
{
    public static ushort* ConvertToUnmanaged(string managed) => (ushort*)Marshal.StringToBSTR(managed);
    public static string ConvertToManaged(ushort* unmanaged) => unmanaged == null ? null : Marshal.PtrToStringBSTR((nint)unmanaged);
    public static void Free(ushort* unmanaged) => Marshal.FreeBSTR((nint)unmanaged);

    public ref struct ManagedToUnmanagedIn
    {
        private ushort* text;

        public static int BufferSize => 256;

        public void FromManaged(string managed, Span<byte> buffer) => text = ConvertToUnmanaged(managed);
        public ushort* ToUnmanaged() => text;
        public void Free() => BStrStringMarshaller.Free(text);
    }
}
