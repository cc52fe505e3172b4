using System.Reflection;
using Interp.Reflection;
using System.Security;
using System.Text;

namespace System.Runtime.InteropServices;

/// <summary>Native memory and its contents. Of structs, it takes those that lie in native memory just as they do in the heap.</summary>
public static unsafe partial class Marshal
{
    private const BindingFlags InstanceFields = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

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

    public static int SizeOf<T>() => SizeOf(typeof(T));
    public static int SizeOf<T>(T structure) => SizeOf((object)structure);
    public static int SizeOf(object structure) => SizeOf((structure ?? throw new ArgumentNullException(nameof(structure))).GetType());

    public static int SizeOf(Type t)
    {
        ArgumentNullException.ThrowIfNull(t);
        return t == typeof(bool) ? sizeof(int) : t == typeof(char) ? sizeof(byte) : t.IsPointer ? sizeof(nint) : PlainSize(t);
    }

    public static nint OffsetOf<T>(string fieldName) => OffsetOf(typeof(T), fieldName);

    public static nint OffsetOf(Type t, string fieldName)
    {
        ArgumentNullException.ThrowIfNull(t);
        var found = (RuntimeFieldInfo)RuntimeType.Of(t).GetField(fieldName, InstanceFields) ?? throw new ArgumentException(
            $"Field passed in is not a marshaled member of the type '{t}'.", nameof(fieldName));
        RequirePlain(t);
        return Natives.FieldOffset(found.Handle);
    }

    public static void StructureToPtr<T>(T structure, nint ptr, bool fDeleteOld) => StructureToPtr((object)structure, ptr, fDeleteOld);

    public static void StructureToPtr(object structure, nint ptr, bool fDeleteOld)
    {
        ArgumentNullException.ThrowIfNull(structure);
        if (ptr == 0) Fail.Null(nameof(ptr));
        Natives.MoveBytes(ref *(byte*)ptr, ref Natives.ObjectData(structure), (nuint)PlainSize(structure.GetType()));
    }

    public static T PtrToStructure<T>(nint ptr) => (T)PtrToStructure(ptr, typeof(T));

    public static object PtrToStructure(nint ptr, Type structureType)
    {
        if (ptr == 0) return null;
        int size = PlainSize(structureType ?? throw new ArgumentNullException(nameof(structureType)));
        object structure = Natives.NewInstance(RuntimeType.Of(structureType).handle);
        Natives.MoveBytes(ref Natives.ObjectData(structure), ref *(byte*)ptr, (nuint)size);
        return structure;
    }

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

    private static int PlainSize(Type type)
    {
        RequirePlain(type);
        return Natives.ArrayElementSize(Natives.NewArray(type, [0]));
    }

    private static void RequirePlain(Type type)
    {
        if (type.IsAutoLayout && !type.IsPointer)
        {
            Fail.Argument(
                $"Type '{type}' cannot be marshaled as an unmanaged structure; no meaningful size or offset can be computed.");
        }
        if (!IsPlain(type))
            throw Fail.Lacking($"Type '{type}' needs converting as for P/Invoke, which is not supported.");
    }

    private static bool IsPlain(Type type)
    {
        if (type.IsPrimitive) return type != typeof(bool) && type != typeof(char);
        // Reflection does not show the fields of the base library's structs.
        if (RuntimeType.Of(type).Home.IsLibrary) return type.IsValueType && !Natives.ArrayHoldsReferences(Natives.NewArray(type, [0]));
        return type.IsValueType && Array.TrueForAll(type.GetFields(InstanceFields), field =>
            (field.Attributes & FieldAttributes.HasFieldMarshal) == 0
            && (field.FieldType.IsPointer || field.FieldType.IsFunctionPointer || IsPlain(field.FieldType)));
    }
}
