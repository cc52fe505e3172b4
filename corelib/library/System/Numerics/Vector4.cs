using System.Runtime.InteropServices;

namespace System.Numerics;

public partial struct Vector4 : IEquatable<Vector4>, IFormattable
{
    private const MethodImplOptions Inline = MethodImplOptions.InternalCall;

    public float X, Y, Z, W;

    public Vector4(float x, float y, float z, float w) => (X, Y, Z, W) = (x, y, z, w);
    public Vector4(float value) : this(value, value, value, value) { }
    public Vector4(Vector2 value, float z, float w) : this(value.X, value.Y, z, w) { }
    public Vector4(Vector3 value, float w) : this(value.X, value.Y, value.Z, w) { }
    public Vector4(ReadOnlySpan<float> values) => values[..4].CopyTo(Parts);

    public static Vector4 Zero => default;
    public static Vector4 One => new(1);
    public static Vector4 UnitX => new(1, 0, 0, 0);
    public static Vector4 UnitY => new(0, 1, 0, 0);
    public static Vector4 UnitZ => new(0, 0, 1, 0);
    public static Vector4 UnitW => new(0, 0, 0, 1);
    public static Vector4 E => new(float.E);
    public static Vector4 Pi => new(float.Pi);
    public static Vector4 Tau => new(float.Tau);
    public static Vector4 Epsilon => new(float.Epsilon);
    public static Vector4 NegativeZero => new(float.NegativeZero);
    public static Vector4 NaN => new(float.NaN);
    public static Vector4 PositiveInfinity => new(float.PositiveInfinity);
    public static Vector4 NegativeInfinity => new(float.NegativeInfinity);

    public float this[int index] { readonly get =>
        Vectors.Part(ref Unsafe.AsRef(in this), index); set => Vectors.Part(ref this, index) = value; }

    internal readonly Vector3 Xyz => new(X, Y, Z);
    private readonly Span<float> Parts => MemoryMarshal.CreateSpan(ref Unsafe.AsRef(in X), 4);

    public static Vector4 operator +(Vector4 value) => value;
    public static Vector4 operator -(Vector4 value) => new(-value.X, -value.Y, -value.Z, -value.W);
    [MethodImpl(Inline)] public static extern Vector4 operator +(Vector4 left, Vector4 right);
    [MethodImpl(Inline)] public static extern Vector4 operator -(Vector4 left, Vector4 right);
    [MethodImpl(Inline)] public static extern Vector4 operator *(Vector4 left, Vector4 right);
    [MethodImpl(Inline)] public static extern Vector4 operator /(Vector4 left, Vector4 right);
    [MethodImpl(Inline)] public static extern Vector4 operator *(Vector4 left, float right);
    [MethodImpl(Inline)] public static extern Vector4 operator /(Vector4 left, float right);
    [MethodImpl(Inline)] public static extern Vector4 operator *(float left, Vector4 right);
    public static bool operator ==(Vector4 left, Vector4 right) =>
        left.X == right.X && left.Y == right.Y && left.Z == right.Z && left.W == right.W;
    public static bool operator !=(Vector4 left, Vector4 right) => !(left == right);

    public static Vector4 Create(float x, float y, float z, float w) => new(x, y, z, w);
    public static Vector4 Create(float value) => new(value);
    public static Vector4 Create(Vector2 vector, float z, float w) => new(vector, z, w);
    public static Vector4 Create(Vector3 vector, float w) => new(vector, w);
    public static Vector4 Create(ReadOnlySpan<float> values) => new(values);
    public static Vector4 CreateScalar(float x) => Zero with { X = x };
    public static Vector4 CreateScalarUnsafe(float x) => CreateScalar(x);
    public static unsafe Vector4 Load(float* source) => LoadUnsafe(in *source);
    public static unsafe Vector4 LoadAligned(float* source) =>
        (nuint)source % 16 == 0 ? Load(source) : throw new AccessViolationException();
    public static unsafe Vector4 LoadAlignedNonTemporal(float* source) => LoadAligned(source);
    public static Vector4 LoadUnsafe(ref readonly float source) => LoadUnsafe(in source, 0);
    public static Vector4 LoadUnsafe(ref readonly float source, nuint elementOffset) =>
        Unsafe.As<float, Vector4>(ref Unsafe.Add(ref Elements.NotNull(ref Unsafe.AsRef(in source)), elementOffset));

    public static Vector4 Negate(Vector4 value) => -value;
    public static Vector4 Add(Vector4 left, Vector4 right) => left + right;
    public static Vector4 Subtract(Vector4 left, Vector4 right) => left - right;
    public static Vector4 Multiply(Vector4 left, Vector4 right) => left * right;
    public static Vector4 Divide(Vector4 left, Vector4 right) => left / right;
    public static Vector4 Multiply(Vector4 left, float right) => left * right;
    public static Vector4 Multiply(float left, Vector4 right) => left * right;
    public static Vector4 Divide(Vector4 left, float divisor) => left / divisor;
    [MethodImpl(Inline)] public static extern Vector4 SquareRoot(Vector4 value);
    public static Vector4 Abs(Vector4 value) => new(MathF.Abs(value.X), MathF.Abs(value.Y), MathF.Abs(value.Z), MathF.Abs(value.W));
    [MethodImpl(Inline)] public static extern Vector4 Round(Vector4 value);
    [MethodImpl(Inline)] public static extern Vector4 Truncate(Vector4 value);
    public static Vector4 Sin(Vector4 value) => new(MathF.Sin(value.X), MathF.Sin(value.Y), MathF.Sin(value.Z), MathF.Sin(value.W));
    public static Vector4 Cos(Vector4 value) => new(MathF.Cos(value.X), MathF.Cos(value.Y), MathF.Cos(value.Z), MathF.Cos(value.W));
    public static Vector4 Min(Vector4 left, Vector4 right) =>
        new(MathF.Min(left.X, right.X), MathF.Min(left.Y, right.Y), MathF.Min(left.Z, right.Z), MathF.Min(left.W, right.W));
    public static Vector4 Max(Vector4 left, Vector4 right) =>
        new(MathF.Max(left.X, right.X), MathF.Max(left.Y, right.Y), MathF.Max(left.Z, right.Z), MathF.Max(left.W, right.W));
    public static Vector4 Clamp(Vector4 value1, Vector4 min, Vector4 max) => Min(Max(value1, min), max);
    [MethodImpl(Inline)] public static extern Vector4 FusedMultiplyAdd(Vector4 left, Vector4 right, Vector4 addend);
    public static Vector4 Lerp(Vector4 value1, Vector4 value2, float amount) => Lerp(value1, value2, new Vector4(amount));
    public static Vector4 Lerp(Vector4 value1, Vector4 value2, Vector4 amount) => FusedMultiplyAdd(value1, One - amount, value2 * amount);
    public static float Sum(Vector4 value) => value.X + value.Y + (value.Z + value.W);
    public static float Dot(Vector4 left, Vector4 right) => Sum(left * right);
    public static float Distance(Vector4 value1, Vector4 value2) => (value1 - value2).Length();
    public static float DistanceSquared(Vector4 value1, Vector4 value2) => (value1 - value2).LengthSquared();
    public static Vector4 Normalize(Vector4 value) => value / value.Length();
    public static Vector4 Cross(Vector4 vector1, Vector4 vector2) => new(
        Vector3.FusedMultiplyAdd(vector1.Xyz.Turned, vector2.Xyz.Turned.Turned, -(vector1.Xyz.Turned.Turned * vector2.Xyz.Turned)),
        vector1.W * vector2.W);
    public readonly float Length() => MathF.Sqrt(LengthSquared());
    public readonly float LengthSquared() => Dot(this, this);

    public static Vector4 Transform(Vector2 position, Matrix4x4 matrix) => SumOfRows(position, matrix) + LastRow(matrix);
    public static Vector4 Transform(Vector3 position, Matrix4x4 matrix) => SumOfRows(position, matrix) + LastRow(matrix);
    public static Vector4 Transform(Vector2 value, Quaternion rotation) => Transform(new Vector4(value, 0, 1), rotation);
    public static Vector4 Transform(Vector3 value, Quaternion rotation) => Transform(new Vector4(value, 1), rotation);
    public static Vector4 Transform(Vector4 value, Quaternion rotation) =>
        (rotation * (new Quaternion(value) * Quaternion.Conjugate(rotation))).Vector;
    public static Vector4 Transform(Vector4 vector, Matrix4x4 matrix) =>
        FusedMultiplyAdd(LastRow(matrix), new(vector.W), SumOfRows(new Vector3(vector.X, vector.Y, vector.Z), matrix));

    public readonly void CopyTo(float[] array) => CopyTo(array.AsSpan(0, array.Length));
    public readonly void CopyTo(float[] array, int index) => CopyTo(Vectors.From(array, index));
    public readonly void CopyTo(Span<float> destination) => Parts.CopyTo(destination);
    public readonly bool TryCopyTo(Span<float> destination) => Parts.TryCopyTo(destination);
    public readonly bool Equals(Vector4 other) => X.Equals(other.X) && Y.Equals(other.Y) && Z.Equals(other.Z) && W.Equals(other.W);
    public override readonly bool Equals(object obj) => obj is Vector4 other && Equals(other);
    public override readonly int GetHashCode() => HashCode.Combine(X, Y, Z, W);
    public override readonly string ToString() => ToString(null, null);
    public readonly string ToString(string format) => ToString(format, null);
    public readonly string ToString(string format, IFormatProvider formatProvider) => Vectors.Format(Parts, format, formatProvider);

    /// <summary>The matrix's first rows, each weighted by a part of the vector. Reading its fields keeps it out of memory.</summary>
    internal static Vector4 SumOfRows(Vector2 weights, Matrix4x4 m) =>
        FusedMultiplyAdd(new(m.M21, m.M22, m.M23, m.M24), new(weights.Y), new Vector4(m.M11, m.M12, m.M13, m.M14) * weights.X);
    internal static Vector4 SumOfRows(Vector3 weights, Matrix4x4 m) =>
        FusedMultiplyAdd(new(m.M31, m.M32, m.M33, m.M34), new(weights.Z), SumOfRows(new Vector2(weights.X, weights.Y), m));

    private static Vector4 LastRow(Matrix4x4 m) => new(m.M41, m.M42, m.M43, m.M44);
}
