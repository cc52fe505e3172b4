namespace System;

// The integer functions.
public static partial class Math
{
    public static sbyte Min(sbyte val1, sbyte val2) => val1 < val2 ? val1 : val2;
    public static byte Min(byte val1, byte val2) => val1 < val2 ? val1 : val2;
    public static short Min(short val1, short val2) => val1 < val2 ? val1 : val2;
    public static ushort Min(ushort val1, ushort val2) => val1 < val2 ? val1 : val2;
    public static int Min(int val1, int val2) => val1 < val2 ? val1 : val2;
    public static uint Min(uint val1, uint val2) => val1 < val2 ? val1 : val2;
    public static long Min(long val1, long val2) => val1 < val2 ? val1 : val2;
    public static ulong Min(ulong val1, ulong val2) => val1 < val2 ? val1 : val2;
    public static nint Min(nint val1, nint val2) => val1 < val2 ? val1 : val2;
    public static nuint Min(nuint val1, nuint val2) => val1 < val2 ? val1 : val2;

    public static sbyte Max(sbyte val1, sbyte val2) => val1 > val2 ? val1 : val2;
    public static byte Max(byte val1, byte val2) => val1 > val2 ? val1 : val2;
    public static short Max(short val1, short val2) => val1 > val2 ? val1 : val2;
    public static ushort Max(ushort val1, ushort val2) => val1 > val2 ? val1 : val2;
    public static int Max(int val1, int val2) => val1 > val2 ? val1 : val2;
    public static uint Max(uint val1, uint val2) => val1 > val2 ? val1 : val2;
    public static long Max(long val1, long val2) => val1 > val2 ? val1 : val2;
    public static ulong Max(ulong val1, ulong val2) => val1 > val2 ? val1 : val2;
    public static nint Max(nint val1, nint val2) => val1 > val2 ? val1 : val2;
    public static nuint Max(nuint val1, nuint val2) => val1 > val2 ? val1 : val2;

    public static sbyte Clamp(sbyte value, sbyte min, sbyte max) => min > max ? throw EmptyRange(min, max) : Min(Max(value, min), max);
    public static byte Clamp(byte value, byte min, byte max) => min > max ? throw EmptyRange(min, max) : Min(Max(value, min), max);
    public static short Clamp(short value, short min, short max) => min > max ? throw EmptyRange(min, max) : Min(Max(value, min), max);
    public static ushort Clamp(ushort value, ushort min, ushort max) => min > max ? throw EmptyRange(min, max) : Min(Max(value, min), max);
    public static int Clamp(int value, int min, int max) => min > max ? throw EmptyRange(min, max) : Min(Max(value, min), max);
    public static uint Clamp(uint value, uint min, uint max) => min > max ? throw EmptyRange(min, max) : Min(Max(value, min), max);
    public static long Clamp(long value, long min, long max) => min > max ? throw EmptyRange(min, max) : Min(Max(value, min), max);
    public static ulong Clamp(ulong value, ulong min, ulong max) => min > max ? throw EmptyRange(min, max) : Min(Max(value, min), max);
    public static nint Clamp(nint value, nint min, nint max) => min > max ? throw EmptyRange(min, max) : Min(Max(value, min), max);
    public static nuint Clamp(nuint value, nuint min, nuint max) => min > max ? throw EmptyRange(min, max) : Min(Max(value, min), max);

    public static sbyte Abs(sbyte value) => value >= 0 ? value : value != sbyte.MinValue ? (sbyte)-value : throw NoOpposite();
    public static short Abs(short value) => value >= 0 ? value : value != short.MinValue ? (short)-value : throw NoOpposite();
    public static int Abs(int value) => value >= 0 ? value : value != int.MinValue ? -value : throw NoOpposite();
    public static long Abs(long value) => value >= 0 ? value : value != long.MinValue ? -value : throw NoOpposite();
    public static nint Abs(nint value) => value >= 0 ? value : value != nint.MinValue ? -value : throw NoOpposite();

    public static int Sign(sbyte value) => value < 0 ? -1 : value > 0 ? 1 : 0;
    public static int Sign(short value) => value < 0 ? -1 : value > 0 ? 1 : 0;
    public static int Sign(int value) => value < 0 ? -1 : value > 0 ? 1 : 0;
    public static int Sign(long value) => value < 0 ? -1 : value > 0 ? 1 : 0;
    public static int Sign(nint value) => value < 0 ? -1 : value > 0 ? 1 : 0;

    public static (sbyte Quotient, sbyte Remainder) DivRem(sbyte left, sbyte right) => ((sbyte)(left / right), (sbyte)(left % right));
    public static (byte Quotient, byte Remainder) DivRem(byte left, byte right) => ((byte)(left / right), (byte)(left % right));
    public static (short Quotient, short Remainder) DivRem(short left, short right) => ((short)(left / right), (short)(left % right));
    public static (ushort Quotient, ushort Remainder) DivRem(ushort left, ushort right) => ((ushort)(left / right), (ushort)(left % right));
    public static (int Quotient, int Remainder) DivRem(int left, int right) => (left / right, left % right);
    public static (uint Quotient, uint Remainder) DivRem(uint left, uint right) => (left / right, left % right);
    public static (long Quotient, long Remainder) DivRem(long left, long right) => (left / right, left % right);
    public static (ulong Quotient, ulong Remainder) DivRem(ulong left, ulong right) => (left / right, left % right);
    public static (nint Quotient, nint Remainder) DivRem(nint left, nint right) => (left / right, left % right);
    public static (nuint Quotient, nuint Remainder) DivRem(nuint left, nuint right) => (left / right, left % right);

    public static int DivRem(int a, int b, out int result)
    {
        int quotient = a / b;
        result = a - quotient * b;
        return quotient;
    }

    public static long DivRem(long a, long b, out long result)
    {
        long quotient = a / b;
        result = a - quotient * b;
        return quotient;
    }

    public static long BigMul(int a, int b) => (long)a * b;
    public static ulong BigMul(uint a, uint b) => (ulong)a * b;
    public static Int128 BigMul(long a, long b) => (Int128)a * b;
    public static UInt128 BigMul(ulong a, ulong b) => UInt128.Product(a, b);

    public static ulong BigMul(ulong a, ulong b, out ulong low)
    {
        low = a * b;
        return Intrinsics.MultiplyHigh(a, b);
    }

    public static long BigMul(long a, long b, out long low)
    {
        low = a * b;
        return (long)Intrinsics.MultiplyHigh((ulong)a, (ulong)b) - (a < 0 ? b : 0) - (b < 0 ? a : 0);
    }

    internal static OverflowException NoOpposite() => new("Negating the minimum value of a twos complement number is invalid.");
}
