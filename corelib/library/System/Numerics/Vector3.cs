using System.Runtime.InteropServices;

namespace System.Numerics;

public partial struct Vector3 : IEquatable<Vector3>, IFormattable
{
    public float X, Y, Z;

    public Vector3(float x, float y, float z) => (X, Y, Z) = (x, y, z);
    public Vector3(float value) : this(value, value, value) { }
    public Vector3(Vector2 value, float z) : this(value.X, value.Y, z) { }
    public Vector3(ReadOnlySpan<float> values) => values[..3].CopyTo(Parts);

    public static Vector3 Zero => default;
    public static Vector3 One => new(1);
    public static Vector3 UnitX => new(1, 0, 0);
    public static Vector3 UnitY => new(0, 1, 0);
    public static Vector3 UnitZ => new(0, 0, 1);
    public static Vector3 E => new(float.E);
    public static Vector3 Pi => new(float.Pi);
    public static Vector3 Tau => new(float.Tau);
    public static Vector3 Epsilon => new(float.Epsilon);
    public static Vector3 NegativeZero => new(float.NegativeZero);
    public static Vector3 NaN => new(float.NaN);
    public static Vector3 PositiveInfinity => new(float.PositiveInfinity);
    public static Vector3 NegativeInfinity => new(float.NegativeInfinity);

    public float this[int index] { readonly get =>
        Vectors.Part(ref Unsafe.AsRef(in this), index); set => Vectors.Part(ref this, index) = value; }

    private readonly Span<float> Parts => MemoryMarshal.CreateSpan(ref Unsafe.AsRef(in X), 3);

    public static Vector3 operator +(Vector3 value) => value;
    public static Vector3 operator -(Vector3 value) => new(-value.X, -value.Y, -value.Z);
    public static Vector3 operator +(Vector3 left, Vector3 right) => new(left.X + right.X, left.Y + right.Y, left.Z + right.Z);
    public static Vector3 operator -(Vector3 left, Vector3 right) => new(left.X - right.X, left.Y - right.Y, left.Z - right.Z);
    public static Vector3 operator *(Vector3 left, Vector3 right) => new(left.X * right.X, left.Y * right.Y, left.Z * right.Z);
    public static Vector3 operator /(Vector3 left, Vector3 right) => new(left.X / right.X, left.Y / right.Y, left.Z / right.Z);
    public static Vector3 operator *(Vector3 left, float right) => new(left.X * right, left.Y * right, left.Z * right);
    public static Vector3 operator /(Vector3 left, float right) => new(left.X / right, left.Y / right, left.Z / right);
    public static Vector3 operator *(float left, Vector3 right) => right * left;
    public static bool operator ==(Vector3 left, Vector3 right) => left.X == right.X && left.Y == right.Y && left.Z == right.Z;
    public static bool operator !=(Vector3 left, Vector3 right) => !(left == right);

    public static Vector3 Create(float x, float y, float z) => new(x, y, z);
    public static Vector3 Create(float value) => new(value);
    public static Vector3 Create(Vector2 vector, float z) => new(vector, z);
    public static Vector3 Create(ReadOnlySpan<float> values) => new(values);
    public static Vector3 CreateScalar(float x) => Zero with { X = x };
    public static Vector3 CreateScalarUnsafe(float x) => CreateScalar(x);
    public static unsafe Vector3 Load(float* source) => LoadUnsafe(in *source);
    public static unsafe Vector3 LoadAligned(float* source) =>
        (nuint)source % 8 == 0 ? Load(source) : throw new AccessViolationException();
    public static unsafe Vector3 LoadAlignedNonTemporal(float* source) => LoadAligned(source);
    public static Vector3 LoadUnsafe(ref readonly float source) => LoadUnsafe(in source, 0);
    public static Vector3 LoadUnsafe(ref readonly float source, nuint elementOffset) =>
        Unsafe.As<float, Vector3>(ref Unsafe.Add(ref Elements.NotNull(ref Unsafe.AsRef(in source)), elementOffset));

    public static Vector3 Negate(Vector3 value) => -value;
    public static Vector3 Add(Vector3 left, Vector3 right) => left + right;
    public static Vector3 Subtract(Vector3 left, Vector3 right) => left - right;
    public static Vector3 Multiply(Vector3 left, Vector3 right) => left * right;
    public static Vector3 Divide(Vector3 left, Vector3 right) => left / right;
    public static Vector3 Multiply(Vector3 left, float right) => left * right;
    public static Vector3 Multiply(float left, Vector3 right) => left * right;
    public static Vector3 Divide(Vector3 left, float divisor) => left / divisor;
    public static Vector3 SquareRoot(Vector3 value) => new(MathF.Sqrt(value.X), MathF.Sqrt(value.Y), MathF.Sqrt(value.Z));
    public static Vector3 Abs(Vector3 value) => new(MathF.Abs(value.X), MathF.Abs(value.Y), MathF.Abs(value.Z));
    public static Vector3 Round(Vector3 value) => new(MathF.Round(value.X), MathF.Round(value.Y), MathF.Round(value.Z));
    public static Vector3 Truncate(Vector3 value) => new(MathF.Truncate(value.X), MathF.Truncate(value.Y), MathF.Truncate(value.Z));
    public static Vector3 Sin(Vector3 value) => new(MathF.Sin(value.X), MathF.Sin(value.Y), MathF.Sin(value.Z));
    public static Vector3 Cos(Vector3 value) => new(MathF.Cos(value.X), MathF.Cos(value.Y), MathF.Cos(value.Z));
    public static Vector3 Min(Vector3 left, Vector3 right) =>
        new(MathF.Min(left.X, right.X), MathF.Min(left.Y, right.Y), MathF.Min(left.Z, right.Z));
    public static Vector3 Max(Vector3 left, Vector3 right) =>
        new(MathF.Max(left.X, right.X), MathF.Max(left.Y, right.Y), MathF.Max(left.Z, right.Z));
    public static Vector3 Clamp(Vector3 value1, Vector3 min, Vector3 max) => Min(Max(value1, min), max);
    public static Vector3 FusedMultiplyAdd(Vector3 left, Vector3 right, Vector3 addend) =>
        new(MathF.FusedMultiplyAdd(left.X, right.X, addend.X), MathF.FusedMultiplyAdd(left.Y, right.Y, addend.Y),
            MathF.FusedMultiplyAdd(left.Z, right.Z, addend.Z));
    public static Vector3 Lerp(Vector3 value1, Vector3 value2, float amount) => Lerp(value1, value2, new Vector3(amount));
    public static Vector3 Lerp(Vector3 value1, Vector3 value2, Vector3 amount) => FusedMultiplyAdd(value1, One - amount, value2 * amount);
    public static float Sum(Vector3 value) => value.X + value.Y + value.Z;
    // As in a register of four parts, the zero turns a sum of -0 into 0.
    public static float Dot(Vector3 left, Vector3 right) => Sum(left * right) + 0f;
    public static float Distance(Vector3 value1, Vector3 value2) => (value1 - value2).Length();
    public static float DistanceSquared(Vector3 value1, Vector3 value2) => (value1 - value2).LengthSquared();
    public static Vector3 Normalize(Vector3 value) => value / value.Length();
    public static Vector3 Reflect(Vector3 vector, Vector3 normal) => FusedMultiplyAdd(new(-2 * Dot(vector, normal)), normal, vector);
    public static Vector3 Cross(Vector3 left, Vector3 right) => left.Turned * right.Turned.Turned - left.Turned.Turned * right.Turned;
    public readonly float Length() => MathF.Sqrt(LengthSquared());
    public readonly float LengthSquared() => Dot(this, this);

    public static Vector3 Transform(Vector3 position, Matrix4x4 matrix) => Narrow(Vector4.Transform(position, matrix));
    public static Vector3 TransformNormal(Vector3 normal, Matrix4x4 matrix) => Narrow(Vector4.SumOfRows(normal, matrix));
    public static Vector3 Transform(Vector3 value, Quaternion rotation) => Narrow(Vector4.Transform(new Vector4(value, 1), rotation));

    public readonly void CopyTo(float[] array) => CopyTo(array.AsSpan(0, array.Length));
    public readonly void CopyTo(float[] array, int index) => CopyTo(Vectors.From(array, index));
    public readonly void CopyTo(Span<float> destination) => Parts.CopyTo(destination);
    public readonly bool TryCopyTo(Span<float> destination) => Parts.TryCopyTo(destination);
    public readonly bool Equals(Vector3 other) => X.Equals(other.X) && Y.Equals(other.Y) && Z.Equals(other.Z);
    public override readonly bool Equals(object obj) => obj is Vector3 other && Equals(other);
    public override readonly int GetHashCode() => HashCode.Combine(X, Y, Z);
    public override readonly string ToString() => ToString(null, null);
    public readonly string ToString(string format) => ToString(format, null);
    public readonly string ToString(string format, IFormatProvider formatProvider) => Vectors.Format(Parts, format, formatProvider);

    internal readonly Vector3 Turned => new(Y, Z, X);
    private static Vector3 Narrow(Vector4 value) => new(value.X, value.Y, value.Z);
}
