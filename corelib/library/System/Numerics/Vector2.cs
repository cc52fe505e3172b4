using System.Runtime.InteropServices;

namespace System.Numerics;

public partial struct Vector2 : IEquatable<Vector2>, IFormattable
{
    public float X, Y;

    public Vector2(float x, float y) => (X, Y) = (x, y);
    public Vector2(float value) : this(value, value) { }
    public Vector2(ReadOnlySpan<float> values) => values[..2].CopyTo(Parts);

    public static Vector2 Zero => default;
    public static Vector2 One => new(1);
    public static Vector2 UnitX => new(1, 0);
    public static Vector2 UnitY => new(0, 1);
    public static Vector2 E => new(float.E);
    public static Vector2 Pi => new(float.Pi);
    public static Vector2 Tau => new(float.Tau);
    public static Vector2 Epsilon => new(float.Epsilon);
    public static Vector2 NegativeZero => new(float.NegativeZero);
    public static Vector2 NaN => new(float.NaN);
    public static Vector2 PositiveInfinity => new(float.PositiveInfinity);
    public static Vector2 NegativeInfinity => new(float.NegativeInfinity);

    public float this[int index] { readonly get =>
        Vectors.Part(ref Unsafe.AsRef(in this), index); set => Vectors.Part(ref this, index) = value; }

    private readonly Span<float> Parts => MemoryMarshal.CreateSpan(ref Unsafe.AsRef(in X), 2);

    public static Vector2 operator +(Vector2 value) => value;
    public static Vector2 operator -(Vector2 value) => new(-value.X, -value.Y);
    public static Vector2 operator +(Vector2 left, Vector2 right) => new(left.X + right.X, left.Y + right.Y);
    public static Vector2 operator -(Vector2 left, Vector2 right) => new(left.X - right.X, left.Y - right.Y);
    public static Vector2 operator *(Vector2 left, Vector2 right) => new(left.X * right.X, left.Y * right.Y);
    public static Vector2 operator /(Vector2 left, Vector2 right) => new(left.X / right.X, left.Y / right.Y);
    public static Vector2 operator *(Vector2 left, float right) => new(left.X * right, left.Y * right);
    public static Vector2 operator /(Vector2 left, float right) => new(left.X / right, left.Y / right);
    public static Vector2 operator *(float left, Vector2 right) => right * left;
    public static bool operator ==(Vector2 left, Vector2 right) => left.X == right.X && left.Y == right.Y;
    public static bool operator !=(Vector2 left, Vector2 right) => !(left == right);

    public static Vector2 Create(float x, float y) => new(x, y);
    public static Vector2 Create(float value) => new(value);
    public static Vector2 Create(ReadOnlySpan<float> values) => new(values);
    public static Vector2 CreateScalar(float x) => Zero with { X = x };
    public static Vector2 CreateScalarUnsafe(float x) => CreateScalar(x);
    public static unsafe Vector2 Load(float* source) => LoadUnsafe(in *source);
    public static unsafe Vector2 LoadAligned(float* source) =>
        (nuint)source % 8 == 0 ? Load(source) : throw new AccessViolationException();
    public static unsafe Vector2 LoadAlignedNonTemporal(float* source) => LoadAligned(source);
    public static Vector2 LoadUnsafe(ref readonly float source) => LoadUnsafe(in source, 0);
    public static Vector2 LoadUnsafe(ref readonly float source, nuint elementOffset) =>
        Unsafe.As<float, Vector2>(ref Unsafe.Add(ref Elements.NotNull(ref Unsafe.AsRef(in source)), elementOffset));

    public static Vector2 Negate(Vector2 value) => -value;
    public static Vector2 Add(Vector2 left, Vector2 right) => left + right;
    public static Vector2 Subtract(Vector2 left, Vector2 right) => left - right;
    public static Vector2 Multiply(Vector2 left, Vector2 right) => left * right;
    public static Vector2 Divide(Vector2 left, Vector2 right) => left / right;
    public static Vector2 Multiply(Vector2 left, float right) => left * right;
    public static Vector2 Multiply(float left, Vector2 right) => left * right;
    public static Vector2 Divide(Vector2 left, float divisor) => left / divisor;
    public static Vector2 SquareRoot(Vector2 value) => new(MathF.Sqrt(value.X), MathF.Sqrt(value.Y));
    public static Vector2 Abs(Vector2 value) => new(MathF.Abs(value.X), MathF.Abs(value.Y));
    public static Vector2 Round(Vector2 value) => new(MathF.Round(value.X), MathF.Round(value.Y));
    public static Vector2 Truncate(Vector2 value) => new(MathF.Truncate(value.X), MathF.Truncate(value.Y));
    public static Vector2 Sin(Vector2 value) => new(MathF.Sin(value.X), MathF.Sin(value.Y));
    public static Vector2 Cos(Vector2 value) => new(MathF.Cos(value.X), MathF.Cos(value.Y));
    public static Vector2 Min(Vector2 left, Vector2 right) => new(MathF.Min(left.X, right.X), MathF.Min(left.Y, right.Y));
    public static Vector2 Max(Vector2 left, Vector2 right) => new(MathF.Max(left.X, right.X), MathF.Max(left.Y, right.Y));
    public static Vector2 Clamp(Vector2 value1, Vector2 min, Vector2 max) => Min(Max(value1, min), max);
    public static Vector2 FusedMultiplyAdd(Vector2 left, Vector2 right, Vector2 addend) =>
        new(MathF.FusedMultiplyAdd(left.X, right.X, addend.X), MathF.FusedMultiplyAdd(left.Y, right.Y, addend.Y));
    public static Vector2 Lerp(Vector2 value1, Vector2 value2, float amount) => Lerp(value1, value2, new Vector2(amount));
    public static Vector2 Lerp(Vector2 value1, Vector2 value2, Vector2 amount) => FusedMultiplyAdd(value1, One - amount, value2 * amount);
    public static float Sum(Vector2 value) => value.X + value.Y;
    // As in a register of four parts, the zero turns a sum of -0 into 0.
    public static float Dot(Vector2 left, Vector2 right) => Sum(left * right) + 0f;
    public static float Distance(Vector2 value1, Vector2 value2) => (value1 - value2).Length();
    public static float DistanceSquared(Vector2 value1, Vector2 value2) => (value1 - value2).LengthSquared();
    public static Vector2 Normalize(Vector2 value) => value / value.Length();
    public static Vector2 Reflect(Vector2 vector, Vector2 normal) => FusedMultiplyAdd(new(-2 * Dot(vector, normal)), normal, vector);
    public static float Cross(Vector2 left, Vector2 right) => left.X * right.Y - left.Y * right.X;
    public readonly float Length() => MathF.Sqrt(LengthSquared());
    public readonly float LengthSquared() => Dot(this, this);

    public static Vector2 Transform(Vector2 position, Matrix3x2 matrix) => TransformNormal(position, matrix) + matrix.Translation;
    public static Vector2 TransformNormal(Vector2 normal, Matrix3x2 matrix) =>
        FusedMultiplyAdd(new(matrix.M21, matrix.M22), new(normal.Y), new Vector2(matrix.M11, matrix.M12) * normal.X);
    public static Vector2 Transform(Vector2 position, Matrix4x4 matrix) => Narrow(Vector4.Transform(position, matrix));
    public static Vector2 TransformNormal(Vector2 normal, Matrix4x4 matrix) => Narrow(Vector4.SumOfRows(normal, matrix));
    public static Vector2 Transform(Vector2 value, Quaternion rotation) => Narrow(Vector4.Transform(new Vector4(value, 0, 1), rotation));

    public readonly void CopyTo(float[] array) => CopyTo(array.AsSpan(0, array.Length));
    public readonly void CopyTo(float[] array, int index) => CopyTo(Vectors.From(array, index));
    public readonly void CopyTo(Span<float> destination) => Parts.CopyTo(destination);
    public readonly bool TryCopyTo(Span<float> destination) => Parts.TryCopyTo(destination);
    public readonly bool Equals(Vector2 other) => X.Equals(other.X) && Y.Equals(other.Y);
    public override readonly bool Equals(object obj) => obj is Vector2 other && Equals(other);
    public override readonly int GetHashCode() => HashCode.Combine(X, Y);
    public override readonly string ToString() => ToString(null, null);
    public readonly string ToString(string format) => ToString(format, null);
    public readonly string ToString(string format, IFormatProvider formatProvider) => Vectors.Format(Parts, format, formatProvider);

    private static Vector2 Narrow(Vector4 value) => new(value.X, value.Y);
}
