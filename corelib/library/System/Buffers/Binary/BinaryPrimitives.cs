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
    public static nuint ReverseEndianness(nuint value) => (nuint)ReverseEndianness((ulong)value);
    public static nint ReverseEndianness(nint value) => (nint)ReverseEndianness((ulong)value);
    public static UInt128 ReverseEndianness(UInt128 value) => new(ReverseEndianness(value.Lower), ReverseEndianness(value.Upper));
    public static Int128 ReverseEndianness(Int128 value) => (Int128)ReverseEndianness((UInt128)value);

    public static void ReverseEndianness(ReadOnlySpan<short> source, Span<short> destination) => SwapAll(source, destination);
    public static void ReverseEndianness(ReadOnlySpan<ushort> source, Span<ushort> destination) => SwapAll(source, destination);
    public static void ReverseEndianness(ReadOnlySpan<int> source, Span<int> destination) => SwapAll(source, destination);
    public static void ReverseEndianness(ReadOnlySpan<uint> source, Span<uint> destination) => SwapAll(source, destination);
    public static void ReverseEndianness(ReadOnlySpan<long> source, Span<long> destination) => SwapAll(source, destination);
    public static void ReverseEndianness(ReadOnlySpan<ulong> source, Span<ulong> destination) => SwapAll(source, destination);
    public static void ReverseEndianness(ReadOnlySpan<nint> source, Span<nint> destination) => SwapAll(source, destination);
    public static void ReverseEndianness(ReadOnlySpan<nuint> source, Span<nuint> destination) => SwapAll(source, destination);
    public static void ReverseEndianness(ReadOnlySpan<Int128> source, Span<Int128> destination) => SwapAll(source, destination);
    public static void ReverseEndianness(ReadOnlySpan<UInt128> source, Span<UInt128> destination) => SwapAll(source, destination);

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

    public static Half ReadHalfLittleEndian(ReadOnlySpan<byte> source) => MemoryMarshal.Read<Half>(source);
    public static Half ReadHalfBigEndian(ReadOnlySpan<byte> source) => Swapped(MemoryMarshal.Read<Half>(source));
    public static bool TryReadHalfLittleEndian(ReadOnlySpan<byte> source, out Half value) => MemoryMarshal.TryRead(source, out value);
    public static bool TryReadHalfBigEndian(ReadOnlySpan<byte> source, out Half value) => TryReadSwapped(source, out value);
    public static void WriteHalfLittleEndian(Span<byte> destination, Half value) => MemoryMarshal.Write(destination, value);
    public static void WriteHalfBigEndian(Span<byte> destination, Half value) => MemoryMarshal.Write(destination, Swapped(value));
    public static bool TryWriteHalfLittleEndian(Span<byte> destination, Half value) => MemoryMarshal.TryWrite(destination, value);
    public static bool TryWriteHalfBigEndian(Span<byte> destination, Half value) => MemoryMarshal.TryWrite(destination, Swapped(value));

    public static nint ReadIntPtrLittleEndian(ReadOnlySpan<byte> source) => MemoryMarshal.Read<nint>(source);
    public static nint ReadIntPtrBigEndian(ReadOnlySpan<byte> source) => Swapped(MemoryMarshal.Read<nint>(source));
    public static bool TryReadIntPtrLittleEndian(ReadOnlySpan<byte> source, out nint value) => MemoryMarshal.TryRead(source, out value);
    public static bool TryReadIntPtrBigEndian(ReadOnlySpan<byte> source, out nint value) => TryReadSwapped(source, out value);
    public static void WriteIntPtrLittleEndian(Span<byte> destination, nint value) => MemoryMarshal.Write(destination, value);
    public static void WriteIntPtrBigEndian(Span<byte> destination, nint value) => MemoryMarshal.Write(destination, Swapped(value));
    public static bool TryWriteIntPtrLittleEndian(Span<byte> destination, nint value) => MemoryMarshal.TryWrite(destination, value);
    public static bool TryWriteIntPtrBigEndian(Span<byte> destination, nint value) => MemoryMarshal.TryWrite(destination, Swapped(value));

    public static nuint ReadUIntPtrLittleEndian(ReadOnlySpan<byte> source) => MemoryMarshal.Read<nuint>(source);
    public static nuint ReadUIntPtrBigEndian(ReadOnlySpan<byte> source) => Swapped(MemoryMarshal.Read<nuint>(source));
    public static bool TryReadUIntPtrLittleEndian(ReadOnlySpan<byte> source, out nuint value) => MemoryMarshal.TryRead(source, out value);
    public static bool TryReadUIntPtrBigEndian(ReadOnlySpan<byte> source, out nuint value) => TryReadSwapped(source, out value);
    public static void WriteUIntPtrLittleEndian(Span<byte> destination, nuint value) => MemoryMarshal.Write(destination, value);
    public static void WriteUIntPtrBigEndian(Span<byte> destination, nuint value) => MemoryMarshal.Write(destination, Swapped(value));
    public static bool TryWriteUIntPtrLittleEndian(Span<byte> destination, nuint value) => MemoryMarshal.TryWrite(destination, value);
    public static bool TryWriteUIntPtrBigEndian(Span<byte> destination, nuint value) => MemoryMarshal.TryWrite(destination, Swapped(value));

    public static Int128 ReadInt128LittleEndian(ReadOnlySpan<byte> source) => MemoryMarshal.Read<Int128>(source);
    public static Int128 ReadInt128BigEndian(ReadOnlySpan<byte> source) => Swapped(MemoryMarshal.Read<Int128>(source));
    public static bool TryReadInt128LittleEndian(ReadOnlySpan<byte> source, out Int128 value) => MemoryMarshal.TryRead(source, out value);
    public static bool TryReadInt128BigEndian(ReadOnlySpan<byte> source, out Int128 value) => TryReadSwapped(source, out value);
    public static void WriteInt128LittleEndian(Span<byte> destination, Int128 value) => MemoryMarshal.Write(destination, value);
    public static void WriteInt128BigEndian(Span<byte> destination, Int128 value) => MemoryMarshal.Write(destination, Swapped(value));
    public static bool TryWriteInt128LittleEndian(Span<byte> destination, Int128 value) => MemoryMarshal.TryWrite(destination, value);
    public static bool TryWriteInt128BigEndian(Span<byte> destination, Int128 value) => MemoryMarshal.TryWrite(destination, Swapped(value));

    public static UInt128 ReadUInt128LittleEndian(ReadOnlySpan<byte> source) => MemoryMarshal.Read<UInt128>(source);
    public static UInt128 ReadUInt128BigEndian(ReadOnlySpan<byte> source) => Swapped(MemoryMarshal.Read<UInt128>(source));
    public static bool TryReadUInt128LittleEndian(ReadOnlySpan<byte> source, out UInt128 value) => MemoryMarshal.TryRead(source, out value);
    public static bool TryReadUInt128BigEndian(ReadOnlySpan<byte> source, out UInt128 value) => TryReadSwapped(source, out value);
    public static void WriteUInt128LittleEndian(Span<byte> destination, UInt128 value) => MemoryMarshal.Write(destination, value);
    public static void WriteUInt128BigEndian(Span<byte> destination, UInt128 value) => MemoryMarshal.Write(destination, Swapped(value));
    public static bool TryWriteUInt128LittleEndian(Span<byte> destination, UInt128 value) => MemoryMarshal.TryWrite(destination, value);
    public static bool TryWriteUInt128BigEndian(Span<byte> destination, UInt128 value) =>
        MemoryMarshal.TryWrite(destination, Swapped(value));

    private static T Swapped<T>(T value)
    {
        if (Unsafe.SizeOf<T>() == 16)
        {
            UInt128 wide = ReverseEndianness(Unsafe.As<T, UInt128>(ref value));
            return Unsafe.As<UInt128, T>(ref wide);
        }
        ulong bits = ReverseEndianness(EnumBits.Of(value)) >> (64 - Unsafe.SizeOf<T>() * 8);
        return Unsafe.As<ulong, T>(ref bits);
    }

    private static void SwapAll<T>(ReadOnlySpan<T> source, Span<T> destination)
    {
        // Copying first is right however the two overlap.
        source.CopyTo(destination);
        foreach (ref T item in destination[..source.Length]) item = Swapped(item);
    }

    private static bool TryReadSwapped<T>(ReadOnlySpan<byte> source, out T value) where T : struct
    {
        bool fits = MemoryMarshal.TryRead(source, out value);
        value = Swapped(value);
        return fits;
    }
}
