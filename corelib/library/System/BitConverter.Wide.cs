using System.Runtime.InteropServices;

namespace System;

public static partial class BitConverter
{
    public static short HalfToInt16Bits(Half value) => Unsafe.As<Half, short>(ref value);
    public static ushort HalfToUInt16Bits(Half value) => Unsafe.As<Half, ushort>(ref value);
    public static Half Int16BitsToHalf(short value) => Unsafe.As<short, Half>(ref value);
    public static Half UInt16BitsToHalf(ushort value) => Unsafe.As<ushort, Half>(ref value);

    public static byte[] GetBytes(Half value) => BytesOf(value);
    public static byte[] GetBytes(Int128 value) => BytesOf(value);
    public static byte[] GetBytes(UInt128 value) => BytesOf(value);
    public static bool TryWriteBytes(Span<byte> destination, Half value) => MemoryMarshal.TryWrite(destination, in value);
    public static bool TryWriteBytes(Span<byte> destination, Int128 value) => MemoryMarshal.TryWrite(destination, in value);
    public static bool TryWriteBytes(Span<byte> destination, UInt128 value) => MemoryMarshal.TryWrite(destination, in value);
    public static Half ToHalf(byte[] value, int startIndex) => Read<Half>(value, startIndex);
    public static Int128 ToInt128(byte[] value, int startIndex) => Read<Int128>(value, startIndex);
    public static UInt128 ToUInt128(byte[] value, int startIndex) => Read<UInt128>(value, startIndex);
    public static Half ToHalf(ReadOnlySpan<byte> value) => Read<Half>(value);
    public static Int128 ToInt128(ReadOnlySpan<byte> value) => Read<Int128>(value);
    public static UInt128 ToUInt128(ReadOnlySpan<byte> value) => Read<UInt128>(value);
}
