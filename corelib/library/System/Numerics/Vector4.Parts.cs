using System.Runtime.InteropServices;

namespace System.Numerics;

// Operations on each part by itself. A test gives a mask, whose parts have all their bits set or none.
public partial struct Vector4
{
    public static Vector4 AllBitsSet => ~Zero;

    public static Vector4 operator &(Vector4 left, Vector4 right) => CombineBits(left, right, static (a, b) => a & b);
    public static Vector4 operator |(Vector4 left, Vector4 right) => CombineBits(left, right, static (a, b) => a | b);
    public static Vector4 operator ^(Vector4 left, Vector4 right) => CombineBits(left, right, static (a, b) => a ^ b);
    public static Vector4 operator ~(Vector4 value) => CombineBits(value, value, static (bits, _) => ~bits);
    public static Vector4 operator <<(Vector4 value, int shiftAmount) => CombineBits(value, value, (bits, _) => bits << shiftAmount);
    public static Vector4 operator >>(Vector4 value, int shiftAmount) => CombineBits(value, value, (bits, _) => bits >> shiftAmount);
    public static Vector4 operator >>>(Vector4 value, int shiftAmount) => CombineBits(value, value, (bits, _) => bits >>> shiftAmount);
    public static Vector4 BitwiseAnd(Vector4 left, Vector4 right) => left & right;
    public static Vector4 BitwiseOr(Vector4 left, Vector4 right) => left | right;
    public static Vector4 Xor(Vector4 left, Vector4 right) => left ^ right;
    public static Vector4 AndNot(Vector4 left, Vector4 right) => left & ~right;
    public static Vector4 OnesComplement(Vector4 value) => ~value;
    public static Vector4 ConditionalSelect(Vector4 condition, Vector4 left, Vector4 right) => (left & condition) | (right & ~condition);
    public static Vector4 Shuffle(Vector4 vector, byte xIndex, byte yIndex, byte zIndex, byte wIndex) =>
        new(vector.PartOrZero(xIndex), vector.PartOrZero(yIndex), vector.PartOrZero(zIndex), vector.PartOrZero(wIndex));

    public static Vector4 Exp(Vector4 vector) => Map(vector, float.Exp);
    public static Vector4 Log(Vector4 vector) => Map(vector, float.Log);
    public static Vector4 Log2(Vector4 vector) => Map(vector, float.Log2);
    public static Vector4 DegreesToRadians(Vector4 degrees) => degrees * float.Pi / 180;
    public static Vector4 RadiansToDegrees(Vector4 radians) => radians * 180 / float.Pi;
    public static Vector4 Round(Vector4 vector, MidpointRounding mode) => Map(vector, part => float.Round(part, mode));
    public static (Vector4 Sin, Vector4 Cos) SinCos(Vector4 vector) => (Sin(vector), Cos(vector));
    public static Vector4 Hypot(Vector4 x, Vector4 y) => Combine(x, y, float.Hypot);
    public static Vector4 CopySign(Vector4 value, Vector4 sign) => Combine(value, sign, float.CopySign);
    public static Vector4 MaxMagnitude(Vector4 left, Vector4 right) => Combine(left, right, float.MaxMagnitude);
    public static Vector4 MaxMagnitudeNumber(Vector4 left, Vector4 right) => Combine(left, right, float.MaxMagnitudeNumber);
    public static Vector4 MaxNative(Vector4 left, Vector4 right) => Combine(left, right, float.MaxNative);
    public static Vector4 MaxNumber(Vector4 left, Vector4 right) => Combine(left, right, float.MaxNumber);
    public static Vector4 MinMagnitude(Vector4 left, Vector4 right) => Combine(left, right, float.MinMagnitude);
    public static Vector4 MinMagnitudeNumber(Vector4 left, Vector4 right) => Combine(left, right, float.MinMagnitudeNumber);
    public static Vector4 MinNative(Vector4 left, Vector4 right) => Combine(left, right, float.MinNative);
    public static Vector4 MinNumber(Vector4 left, Vector4 right) => Combine(left, right, float.MinNumber);
    public static Vector4 ClampNative(Vector4 value1, Vector4 min, Vector4 max) => MinNative(MaxNative(value1, min), max);
    public static Vector4 MultiplyAddEstimate(Vector4 left, Vector4 right, Vector4 addend) => FusedMultiplyAdd(left, right, addend);

    public static Vector4 IsEvenInteger(Vector4 vector) => Test(vector, float.IsEvenInteger);
    public static Vector4 IsFinite(Vector4 vector) => Test(vector, float.IsFinite);
    public static Vector4 IsInfinity(Vector4 vector) => Test(vector, float.IsInfinity);
    public static Vector4 IsInteger(Vector4 vector) => Test(vector, float.IsInteger);
    public static Vector4 IsNaN(Vector4 vector) => Test(vector, float.IsNaN);
    public static Vector4 IsNegative(Vector4 vector) => Test(vector, float.IsNegative);
    public static Vector4 IsNegativeInfinity(Vector4 vector) => Test(vector, float.IsNegativeInfinity);
    public static Vector4 IsNormal(Vector4 vector) => Test(vector, float.IsNormal);
    public static Vector4 IsOddInteger(Vector4 vector) => Test(vector, float.IsOddInteger);
    public static Vector4 IsPositive(Vector4 vector) => Test(vector, float.IsPositive);
    public static Vector4 IsPositiveInfinity(Vector4 vector) => Test(vector, float.IsPositiveInfinity);
    public static Vector4 IsSubnormal(Vector4 vector) => Test(vector, float.IsSubnormal);
    public static Vector4 IsZero(Vector4 vector) => Equals(vector, Zero);
    public static Vector4 Equals(Vector4 left, Vector4 right) => Combine(left, right, static (a, b) => Mask(a == b));
    public static bool EqualsAll(Vector4 left, Vector4 right) => AllWhereAllBitsSet(Equals(left, right));
    public static bool EqualsAny(Vector4 left, Vector4 right) => AnyWhereAllBitsSet(Equals(left, right));
    public static Vector4 LessThan(Vector4 left, Vector4 right) => Combine(left, right, static (a, b) => Mask(a < b));
    public static bool LessThanAll(Vector4 left, Vector4 right) => AllWhereAllBitsSet(LessThan(left, right));
    public static bool LessThanAny(Vector4 left, Vector4 right) => AnyWhereAllBitsSet(LessThan(left, right));
    public static Vector4 LessThanOrEqual(Vector4 left, Vector4 right) => Combine(left, right, static (a, b) => Mask(a <= b));
    public static bool LessThanOrEqualAll(Vector4 left, Vector4 right) => AllWhereAllBitsSet(LessThanOrEqual(left, right));
    public static bool LessThanOrEqualAny(Vector4 left, Vector4 right) => AnyWhereAllBitsSet(LessThanOrEqual(left, right));
    public static Vector4 GreaterThan(Vector4 left, Vector4 right) => Combine(left, right, static (a, b) => Mask(a > b));
    public static bool GreaterThanAll(Vector4 left, Vector4 right) => AllWhereAllBitsSet(GreaterThan(left, right));
    public static bool GreaterThanAny(Vector4 left, Vector4 right) => AnyWhereAllBitsSet(GreaterThan(left, right));
    public static Vector4 GreaterThanOrEqual(Vector4 left, Vector4 right) => Combine(left, right, static (a, b) => Mask(a >= b));
    public static bool GreaterThanOrEqualAll(Vector4 left, Vector4 right) => AllWhereAllBitsSet(GreaterThanOrEqual(left, right));
    public static bool GreaterThanOrEqualAny(Vector4 left, Vector4 right) => AnyWhereAllBitsSet(GreaterThanOrEqual(left, right));

    public static bool All(Vector4 vector, float value) => AllWhereAllBitsSet(Equals(vector, new(value)));
    public static bool AllWhereAllBitsSet(Vector4 vector) => CountWhereAllBitsSet(vector) == 4;
    public static bool Any(Vector4 vector, float value) => AnyWhereAllBitsSet(Equals(vector, new(value)));
    public static bool AnyWhereAllBitsSet(Vector4 vector) => vector.Bits.Contains(-1);
    public static bool None(Vector4 vector, float value) => NoneWhereAllBitsSet(Equals(vector, new(value)));
    public static bool NoneWhereAllBitsSet(Vector4 vector) => !vector.Bits.Contains(-1);
    public static int Count(Vector4 vector, float value) => CountWhereAllBitsSet(Equals(vector, new(value)));
    public static int CountWhereAllBitsSet(Vector4 vector) => vector.Bits.Count(-1);
    public static int IndexOf(Vector4 vector, float value) => IndexOfWhereAllBitsSet(Equals(vector, new(value)));
    public static int IndexOfWhereAllBitsSet(Vector4 vector) => vector.Bits.IndexOf(-1);
    public static int LastIndexOf(Vector4 vector, float value) => LastIndexOfWhereAllBitsSet(Equals(vector, new(value)));
    public static int LastIndexOfWhereAllBitsSet(Vector4 vector) => vector.Bits.LastIndexOf(-1);

    private readonly ReadOnlySpan<int> Bits => MemoryMarshal.Cast<float, int>(Parts);
    private readonly float PartOrZero(int index) => index < 4 ? this[index] : 0;

    private static float Mask(bool isSet) => BitConverter.Int32BitsToSingle(isSet ? -1 : 0);
    private static Vector4 Test(Vector4 vector, Func<float, bool> test) => Map(vector, part => Mask(test(part)));
    private static Vector4 Map(Vector4 vector, Func<float, float> map) => new(map(vector.X), map(vector.Y), map(vector.Z), map(vector.W));
    private static Vector4 Combine(Vector4 left, Vector4 right, Func<float, float, float> combine) =>
        new(combine(left.X, right.X), combine(left.Y, right.Y), combine(left.Z, right.Z), combine(left.W, right.W));
    private static Vector4 CombineBits(Vector4 left, Vector4 right, Func<int, int, int> combine) => Combine(left, right,
        (a, b) => BitConverter.Int32BitsToSingle(combine(BitConverter.SingleToInt32Bits(a), BitConverter.SingleToInt32Bits(b))));
}
