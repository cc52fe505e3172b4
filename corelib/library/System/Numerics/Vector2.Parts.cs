using System.Runtime.InteropServices;

namespace System.Numerics;

// Operations on each part by itself, most of which are those of Vector4.
public partial struct Vector2
{
    public static Vector2 AllBitsSet => ~Zero;

    public static Vector2 operator &(Vector2 left, Vector2 right) => Narrow(left.Wide & right.Wide);
    public static Vector2 operator |(Vector2 left, Vector2 right) => Narrow(left.Wide | right.Wide);
    public static Vector2 operator ^(Vector2 left, Vector2 right) => Narrow(left.Wide ^ right.Wide);
    public static Vector2 operator ~(Vector2 value) => Narrow(~value.Wide);
    public static Vector2 operator <<(Vector2 value, int shiftAmount) => Narrow(value.Wide << shiftAmount);
    public static Vector2 operator >>(Vector2 value, int shiftAmount) => Narrow(value.Wide >> shiftAmount);
    public static Vector2 operator >>>(Vector2 value, int shiftAmount) => Narrow(value.Wide >>> shiftAmount);
    public static Vector2 BitwiseAnd(Vector2 left, Vector2 right) => left & right;
    public static Vector2 BitwiseOr(Vector2 left, Vector2 right) => left | right;
    public static Vector2 Xor(Vector2 left, Vector2 right) => left ^ right;
    public static Vector2 AndNot(Vector2 left, Vector2 right) => left & ~right;
    public static Vector2 OnesComplement(Vector2 value) => ~value;
    public static Vector2 ConditionalSelect(Vector2 condition, Vector2 left, Vector2 right) => (left & condition) | (right & ~condition);
    public static Vector2 Shuffle(Vector2 vector, byte xIndex, byte yIndex) => new(vector.PartOrZero(xIndex), vector.PartOrZero(yIndex));

    public static Vector2 Exp(Vector2 vector) => Narrow(Vector4.Exp(vector.Wide));
    public static Vector2 Log(Vector2 vector) => Narrow(Vector4.Log(vector.Wide));
    public static Vector2 Log2(Vector2 vector) => Narrow(Vector4.Log2(vector.Wide));
    public static Vector2 DegreesToRadians(Vector2 degrees) => Narrow(Vector4.DegreesToRadians(degrees.Wide));
    public static Vector2 RadiansToDegrees(Vector2 radians) => Narrow(Vector4.RadiansToDegrees(radians.Wide));
    public static Vector2 Round(Vector2 vector, MidpointRounding mode) => Narrow(Vector4.Round(vector.Wide, mode));
    public static (Vector2 Sin, Vector2 Cos) SinCos(Vector2 vector) => (Sin(vector), Cos(vector));
    public static Vector2 Hypot(Vector2 x, Vector2 y) => Narrow(Vector4.Hypot(x.Wide, y.Wide));
    public static Vector2 CopySign(Vector2 value, Vector2 sign) => Narrow(Vector4.CopySign(value.Wide, sign.Wide));
    public static Vector2 MaxMagnitude(Vector2 left, Vector2 right) => Narrow(Vector4.MaxMagnitude(left.Wide, right.Wide));
    public static Vector2 MaxMagnitudeNumber(Vector2 left, Vector2 right) => Narrow(Vector4.MaxMagnitudeNumber(left.Wide, right.Wide));
    public static Vector2 MaxNative(Vector2 left, Vector2 right) => Narrow(Vector4.MaxNative(left.Wide, right.Wide));
    public static Vector2 MaxNumber(Vector2 left, Vector2 right) => Narrow(Vector4.MaxNumber(left.Wide, right.Wide));
    public static Vector2 MinMagnitude(Vector2 left, Vector2 right) => Narrow(Vector4.MinMagnitude(left.Wide, right.Wide));
    public static Vector2 MinMagnitudeNumber(Vector2 left, Vector2 right) => Narrow(Vector4.MinMagnitudeNumber(left.Wide, right.Wide));
    public static Vector2 MinNative(Vector2 left, Vector2 right) => Narrow(Vector4.MinNative(left.Wide, right.Wide));
    public static Vector2 MinNumber(Vector2 left, Vector2 right) => Narrow(Vector4.MinNumber(left.Wide, right.Wide));
    public static Vector2 ClampNative(Vector2 value1, Vector2 min, Vector2 max) => MinNative(MaxNative(value1, min), max);
    public static Vector2 MultiplyAddEstimate(Vector2 left, Vector2 right, Vector2 addend) => FusedMultiplyAdd(left, right, addend);

    public static Vector2 IsEvenInteger(Vector2 vector) => Narrow(Vector4.IsEvenInteger(vector.Wide));
    public static Vector2 IsFinite(Vector2 vector) => Narrow(Vector4.IsFinite(vector.Wide));
    public static Vector2 IsInfinity(Vector2 vector) => Narrow(Vector4.IsInfinity(vector.Wide));
    public static Vector2 IsInteger(Vector2 vector) => Narrow(Vector4.IsInteger(vector.Wide));
    public static Vector2 IsNaN(Vector2 vector) => Narrow(Vector4.IsNaN(vector.Wide));
    public static Vector2 IsNegative(Vector2 vector) => Narrow(Vector4.IsNegative(vector.Wide));
    public static Vector2 IsNegativeInfinity(Vector2 vector) => Narrow(Vector4.IsNegativeInfinity(vector.Wide));
    public static Vector2 IsNormal(Vector2 vector) => Narrow(Vector4.IsNormal(vector.Wide));
    public static Vector2 IsOddInteger(Vector2 vector) => Narrow(Vector4.IsOddInteger(vector.Wide));
    public static Vector2 IsPositive(Vector2 vector) => Narrow(Vector4.IsPositive(vector.Wide));
    public static Vector2 IsPositiveInfinity(Vector2 vector) => Narrow(Vector4.IsPositiveInfinity(vector.Wide));
    public static Vector2 IsSubnormal(Vector2 vector) => Narrow(Vector4.IsSubnormal(vector.Wide));
    public static Vector2 IsZero(Vector2 vector) => Equals(vector, Zero);
    public static Vector2 Equals(Vector2 left, Vector2 right) => Narrow(Vector4.Equals(left.Wide, right.Wide));
    public static bool EqualsAll(Vector2 left, Vector2 right) => AllWhereAllBitsSet(Equals(left, right));
    public static bool EqualsAny(Vector2 left, Vector2 right) => AnyWhereAllBitsSet(Equals(left, right));
    public static Vector2 LessThan(Vector2 left, Vector2 right) => Narrow(Vector4.LessThan(left.Wide, right.Wide));
    public static bool LessThanAll(Vector2 left, Vector2 right) => AllWhereAllBitsSet(LessThan(left, right));
    public static bool LessThanAny(Vector2 left, Vector2 right) => AnyWhereAllBitsSet(LessThan(left, right));
    public static Vector2 LessThanOrEqual(Vector2 left, Vector2 right) => Narrow(Vector4.LessThanOrEqual(left.Wide, right.Wide));
    public static bool LessThanOrEqualAll(Vector2 left, Vector2 right) => AllWhereAllBitsSet(LessThanOrEqual(left, right));
    public static bool LessThanOrEqualAny(Vector2 left, Vector2 right) => AnyWhereAllBitsSet(LessThanOrEqual(left, right));
    public static Vector2 GreaterThan(Vector2 left, Vector2 right) => Narrow(Vector4.GreaterThan(left.Wide, right.Wide));
    public static bool GreaterThanAll(Vector2 left, Vector2 right) => AllWhereAllBitsSet(GreaterThan(left, right));
    public static bool GreaterThanAny(Vector2 left, Vector2 right) => AnyWhereAllBitsSet(GreaterThan(left, right));
    public static Vector2 GreaterThanOrEqual(Vector2 left, Vector2 right) => Narrow(Vector4.GreaterThanOrEqual(left.Wide, right.Wide));
    public static bool GreaterThanOrEqualAll(Vector2 left, Vector2 right) => AllWhereAllBitsSet(GreaterThanOrEqual(left, right));
    public static bool GreaterThanOrEqualAny(Vector2 left, Vector2 right) => AnyWhereAllBitsSet(GreaterThanOrEqual(left, right));

    public static bool All(Vector2 vector, float value) => AllWhereAllBitsSet(Equals(vector, new(value)));
    public static bool AllWhereAllBitsSet(Vector2 vector) => CountWhereAllBitsSet(vector) == 2;
    public static bool Any(Vector2 vector, float value) => AnyWhereAllBitsSet(Equals(vector, new(value)));
    public static bool AnyWhereAllBitsSet(Vector2 vector) => vector.Bits.Contains(-1);
    public static bool None(Vector2 vector, float value) => NoneWhereAllBitsSet(Equals(vector, new(value)));
    public static bool NoneWhereAllBitsSet(Vector2 vector) => !vector.Bits.Contains(-1);
    public static int Count(Vector2 vector, float value) => CountWhereAllBitsSet(Equals(vector, new(value)));
    public static int CountWhereAllBitsSet(Vector2 vector) => vector.Bits.Count(-1);
    public static int IndexOf(Vector2 vector, float value) => IndexOfWhereAllBitsSet(Equals(vector, new(value)));
    public static int IndexOfWhereAllBitsSet(Vector2 vector) => vector.Bits.IndexOf(-1);
    public static int LastIndexOf(Vector2 vector, float value) => LastIndexOfWhereAllBitsSet(Equals(vector, new(value)));
    public static int LastIndexOfWhereAllBitsSet(Vector2 vector) => vector.Bits.LastIndexOf(-1);

    private readonly ReadOnlySpan<int> Bits => MemoryMarshal.Cast<float, int>(Parts);
    private readonly Vector4 Wide => new(this, 0, 0);
    private readonly float PartOrZero(int index) => index < 2 ? this[index] : 0;
}
