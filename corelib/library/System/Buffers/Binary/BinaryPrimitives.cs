using System.Runtime.InteropServices;

namespace System.Buffers.Binary;

public static partial class BinaryPrimitives
{
    public static byte ReverseEndianness(byte value) => value;
    public static sbyte ReverseEndianness(sbyte value) => value;
    public static ushort ReverseEndianness(ushort value) => (ushort)(value << 8 | value >> 8);
    public static short ReverseEndianness(short value) => (short)ReverseEndianness((ushort)value);
    public static uint ReverseEndianness(uint value) => value << 24 | (value & 0xFF00) << 8 | (value >> 8 & 0xFF00) | value >> 24;
    public static int ReverseEndianness(int value) => (int)ReverseEndianness((uint)value);
    public static ulong ReverseEndianness(ulong value) =>
        (ulong)ReverseEndianness((uint)value) << 32 | ReverseEndianness((uint)(value >> 32));
    public static long ReverseEndianness(long value) => (long)ReverseEndianness((ulong)value);

    public static short ReadInt16LittleEndian(ReadOnlySpan<byte> source) => MemoryMarshal.Read<short>(source);
    public static short ReadInt16BigEndian(ReadOnlySpan<byte> source) => Swapped(MemoryMarshal.Read<short>(source));
    public static bool TryReadInt16LittleEndian(ReadOnlySpan<byte> source, out short value) => MemoryMarshal.TryRead(source, out value);
    public static bool TryReadInt16BigEndian(ReadOnlySpan<byte> source, out short value) => TryReadSwapped(source, out value);
    public static void WriteInt16LittleEndian(Span<byte> destination, short value) => MemoryMarshal.Write(destination, value);
    public static void WriteInt16BigEndian(Span<byte> destination, short value) => MemoryMarshal.Write(destination, Swapped(value));
    public static bool TryWriteInt16LittleEndian(Span<byte> destination, short value) => MemoryMarshal.TryWrite(destination, value);
    public static bool TryWriteInt16BigEndian(Span<byte> destination, short value) => MemoryMarshal.TryWrite(destination, Swapped(value));

    public static ushort ReadUInt16LittleEndian(ReadOnlySpan<byte> source) => MemoryMarshal.Read<ushort>(source);
    public static ushort ReadUInt16BigEndian(ReadOnlySpan<byte> source) => Swapped(MemoryMarshal.Read<ushort>(source));
    public static bool TryReadUInt16LittleEndian(ReadOnlySpan<byte> source, out ushort value) => MemoryMarshal.TryRead(source, out value);
    public static bool TryReadUInt16BigEndian(ReadOnlySpan<byte> source, out ushort value) => TryReadSwapped(source, out value);
    public static void WriteUInt16LittleEndian(Span<byte> destination, ushort value) => MemoryMarshal.Write(destination, value);
    public static void WriteUInt16BigEndian(Span<byte> destination, ushort value) => MemoryMarshal.Write(destination, Swapped(value));
    public static bool TryWriteUInt16LittleEndian(Span<byte> destination, ushort value) => MemoryMarshal.TryWrite(destination, value);
    public static bool TryWriteUInt16BigEndian(Span<byte> destination, ushort value) => MemoryMarshal.TryWrite(destination, Swapped(value));

    public static int ReadInt32LittleEndian(ReadOnlySpan<byte> source) => MemoryMarshal.Read<int>(source);
    public static int ReadInt32BigEndian(ReadOnlySpan<byte> source) => Swapped(MemoryMarshal.Read<int>(source));
    public static bool TryReadInt32LittleEndian(ReadOnlySpan<byte> source, out int value) => MemoryMarshal.TryRead(source, out value);
    public static bool TryReadInt32BigEndian(ReadOnlySpan<byte> source, out int value) => TryReadSwapped(source, out value);
    public static void WriteInt32LittleEndian(Span<byte> destination, int value) => MemoryMarshal.Write(destination, value);
    public static void WriteInt32BigEndian(Span<byte> destination, int value) => MemoryMarshal.Write(destination, Swapped(value));
    public static bool TryWriteInt32LittleEndian(Span<byte> destination, int value) => MemoryMarshal.TryWrite(destination, value);
    public static bool TryWriteInt32BigEndian(Span<byte> destination, int value) => MemoryMarshal.TryWrite(destination, Swapped(value));

    public static uint ReadUInt32LittleEndian(ReadOnlySpan<byte> source) => MemoryMarshal.Read<uint>(source);
    public static uint ReadUInt32BigEndian(ReadOnlySpan<byte> source) => Swapped(MemoryMarshal.Read<uint>(source));
    public static bool TryReadUInt32LittleEndian(ReadOnlySpan<byte> source, out uint value) => MemoryMarshal.TryRead(source, out value);
    public static bool TryReadUInt32BigEndian(ReadOnlySpan<byte> source, out uint value) => TryReadSwapped(source, out value);
    public static void WriteUInt32LittleEndian(Span<byte> destination, uint value) => MemoryMarshal.Write(destination, value);
    public static void WriteUInt32BigEndian(Span<byte> destination, uint value) => MemoryMarshal.Write(destination, Swapped(value));
    public static bool TryWriteUInt32LittleEndian(Span<byte> destination, uint value) => MemoryMarshal.TryWrite(destination, value);
    public static bool TryWriteUInt32BigEndian(Span<byte> destination, uint value) => MemoryMarshal.TryWrite(destination, Swapped(value));

    public static long ReadInt64LittleEndian(ReadOnlySpan<byte> source) => MemoryMarshal.Read<long>(source);
    public static long ReadInt64BigEndian(ReadOnlySpan<byte> source) => Swapped(MemoryMarshal.Read<long>(source));
    public static bool TryReadInt64LittleEndian(ReadOnlySpan<byte> source, out long value) => MemoryMarshal.TryRead(source, out value);
    public static bool TryReadInt64BigEndian(ReadOnlySpan<byte> source, out long value) => TryReadSwapped(source, out value);
    public static void WriteInt64LittleEndian(Span<byte> destination, long value) => MemoryMarshal.Write(destination, value);
    public static void WriteInt64BigEndian(Span<byte> destination, long value) => MemoryMarshal.Write(destination, Swapped(value));
    public static bool TryWriteInt64LittleEndian(Span<byte> destination, long value) => MemoryMarshal.TryWrite(destination, value);
    public static bool TryWriteInt64BigEndian(Span<byte> destination, long value) => MemoryMarshal.TryWrite(destination, Swapped(value));

    public static ulong ReadUInt64LittleEndian(ReadOnlySpan<byte> source) => MemoryMarshal.Read<ulong>(source);
    public static ulong ReadUInt64BigEndian(ReadOnlySpan<byte> source) => Swapped(MemoryMarshal.Read<ulong>(source));
    public static bool TryReadUInt64LittleEndian(ReadOnlySpan<byte> source, out ulong value) => MemoryMarshal.TryRead(source, out value);
    public static bool TryReadUInt64BigEndian(ReadOnlySpan<byte> source, out ulong value) => TryReadSwapped(source, out value);
    public static void WriteUInt64LittleEndian(Span<byte> destination, ulong value) => MemoryMarshal.Write(destination, value);
    public static void WriteUInt64BigEndian(Span<byte> destination, ulong value) => MemoryMarshal.Write(destination, Swapped(value));
    public static bool TryWriteUInt64LittleEndian(Span<byte> destination, ulong value) => MemoryMarshal.TryWrite(destination, value);
    public static bool TryWriteUInt64BigEndian(Span<byte> destination, ulong value) => MemoryMarshal.TryWrite(destination, Swapped(value));

    public static float ReadSingleLittleEndian(ReadOnlySpan<byte> source) => MemoryMarshal.Read<float>(source);
    public static float ReadSingleBigEndian(ReadOnlySpan<byte> source) => Swapped(MemoryMarshal.Read<float>(source));
    public static bool TryReadSingleLittleEndian(ReadOnlySpan<byte> source, out float value) => MemoryMarshal.TryRead(source, out value);
    public static bool TryReadSingleBigEndian(ReadOnlySpan<byte> source, out float value) => TryReadSwapped(source, out value);
    public static void WriteSingleLittleEndian(Span<byte> destination, float value) => MemoryMarshal.Write(destination, value);
    public static void WriteSingleBigEndian(Span<byte> destination, float value) => MemoryMarshal.Write(destination, Swapped(value));
    public static bool TryWriteSingleLittleEndian(Span<byte> destination, float value) => MemoryMarshal.TryWrite(destination, value);
    public static bool TryWriteSingleBigEndian(Span<byte> destination, float value) => MemoryMarshal.TryWrite(destination, Swapped(value));

    public static double ReadDoubleLittleEndian(ReadOnlySpan<byte> source) => MemoryMarshal.Read<double>(source);
    public static double ReadDoubleBigEndian(ReadOnlySpan<byte> source) => Swapped(MemoryMarshal.Read<double>(source));
    public static bool TryReadDoubleLittleEndian(ReadOnlySpan<byte> source, out double value) => MemoryMarshal.TryRead(source, out value);
    public static bool TryReadDoubleBigEndian(ReadOnlySpan<byte> source, out double value) => TryReadSwapped(source, out value);
    public static void WriteDoubleLittleEndian(Span<byte> destination, double value) => MemoryMarshal.Write(destination, value);
    public static void WriteDoubleBigEndian(Span<byte> destination, double value) => MemoryMarshal.Write(destination, Swapped(value));
    public static bool TryWriteDoubleLittleEndian(Span<byte> destination, double value) => MemoryMarshal.TryWrite(destination, value);
    public static bool TryWriteDoubleBigEndian(Span<byte> destination, double value) => MemoryMarshal.TryWrite(destination, Swapped(value));

    private static T Swapped<T>(T value)
    {
        ulong bits = ReverseEndianness(EnumBits.Of(value)) >> (64 - Unsafe.SizeOf<T>() * 8);
        return Unsafe.As<ulong, T>(ref bits);
    }

    private static bool TryReadSwapped<T>(ReadOnlySpan<byte> source, out T value) where T : struct
    {
        bool fits = MemoryMarshal.TryRead(source, out value);
        value = Swapped(value);
        return fits;
    }
}
