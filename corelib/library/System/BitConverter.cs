using System.Runtime.InteropServices;

namespace System;

public static partial class BitConverter
{
    public static readonly bool IsLittleEndian = true;

    private const MethodImplOptions Inline = MethodImplOptions.InternalCall;

    [MethodImpl(Inline)] public static extern long DoubleToInt64Bits(double value);
    [MethodImpl(Inline)] public static extern double Int64BitsToDouble(long value);
    [MethodImpl(Inline)] public static extern int SingleToInt32Bits(float value);
    [MethodImpl(Inline)] public static extern float Int32BitsToSingle(int value);

    public static ulong DoubleToUInt64Bits(double value) => (ulong)DoubleToInt64Bits(value);
    public static double UInt64BitsToDouble(ulong value) => Int64BitsToDouble((long)value);
    public static uint SingleToUInt32Bits(float value) => (uint)SingleToInt32Bits(value);
    public static float UInt32BitsToSingle(uint value) => Int32BitsToSingle((int)value);

    public static byte[] GetBytes(bool value) => BytesOf(value);
    public static byte[] GetBytes(char value) => BytesOf(value);
    public static byte[] GetBytes(short value) => BytesOf(value);
    public static byte[] GetBytes(ushort value) => BytesOf(value);
    public static byte[] GetBytes(int value) => BytesOf(value);
    public static byte[] GetBytes(uint value) => BytesOf(value);
    public static byte[] GetBytes(long value) => BytesOf(value);
    public static byte[] GetBytes(ulong value) => BytesOf(value);
    public static byte[] GetBytes(float value) => BytesOf(value);
    public static byte[] GetBytes(double value) => BytesOf(value);

    public static bool TryWriteBytes(Span<byte> destination, bool value) => MemoryMarshal.TryWrite(destination, in value);
    public static bool TryWriteBytes(Span<byte> destination, char value) => MemoryMarshal.TryWrite(destination, in value);
    public static bool TryWriteBytes(Span<byte> destination, short value) => MemoryMarshal.TryWrite(destination, in value);
    public static bool TryWriteBytes(Span<byte> destination, ushort value) => MemoryMarshal.TryWrite(destination, in value);
    public static bool TryWriteBytes(Span<byte> destination, int value) => MemoryMarshal.TryWrite(destination, in value);
    public static bool TryWriteBytes(Span<byte> destination, uint value) => MemoryMarshal.TryWrite(destination, in value);
    public static bool TryWriteBytes(Span<byte> destination, long value) => MemoryMarshal.TryWrite(destination, in value);
    public static bool TryWriteBytes(Span<byte> destination, ulong value) => MemoryMarshal.TryWrite(destination, in value);
    public static bool TryWriteBytes(Span<byte> destination, float value) => MemoryMarshal.TryWrite(destination, in value);
    public static bool TryWriteBytes(Span<byte> destination, double value) => MemoryMarshal.TryWrite(destination, in value);

    public static bool ToBoolean(byte[] value, int startIndex) => Read<byte>(value, startIndex) != 0;
    public static bool ToBoolean(ReadOnlySpan<byte> value) => Read<byte>(value) != 0;
    public static char ToChar(byte[] value, int startIndex) => Read<char>(value, startIndex);
    public static char ToChar(ReadOnlySpan<byte> value) => Read<char>(value);
    public static short ToInt16(byte[] value, int startIndex) => Read<short>(value, startIndex);
    public static short ToInt16(ReadOnlySpan<byte> value) => Read<short>(value);
    public static ushort ToUInt16(byte[] value, int startIndex) => Read<ushort>(value, startIndex);
    public static ushort ToUInt16(ReadOnlySpan<byte> value) => Read<ushort>(value);
    public static int ToInt32(byte[] value, int startIndex) => Read<int>(value, startIndex);
    public static int ToInt32(ReadOnlySpan<byte> value) => Read<int>(value);
    public static uint ToUInt32(byte[] value, int startIndex) => Read<uint>(value, startIndex);
    public static uint ToUInt32(ReadOnlySpan<byte> value) => Read<uint>(value);
    public static long ToInt64(byte[] value, int startIndex) => Read<long>(value, startIndex);
    public static long ToInt64(ReadOnlySpan<byte> value) => Read<long>(value);
    public static ulong ToUInt64(byte[] value, int startIndex) => Read<ulong>(value, startIndex);
    public static ulong ToUInt64(ReadOnlySpan<byte> value) => Read<ulong>(value);
    public static float ToSingle(byte[] value, int startIndex) => Read<float>(value, startIndex);
    public static float ToSingle(ReadOnlySpan<byte> value) => Read<float>(value);
    public static double ToDouble(byte[] value, int startIndex) => Read<double>(value, startIndex);
    public static double ToDouble(ReadOnlySpan<byte> value) => Read<double>(value);

    public static string ToString(byte[] value) => ToString(value, 0);
    public static string ToString(byte[] value, int startIndex) => ToString(value, startIndex, (value?.Length ?? 0) - startIndex);

    public static string ToString(byte[] value, int startIndex, int length)
    {
        ArgumentNullException.ThrowIfNull(value);
        if (startIndex != 0 && (uint)startIndex >= (uint)value.Length) Fail.Index(nameof(startIndex));
        ArgumentOutOfRangeException.ThrowIfNegative(length);
        if (length > value.Length - startIndex) FailTooShort();
        if (length == 0) return "";
        string result = Natives.NewString(checked(3 * length - 1)), digits = Convert.HexDigits(lowercase: false);
        Span<char> text = result.Writable;
        for (int i = 0; i < length; i++)
        {
            if (i > 0) text[3 * i - 1] = '-';
            (text[3 * i], text[3 * i + 1]) = (digits[value[startIndex + i] >> 4], digits[value[startIndex + i] & 15]);
        }
        return result;
    }

    private static byte[] BytesOf<T>(T value) where T : struct => MemoryMarshal.AsBytes(new ReadOnlySpan<T>(in value)).ToArray();

    private static T Read<T>(byte[] value, int startIndex) where T : struct
    {
        if (value is null) Fail.Null(nameof(value));
        if ((uint)startIndex >= (uint)value.Length) Fail.Index(nameof(startIndex));
        if (value.Length - startIndex < Unsafe.SizeOf<T>()) FailTooShort();
        return Unsafe.As<byte, T>(ref value[startIndex]);
    }

    private static T Read<T>(ReadOnlySpan<byte> value) where T : struct
    {
        if (value.Length < Unsafe.SizeOf<T>()) Fail.OutOfRange(nameof(value));
        return Unsafe.As<byte, T>(ref value.first);
    }

    private static void FailTooShort() =>
        Fail.Argument("The array starting from the specified index is not long enough to read a value of the specified type.", "value");
}
