using System.Globalization;
using System.Numerics;
using System.Security.Cryptography;

namespace Sweep;

/// <summary>
/// Each public method here is one way to make a value of its return type, and the sweep makes its arguments in turn. A generic one
/// has that type's type parameters. A type with no sample is made with its own constructors and static members.
/// </summary>
public static partial class Samples
{
    public static Random Seeded(int seed) => new(seed);
    public static Guid AnyGuid(long high, long low) => new([.. BitConverter.GetBytes(high * 7919), .. BitConverter.GetBytes(~low)]);
    public static Complex AnyComplex(double real, double imaginary) => new(real, imaginary);
    public static Vector2 AnyVector2(float x, float y) => new(x, y);
    public static Vector3 AnyVector3(float x, float y, float z) => new(x, y, z);
    public static Vector3 Direction(Dice dice) => dice.Pick(Vector3.UnitX, Vector3.UnitY, Vector3.UnitZ, new Vector3(0, -0.6f, 0.8f));
    public static Vector4 AnyVector4(float x, float y, float z, float w) => new(x, y, z, w);
    public static Quaternion AnyQuaternion(float x, float y, float z, float w) => new(x, y, z, w);
    public static Matrix3x2 AnyMatrix3x2(Vector2 x, Vector2 y, Vector2 z) => new(x.X, x.Y, y.X, y.Y, z.X, z.Y);

    public static Matrix4x4 AnyMatrix4x4(Vector4 x, Vector4 y, Vector4 z, Vector4 w) =>
        new(x.X, x.Y, x.Z, x.W, y.X, y.Y, y.Z, y.W, z.X, z.Y, z.Z, z.W, w.X, w.Y, w.Z, w.W);

    public static Quaternion Turn(float x, float y, float z, float w) => Quaternion.Normalize(new(x, y, z, w));
    public static Plane AnyPlane(Vector3 normal, float d) => new(normal, d);

    public static Matrix4x4 Placement(Vector3 scale, float angle, Vector3 position) =>
        Matrix4x4.CreateScale(scale) * Matrix4x4.CreateRotationX(angle) * Matrix4x4.CreateRotationZ(1) with { Translation = position };

    public static RandomNumberGenerator SecureRandom() => RandomNumberGenerator.Create();

    public static IFormatProvider Invariant() => CultureInfo.InvariantCulture;
    public static IFormatProvider NoProvider() => null;

    public static IFormatProvider Continental(int patternIndex) => new NumberFormatInfo
    {
        NumberDecimalSeparator = ",", NumberGroupSeparator = ".", CurrencyDecimalSeparator = ",", CurrencyGroupSeparator = "\u00a0",
        CurrencySymbol = "$", NumberNegativePattern = patternIndex % 5, CurrencyNegativePattern = patternIndex * 2,
        CurrencyPositivePattern = patternIndex % 4, PercentNegativePattern = patternIndex, PercentPositivePattern = patternIndex % 4,
    };

    public static IFormatProvider Exotic(int patternIndex) => new NumberFormatInfo
    {
        NegativeSign = patternIndex % 2 == 0 ? "~" : "\u2212", PositiveSign = "++", NumberGroupSeparator = "\u202f",
        NumberGroupSizes = [3, 2], CurrencyGroupSizes = [1, 0], PercentGroupSizes = [], NumberDecimalDigits = 3, CurrencyDecimalDigits = 0,
        PercentSymbol = "pc", PercentDecimalSeparator = "::", NaNSymbol = "none", PositiveInfinitySymbol = "∞",
        NegativeInfinitySymbol = "-∞", CurrencyNegativePattern = patternIndex * 2 % 16 + 1, PercentNegativePattern = 11 - patternIndex,
    };
}
