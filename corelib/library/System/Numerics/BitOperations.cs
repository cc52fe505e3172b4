namespace System.Numerics;

public static class BitOperations
{
    private const MethodImplOptions Inline = MethodImplOptions.InternalCall;

    [MethodImpl(Inline)] public static extern int PopCount(uint value);
    [MethodImpl(Inline)] public static extern int PopCount(ulong value);
    public static int PopCount(nuint value) => PopCount((ulong)value);
    [MethodImpl(Inline)] public static extern int LeadingZeroCount(uint value);
    [MethodImpl(Inline)] public static extern int LeadingZeroCount(ulong value);
    public static int LeadingZeroCount(nuint value) => LeadingZeroCount((ulong)value);
    [MethodImpl(Inline)] public static extern int TrailingZeroCount(uint value);
    [MethodImpl(Inline)] public static extern int TrailingZeroCount(ulong value);
    public static int TrailingZeroCount(nuint value) => TrailingZeroCount((ulong)value);
    public static int TrailingZeroCount(int value) => TrailingZeroCount((uint)value);
    public static int TrailingZeroCount(long value) => TrailingZeroCount((ulong)value);
    public static int TrailingZeroCount(nint value) => TrailingZeroCount((ulong)value);

    public static bool IsPow2(int value) => int.IsPow2(value);
    public static bool IsPow2(uint value) => uint.IsPow2(value);
    public static bool IsPow2(long value) => long.IsPow2(value);
    public static bool IsPow2(ulong value) => ulong.IsPow2(value);
    public static bool IsPow2(nint value) => nint.IsPow2(value);
    public static bool IsPow2(nuint value) => nuint.IsPow2(value);

    public static int Log2(uint value) => 31 - LeadingZeroCount(value | 1);
    public static uint RotateLeft(uint value, int offset) => value << offset | value >> -offset;
    public static uint RotateRight(uint value, int offset) => value >> offset | value << -offset;
    public static uint RoundUpToPowerOf2(uint value) => value <= 1 ? value : (uint)2 << Log2(value - 1);

    public static int Log2(ulong value) => 63 - LeadingZeroCount(value | 1);
    public static ulong RotateLeft(ulong value, int offset) => value << offset | value >> -offset;
    public static ulong RotateRight(ulong value, int offset) => value >> offset | value << -offset;
    public static ulong RoundUpToPowerOf2(ulong value) => value <= 1 ? value : (ulong)2 << Log2(value - 1);

    public static int Log2(nuint value) => 63 - LeadingZeroCount(value | 1);
    public static nuint RotateLeft(nuint value, int offset) => value << offset | value >> -offset;
    public static nuint RotateRight(nuint value, int offset) => value >> offset | value << -offset;
    public static nuint RoundUpToPowerOf2(nuint value) => value <= 1 ? value : (nuint)2 << Log2(value - 1);

    public static uint Crc32C(uint crc, ushort data) => Crc32C(Crc32C(crc, (byte)data), (byte)(data >> 8));
    public static uint Crc32C(uint crc, uint data) => Crc32C(Crc32C(crc, (ushort)data), (ushort)(data >> 16));
    public static uint Crc32C(uint crc, ulong data) => Crc32C(Crc32C(crc, (uint)data), (uint)(data >> 32));
    public static uint Crc32C(uint crc, byte data) => crc >> 8 ^ Castagnoli.Remainders[(byte)(crc ^ data)];

    private static class Castagnoli
    {
        private const uint ReflectedPolynomial = 0x82F63B78;

        internal static readonly uint[] Remainders = Tabulate();

        private static uint[] Tabulate()
        {
            var remainders = new uint[256];
            for (uint value = 0; value < remainders.Length; value++)
            {
                uint rest = value;
                for (int bit = 0; bit < 8; bit++) rest = rest >> 1 ^ (rest & 1) * ReflectedPolynomial;
                remainders[value] = rest;
            }
            return remainders;
        }
    }
}
