using System.Security;
using System.Text;

namespace System.Runtime.InteropServices;

/// <summary>Native memory and its contents.</summary>
public static unsafe partial class Marshal
{
    public static readonly int SystemDefaultCharSize = sizeof(char);
    public static readonly int SystemMaxDBCSCharSize = 3;

    public static nint AllocHGlobal(int cb) => AllocHGlobal((nint)cb);
    public static nint AllocHGlobal(nint cb) => (nint)NativeMemory.Alloc((nuint)cb);
    public static nint ReAllocHGlobal(nint pv, nint cb) => (nint)NativeMemory.Realloc((void*)pv, (nuint)cb);
    public static void FreeHGlobal(nint hglobal) => NativeMemory.Free((void*)hglobal);
    public static nint AllocCoTaskMem(int cb) => AllocHGlobal(cb);
    public static void FreeCoTaskMem(nint ptr) => FreeHGlobal(ptr);
    public static nint ReAllocCoTaskMem(nint pv, int cb) => ReAllocHGlobal(pv, cb);
    public static void ZeroFreeGlobalAllocAnsi(nint s) => ZeroAndFree<byte>(s);
    public static void ZeroFreeGlobalAllocUnicode(nint s) => ZeroAndFree<char>(s);
    public static void ZeroFreeCoTaskMemAnsi(nint s) => ZeroAndFree<byte>(s);
    public static void ZeroFreeCoTaskMemUTF8(nint s) => ZeroAndFree<byte>(s);
    public static void ZeroFreeCoTaskMemUnicode(nint s) => ZeroAndFree<char>(s);
    public static void InitHandle(SafeHandle safeHandle, nint handle) => safeHandle.SetHandle(handle);

    public static nint UnsafeAddrOfPinnedArrayElement<T>(T[] arr, int index) => UnsafeAddrOfPinnedArrayElement((Array)arr, index);

    public static nint UnsafeAddrOfPinnedArrayElement(Array arr, int index)
    {
        ArgumentNullException.ThrowIfNull(arr);
        return (nint)Unsafe.AsPointer(in Natives.ArrayData(arr)) + (nint)(uint)index * Natives.ArrayElementSize(arr);
    }

    public static byte ReadByte(nint ptr) => *(byte*)ptr;
    public static byte ReadByte(nint ptr, int ofs) => *(byte*)(ptr + ofs);
    public static void WriteByte(nint ptr, byte val) => *(byte*)ptr = val;
    public static void WriteByte(nint ptr, int ofs, byte val) => *(byte*)(ptr + ofs) = val;
    public static short ReadInt16(nint ptr) => *(short*)ptr;
    public static short ReadInt16(nint ptr, int ofs) => *(short*)(ptr + ofs);
    public static void WriteInt16(nint ptr, short val) => *(short*)ptr = val;
    public static void WriteInt16(nint ptr, int ofs, short val) => *(short*)(ptr + ofs) = val;
    public static int ReadInt32(nint ptr) => *(int*)ptr;
    public static int ReadInt32(nint ptr, int ofs) => *(int*)(ptr + ofs);
    public static void WriteInt32(nint ptr, int val) => *(int*)ptr = val;
    public static void WriteInt32(nint ptr, int ofs, int val) => *(int*)(ptr + ofs) = val;
    public static long ReadInt64(nint ptr) => *(long*)ptr;
    public static long ReadInt64(nint ptr, int ofs) => *(long*)(ptr + ofs);
    public static void WriteInt64(nint ptr, long val) => *(long*)ptr = val;
    public static void WriteInt64(nint ptr, int ofs, long val) => *(long*)(ptr + ofs) = val;
    public static nint ReadIntPtr(nint ptr) => *(nint*)ptr;
    public static nint ReadIntPtr(nint ptr, int ofs) => *(nint*)(ptr + ofs);
    public static void WriteIntPtr(nint ptr, nint val) => *(nint*)ptr = val;
    public static void WriteIntPtr(nint ptr, int ofs, nint val) => *(nint*)(ptr + ofs) = val;

    public static void Copy(byte[] source, int startIndex, nint destination, int length) =>
        CopyOut(source, startIndex, destination, length);
    public static void Copy(nint source, byte[] destination, int startIndex, int length) => CopyIn(source, destination, startIndex, length);
    public static void Copy(char[] source, int startIndex, nint destination, int length) =>
        CopyOut(source, startIndex, destination, length);
    public static void Copy(nint source, char[] destination, int startIndex, int length) => CopyIn(source, destination, startIndex, length);
    public static void Copy(short[] source, int startIndex, nint destination, int length) =>
        CopyOut(source, startIndex, destination, length);
    public static void Copy(nint source, short[] destination, int startIndex, int length) => CopyIn(source, destination, startIndex, length);
    public static void Copy(int[] source, int startIndex, nint destination, int length) =>
        CopyOut(source, startIndex, destination, length);
    public static void Copy(nint source, int[] destination, int startIndex, int length) => CopyIn(source, destination, startIndex, length);
    public static void Copy(long[] source, int startIndex, nint destination, int length) =>
        CopyOut(source, startIndex, destination, length);
    public static void Copy(nint source, long[] destination, int startIndex, int length) => CopyIn(source, destination, startIndex, length);
    public static void Copy(nint[] source, int startIndex, nint destination, int length) =>
        CopyOut(source, startIndex, destination, length);
    public static void Copy(nint source, nint[] destination, int startIndex, int length) => CopyIn(source, destination, startIndex, length);
    public static void Copy(float[] source, int startIndex, nint destination, int length) =>
        CopyOut(source, startIndex, destination, length);
    public static void Copy(nint source, float[] destination, int startIndex, int length) => CopyIn(source, destination, startIndex, length);
    public static void Copy(double[] source, int startIndex, nint destination, int length) =>
        CopyOut(source, startIndex, destination, length);
    public static void Copy(nint source, double[] destination, int startIndex, int length) => CopyIn(source, destination, startIndex, length);

    public static string PtrToStringAnsi(nint ptr) => PtrToStringUTF8(ptr);
    public static string PtrToStringAnsi(nint ptr, int len) => PtrToStringUTF8(ptr, len);
    public static string PtrToStringUTF8(nint ptr) => ptr == 0 ? null : new string((sbyte*)ptr);
    public static string PtrToStringUTF8(nint ptr, int byteLen) => new((sbyte*)ptr, 0, byteLen);
    public static string PtrToStringUni(nint ptr) => ptr == 0 ? null : new string((char*)ptr);
    public static string PtrToStringUni(nint ptr, int len) => new((char*)ptr, 0, len);
    public static nint StringToHGlobalAnsi(string s) => s is null ? 0 : NewCopy(Encoding.UTF8.GetBytes(s + '\0'));
    public static nint StringToHGlobalUni(string s) => s is null ? 0 : NewCopy(MemoryMarshal.AsBytes((s + '\0').AsSpan()));
    public static nint StringToCoTaskMemUTF8(string s) => StringToHGlobalAnsi(s);
    public static nint StringToCoTaskMemAnsi(string s) => StringToHGlobalAnsi(s);
    public static nint StringToCoTaskMemAuto(string s) => StringToHGlobalAnsi(s);
    public static nint StringToHGlobalAuto(string s) => StringToHGlobalAnsi(s);
    public static nint StringToCoTaskMemUni(string s) => StringToHGlobalUni(s);
    public static string PtrToStringAuto(nint ptr) => PtrToStringUTF8(ptr);
    public static string PtrToStringAuto(nint ptr, int len) => PtrToStringUTF8(ptr, len);
    public static nint SecureStringToGlobalAllocAnsi(SecureString s) => NewUtf8Copy(CharactersOf(s));
    public static nint SecureStringToGlobalAllocUnicode(SecureString s) => NewUtf16Copy(CharactersOf(s));
    public static nint SecureStringToCoTaskMemAnsi(SecureString s) => SecureStringToGlobalAllocAnsi(s);
    public static nint SecureStringToCoTaskMemUnicode(SecureString s) => SecureStringToGlobalAllocUnicode(s);

    public static nint StringToBSTR(string s) => s is null ? 0 : NewCounted(s);
    public static nint SecureStringToBSTR(SecureString s) => NewCounted(CharactersOf(s));
    public static string PtrToStringBSTR(nint ptr) => ptr == 0 ? throw new ArgumentNullException(nameof(ptr)) : new(CountedAt(ptr));
    public static void FreeBSTR(nint ptr) => FreeHGlobal(ptr == 0 ? 0 : ptr - sizeof(nint));

    public static void ZeroFreeBSTR(nint s)
    {
        if (s != 0) CountedAt(s).Clear();
        FreeBSTR(s);
    }

    /// <summary>A BSTR starts one word into its block, just after its size in bytes.</summary>
    private static nint NewCounted(ReadOnlySpan<char> text)
    {
        nint start = (nint)NativeMemory.AllocZeroed((nuint)(sizeof(nint) + (text.Length + 1L) * sizeof(char))) + sizeof(nint);
        ((int*)start)[-1] = text.Length * sizeof(char);
        text.CopyTo(CountedAt(start));
        return start;
    }

    private static Span<char> CountedAt(nint start) => new((char*)start, ((int*)start)[-1] / sizeof(char));

    private static void CopyOut<T>(T[] source, int startIndex, nint destination, int length)
    {
        ArgumentNullException.ThrowIfNull(source);
        if (destination == 0) Fail.Null(nameof(destination));
        source.AsSpan(startIndex, length).CopyTo(new Span<T>((void*)destination, length));
    }

    private static void CopyIn<T>(nint source, T[] destination, int startIndex, int length)
    {
        if (source == 0) Fail.Null(nameof(source));
        ArgumentNullException.ThrowIfNull(destination);
        new ReadOnlySpan<T>((void*)source, length).CopyTo(destination.AsSpan(startIndex, length));
    }

    private static void ZeroAndFree<TUnit>(nint text) where TUnit : unmanaged, IEquatable<TUnit>
    {
        if (text == 0) return;
        for (var unit = (TUnit*)text; !unit->Equals(default); unit++) *unit = default;
        FreeHGlobal(text);
    }

    // These three leave no copy of a secret in the heap.
    private static ReadOnlySpan<char> CharactersOf(SecureString s) =>
        CollectionsMarshal.AsSpan((s ?? throw new ArgumentNullException(nameof(s))).Characters);

    private static nint NewUtf8Copy(ReadOnlySpan<char> text)
    {
        int size = Encoding.UTF8.GetByteCount(text);
        void* block = NativeMemory.AllocZeroed((nuint)size + 1);
        Encoding.UTF8.GetBytes(text, new Span<byte>(block, size));
        return (nint)block;
    }

    private static nint NewUtf16Copy(ReadOnlySpan<char> text)
    {
        void* block = NativeMemory.AllocZeroed((nuint)text.Length + 1, sizeof(char));
        text.CopyTo(new Span<char>(block, text.Length));
        return (nint)block;
    }

    private static nint NewCopy(ReadOnlySpan<byte> bytes)
    {
        nint block = AllocHGlobal(bytes.Length);
        bytes.CopyTo(new Span<byte>((void*)block, bytes.Length));
        return block;
    }
}
