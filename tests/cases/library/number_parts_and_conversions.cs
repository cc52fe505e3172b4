// The bits and bytes of numbers, and conversions between the wide types.
using System.Buffers.Binary;
using System.Numerics;

Parts(-1.5);
Parts(0.25f);
Parts((Half)1000);
Parts(-1.50m);
Console.WriteLine((double.CreateChecked(Int128.MaxValue), Complex.CreateChecked(long.MaxValue), (decimal)1e-5f));
Console.WriteLine((double.ConvertToInteger<byte>(-1677), double.ConvertToInteger<int>(1e20), float.ClampNative(3, 0, 1)));
Console.WriteLine((decimal.FromOACurrency(15000), decimal.FromOACurrency(-7), decimal.ToOACurrency(1.23455m)));
Console.WriteLine((decimal.IsNegative(decimal.Parse("-0.000") + 0.00m), decimal.IsNegative(-1.50m + decimal.Parse("1.5"))));
Console.WriteLine((Int128.BigMul(Int128.MinValue, 3, out Int128 low), low, UInt128.BigMul(UInt128.MaxValue, UInt128.MaxValue, out _)));
Console.WriteLine((double.Hypot(0.657, 1.599), new Complex(-3.56, 1133).Magnitude, Complex.Log10(new(100, 0)), Complex.Atan(0)));
Console.WriteLine($"{Complex.Acos(new(1e-5, 470.5)):G13} {Complex.Asin(new(-36.5, -5.125)):G13}");
Console.WriteLine($"{~"123456789"u8.ToArray().Aggregate(uint.MaxValue, BitOperations.Crc32C):x} {BitOperations.Crc32C(1, ulong.MaxValue):x}");

var bytes = new byte[16];
BinaryPrimitives.WriteInt128BigEndian(bytes, -2);
BinaryPrimitives.WriteHalfBigEndian(bytes, Half.One);
Console.WriteLine((Convert.ToHexString(bytes), BinaryPrimitives.ReadUInt128LittleEndian(bytes), BinaryPrimitives.ReadIntPtrBigEndian(bytes)));
short[] overlapping = [1, 2, 3];
BinaryPrimitives.ReverseEndianness(overlapping.AsSpan(0, 2), overlapping.AsSpan(1));
Console.WriteLine(string.Join(' ', overlapping));

try { Console.WriteLine(UInt128.CreateChecked(-0.5)); }
catch (OverflowException) { Console.WriteLine("a negative fraction overflows"); }

static void Parts<T>(T value) where T : IFloatingPoint<T>
{
    byte[] exponent = new byte[value.GetExponentByteCount()], significand = new byte[value.GetSignificandByteCount()];
    value.WriteExponentLittleEndian(exponent);
    value.WriteSignificandBigEndian(significand);
    Console.WriteLine($"{value}: {Convert.ToHexString(exponent)} of {value.GetExponentShortestBitLength()} bits, "
        + $"{Convert.ToHexString(significand)} of {value.GetSignificandBitLength()}");
}
