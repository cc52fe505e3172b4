using System.Numerics;

namespace Interp;

/// <summary>The members of the x86 instruction sets that take no vectors. Lowering finds each by its name and signature.</summary>
internal static unsafe class ScalarInstructions
{
    private const MethodImplOptions Spliced = MethodImplOptions.AggressiveInlining;

    [MethodImpl(Spliced)] internal static uint PopCount(uint value) => (uint)BitOperations.PopCount(value);
    [MethodImpl(Spliced)] internal static ulong PopCount(ulong value) => (ulong)BitOperations.PopCount(value);
    [MethodImpl(Spliced)] internal static uint LeadingZeroCount(uint value) => (uint)BitOperations.LeadingZeroCount(value);
    [MethodImpl(Spliced)] internal static ulong LeadingZeroCount(ulong value) => (ulong)BitOperations.LeadingZeroCount(value);
    [MethodImpl(Spliced)] internal static uint TrailingZeroCount(uint value) => (uint)BitOperations.TrailingZeroCount(value);
    [MethodImpl(Spliced)] internal static ulong TrailingZeroCount(ulong value) => (ulong)BitOperations.TrailingZeroCount(value);
    [MethodImpl(Spliced)] internal static uint AndNot(uint left, uint right) => ~left & right;
    [MethodImpl(Spliced)] internal static ulong AndNot(ulong left, ulong right) => ~left & right;
    [MethodImpl(Spliced)] internal static uint ExtractLowestSetBit(uint value) => value & 0 - value;
    [MethodImpl(Spliced)] internal static ulong ExtractLowestSetBit(ulong value) => value & 0 - value;
    [MethodImpl(Spliced)] internal static uint GetMaskUpToLowestSetBit(uint value) => value ^ value - 1;
    [MethodImpl(Spliced)] internal static ulong GetMaskUpToLowestSetBit(ulong value) => value ^ value - 1;
    [MethodImpl(Spliced)] internal static uint ResetLowestSetBit(uint value) => value & value - 1;
    [MethodImpl(Spliced)] internal static ulong ResetLowestSetBit(ulong value) => value & value - 1;

    internal static uint ZeroHighBits(uint value, uint index) => (byte)index < 32 ? value & ((uint)1 << (int)index) - 1 : value;
    internal static ulong ZeroHighBits(ulong value, ulong index) => (byte)index < 64 ? value & ((ulong)1 << (int)index) - 1 : value;
    internal static uint BitFieldExtract(uint value, byte start, byte length) => start < 32 ? ZeroHighBits(value >> start, length) : 0;
    internal static ulong BitFieldExtract(ulong value, byte start, byte length) => start < 64 ? ZeroHighBits(value >> start, length) : 0;
    internal static uint BitFieldExtract(uint value, ushort control) => BitFieldExtract(value, (byte)control, (byte)(control >> 8));
    internal static ulong BitFieldExtract(ulong value, ushort control) => BitFieldExtract(value, (byte)control, (byte)(control >> 8));

    internal static uint Crc32(uint crc, byte data) => BitOperations.Crc32C(crc, data);
    internal static uint Crc32(uint crc, ushort data) => BitOperations.Crc32C(crc, data);
    internal static uint Crc32(uint crc, uint data) => BitOperations.Crc32C(crc, data);
    internal static ulong Crc32(ulong crc, ulong data) => BitOperations.Crc32C((uint)crc, data);

    internal static uint MultiplyNoFlags(uint left, uint right) => (uint)((ulong)left * right >> 32);
    internal static ulong MultiplyNoFlags(ulong left, ulong right) => Intrinsics.MultiplyHigh(left, right);

    internal static uint MultiplyNoFlags(uint left, uint right, uint* low)
    {
        *low = left * right;
        return MultiplyNoFlags(left, right);
    }

    internal static ulong MultiplyNoFlags(ulong left, ulong right, ulong* low)
    {
        *low = left * right;
        return MultiplyNoFlags(left, right);
    }

    internal static (uint, uint) DivRem(uint lower, uint upper, uint divisor)
    {
        ulong dividend = (ulong)upper << 32 | lower;
        return (checked((uint)(dividend / divisor)), (uint)(dividend % divisor));
    }

    internal static (int, int) DivRem(uint lower, int upper, int divisor)
    {
        long dividend = (long)upper << 32 | lower;
        return (checked((int)(dividend / divisor)), (int)(dividend % divisor));
    }

    internal static (ulong, ulong) DivRem(ulong lower, ulong upper, ulong divisor)
    {
        (UInt128 quotient, UInt128 remainder) = UInt128.DivRem(new UInt128(upper, lower), divisor);
        return (checked((ulong)quotient), (ulong)remainder);
    }

    internal static (long, long) DivRem(ulong lower, long upper, long divisor)
    {
        (Int128 quotient, Int128 remainder) = Int128.DivRem(new Int128((ulong)upper, lower), divisor);
        return (checked((long)quotient), (long)remainder);
    }

    internal static (nuint, nuint) DivRem(nuint lower, nuint upper, nuint divisor) =>
        ((nuint, nuint))DivRem((ulong)lower, (ulong)upper, (ulong)divisor);

    internal static (nint, nint) DivRem(nuint lower, nint upper, nint divisor) =>
        ((nint, nint))DivRem((ulong)lower, (long)upper, (long)divisor);

    internal static (int, int, int, int) CpuId(int function, int subfunction)
    {
        int Register(int index) => Identification(function, subfunction, index);
        return (Register(0), Register(1), Register(2), Register(3));
    }

    /// <summary>What the processor says of itself, in one of four registers.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)] private static extern int Identification(int function, int subfunction, int register);
}
