using System.Runtime.InteropServices;

namespace System.Numerics;

// Operations on each part by itself, most of which are those of Vector4.
public partial struct Vector3
{
    public static Vector3 AllBitsSet => ~Zero;

    public static Vector3 operator &(Vector3 left, Vector3 right) => Narrow(left.Wide & right.Wide);
    public static Vector3 operator |(Vector3 left, Vector3 right) => Narrow(left.Wide | right.Wide);
    public static Vector3 operator ^(Vector3 left, Vector3 right) => Narrow(left.Wide ^ right.Wide);
    public static Vector3 operator ~(Vector3 value) => Narrow(~value.Wide);
    public static Vector3 operator <<(Vector3 value, int shiftAmount) => Narrow(value.Wide << shiftAmount);
    public static Vector3 operator >>(Vector3 value, int shiftAmount) => Narrow(value.Wide >> shiftAmount);
    public static Vector3 operator >>>(Vector3 value, int shiftAmount) => Narrow(value.Wide >>> shiftAmount);
    public static Vector3 BitwiseAnd(Vector3 left, Vector3 right) => left & right;
    public static Vector3 BitwiseOr(Vector3 left, Vector3 right) => left | right;
    public static Vector3 Xor(Vector3 left, Vector3 right) => left ^ right;
    public static Vector3 AndNot(Vector3 left, Vector3 right) => left & ~right;
    public static Vector3 OnesComplement(Vector3 value) => ~value;
    public static Vector3 ConditionalSelect(Vector3 condition, Vector3 left, Vector3 right) => (left & condition) | (right & ~condition);
    public static Vector3 Shuffle(Vector3 vector, byte xIndex, byte yIndex, byte zIndex) =>
        new(vector.PartOrZero(xIndex), vector.PartOrZero(yIndex), vector.PartOrZero(zIndex));

    public static Vector3 Exp(Vector3 vector) => Narrow(Vector4.Exp(vector.Wide));
    public static Vector3 Log(Vector3 vector) => Narrow(Vector4.Log(vector.Wide));
    public static Vector3 Log2(Vector3 vector) => Narrow(Vector4.Log2(vector.Wide));
    public static Vector3 DegreesToRadians(Vector3 degrees) => Narrow(Vector4.DegreesToRadians(degrees.Wide));
    public static Vector3 RadiansToDegrees(Vector3 radians) => Narrow(Vector4.RadiansToDegrees(radians.Wide));
    public static Vector3 Round(Vector3 vector, MidpointRounding mode) => Narrow(Vector4.Round(vector.Wide, mode));
    public static (Vector3 Sin, Vector3 Cos) SinCos(Vector3 vector) => (Sin(vector), Cos(vector));
    public static Vector3 Hypot(Vector3 x, Vector3 y) => Narrow(Vector4.Hypot(x.Wide, y.Wide));
    public static Vector3 CopySign(Vector3 value, Vector3 sign) => Narrow(Vector4.CopySign(value.Wide, sign.Wide));
    public static Vector3 MaxMagnitude(Vector3 left, Vector3 right) => Narrow(Vector4.MaxMagnitude(left.Wide, right.Wide));
    public static Vector3 MaxMagnitudeNumber(Vector3 left, Vector3 right) => Narrow(Vector4.MaxMagnitudeNumber(left.Wide, right.Wide));
    public static Vector3 MaxNative(Vector3 left, Vector3 right) => Narrow(Vector4.MaxNative(left.Wide, right.Wide));
    public static Vector3 MaxNumber(Vector3 left, Vector3 right) => Narrow(Vector4.MaxNumber(left.Wide, right.Wide));
    public static Vector3 MinMagnitude(Vector3 left, Vector3 right) => Narrow(Vector4.MinMagnitude(left.Wide, right.Wide));
    public static Vector3 MinMagnitudeNumber(Vector3 left, Vector3 right) => Narrow(Vector4.MinMagnitudeNumber(left.Wide, right.Wide));
    public static Vector3 MinNative(Vector3 left, Vector3 right) => Narrow(Vector4.MinNative(left.Wide, right.Wide));
    public static Vector3 MinNumber(Vector3 left, Vector3 right) => Narrow(Vector4.MinNumber(left.Wide, right.Wide));
    public static Vector3 ClampNative(Vector3 value1, Vector3 min, Vector3 max) => MinNative(MaxNative(value1, min), max);
    public static Vector3 MultiplyAddEstimate(Vector3 left, Vector3 right, Vector3 addend) => FusedMultiplyAdd(left, right, addend);

    public static Vector3 IsEvenInteger(Vector3 vector) => Narrow(Vector4.IsEvenInteger(vector.Wide));
    public static Vector3 IsFinite(Vector3 vector) => Narrow(Vector4.IsFinite(vector.Wide));
    public static Vector3 IsInfinity(Vector3 vector) => Narrow(Vector4.IsInfinity(vector.Wide));
    public static Vector3 IsInteger(Vector3 vector) => Narrow(Vector4.IsInteger(vector.Wide));
    public static Vector3 IsNaN(Vector3 vector) => Narrow(Vector4.IsNaN(vector.Wide));
    public static Vector3 IsNegative(Vector3 vector) => Narrow(Vector4.IsNegative(vector.Wide));
    public static Vector3 IsNegativeInfinity(Vector3 vector) => Narrow(Vector4.IsNegativeInfinity(vector.Wide));
    public static Vector3 IsNormal(Vector3 vector) => Narrow(Vector4.IsNormal(vector.Wide));
    public static Vector3 IsOddInteger(Vector3 vector) => Narrow(Vector4.IsOddInteger(vector.Wide));
    public static Vector3 IsPositive(Vector3 vector) => Narrow(Vector4.IsPositive(vector.Wide));
    public static Vector3 IsPositiveInfinity(Vector3 vector) => Narrow(Vector4.IsPositiveInfinity(vector.Wide));
    public static Vector3 IsSubnormal(Vector3 vector) => Narrow(Vector4.IsSubnormal(vector.Wide));
    public static Vector3 IsZero(Vector3 vector) => Equals(vector, Zero);
    public static Vector3 Equals(Vector3 left, Vector3 right) => Narrow(Vector4.Equals(left.Wide, right.Wide));
    public static bool EqualsAll(Vector3 left, Vector3 right) => AllWhereAllBitsSet(Equals(left, right));
    public static bool EqualsAny(Vector3 left, Vector3 right) => AnyWhereAllBitsSet(Equals(left, right));
    public static Vector3 LessThan(Vector3 left, Vector3 right) => Narrow(Vector4.LessThan(left.Wide, right.Wide));
    public static bool LessThanAll(Vector3 left, Vector3 right) => AllWhereAllBitsSet(LessThan(left, right));
    public static bool LessThanAny(Vector3 left, Vector3 right) => AnyWhereAllBitsSet(LessThan(left, right));
    public static Vector3 LessThanOrEqual(Vector3 left, Vector3 right) => Narrow(Vector4.LessThanOrEqual(left.Wide, right.Wide));
    public static bool LessThanOrEqualAll(Vector3 left, Vector3 right) => AllWhereAllBitsSet(LessThanOrEqual(left, right));
    public static bool LessThanOrEqualAny(Vector3 left, Vector3 right) => AnyWhereAllBitsSet(LessThanOrEqual(left, right));
    public static Vector3 GreaterThan(Vector3 left, Vector3 right) => Narrow(Vector4.GreaterThan(left.Wide, right.Wide));
    public static bool GreaterThanAll(Vector3 left, Vector3 right) => AllWhereAllBitsSet(GreaterThan(left, right));
    public static bool GreaterThanAny(Vector3 left, Vector3 right) => AnyWhereAllBitsSet(GreaterThan(left, right));
    public static Vector3 GreaterThanOrEqual(Vector3 left, Vector3 right) => Narrow(Vector4.GreaterThanOrEqual(left.Wide, right.Wide));
    public static bool GreaterThanOrEqualAll(Vector3 left, Vector3 right) => AllWhereAllBitsSet(GreaterThanOrEqual(left, right));
    public static bool GreaterThanOrEqualAny(Vector3 left, Vector3 right) => AnyWhereAllBitsSet(GreaterThanOrEqual(left, right));

    public static bool All(Vector3 vector, float value) => AllWhereAllBitsSet(Equals(vector, new(value)));
    public static bool AllWhereAllBitsSet(Vector3 vector) => CountWhereAllBitsSet(vector) == 3;
    public static bool Any(Vector3 vector, float value) => AnyWhereAllBitsSet(Equals(vector, new(value)));
    public static bool AnyWhereAllBitsSet(Vector3 vector) => vector.Bits.Contains(-1);
    public static bool None(Vector3 vector, float value) => NoneWhereAllBitsSet(Equals(vector, new(value)));
    public static bool NoneWhereAllBitsSet(Vector3 vector) => !vector.Bits.Contains(-1);
    public static int Count(Vector3 vector, float value) => CountWhereAllBitsSet(Equals(vector, new(value)));
    public static int CountWhereAllBitsSet(Vector3 vector) => vector.Bits.Count(-1);
    public static int IndexOf(Vector3 vector, float value) => IndexOfWhereAllBitsSet(Equals(vector, new(value)));
    public static int IndexOfWhereAllBitsSet(Vector3 vector) => vector.Bits.IndexOf(-1);
    public static int LastIndexOf(Vector3 vector, float value) => LastIndexOfWhereAllBitsSet(Equals(vector, new(value)));
    public static int LastIndexOfWhereAllBitsSet(Vector3 vector) => vector.Bits.LastIndexOf(-1);

    private readonly ReadOnlySpan<int> Bits => MemoryMarshal.Cast<float, int>(Parts);
    private readonly Vector4 Wide => new(this, 0);
    private readonly float PartOrZero(int index) => index < 3 ? this[index] : 0;
}
