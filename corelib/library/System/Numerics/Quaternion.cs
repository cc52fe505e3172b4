namespace System.Numerics;

public struct Quaternion(float x, float y, float z, float w) : IEquatable<Quaternion>
{
    public float X = x, Y = y, Z = z, W = w;

    public Quaternion(Vector3 vectorPart, float scalarPart) : this(new Vector4(vectorPart, scalarPart)) { }
    internal Quaternion(Vector4 parts) : this(parts.X, parts.Y, parts.Z, parts.W) { }

    public static Quaternion Zero => default;
    public static Quaternion Identity => new(0, 0, 0, 1);

    public readonly bool IsIdentity => this == Identity;
    public float this[int index] { readonly get => Vector[index]; set => Vectors.Part(ref this, index) = value; }

    internal readonly Vector4 Vector => new(X, Y, Z, W);
    private readonly Vector3 Axis => new(X, Y, Z);

    public static Quaternion Create(float x, float y, float z, float w) => new(x, y, z, w);
    public static Quaternion Create(Vector3 vectorPart, float scalarPart) => new(vectorPart, scalarPart);
    public static Quaternion CreateFromAxisAngle(Vector3 axis, float angle) => new(axis * MathF.Sin(angle / 2), MathF.Cos(angle / 2));
    public static Quaternion CreateFromYawPitchRoll(float yaw, float pitch, float roll) =>
        CreateFromAxisAngle(Vector3.UnitY, yaw) * CreateFromAxisAngle(Vector3.UnitX, pitch) * CreateFromAxisAngle(Vector3.UnitZ, roll);

    public static Quaternion CreateFromRotationMatrix(Matrix4x4 matrix)
    {
        // Each candidate is the answer times four times one of its own parts, so the choice avoids one that is near zero.
        Matrix4x4 m = matrix;
        float trace = m.M11 + m.M22 + m.M33;
        (int part, Vector4 candidate) =
            trace > 0 ? (3, new Vector4(m.M23 - m.M32, m.M31 - m.M13, m.M12 - m.M21, trace + 1))
            : m.M11 >= m.M22 && m.M11 >= m.M33 ? (0, new(1 + m.M11 - m.M22 - m.M33, m.M12 + m.M21, m.M13 + m.M31, m.M23 - m.M32))
            : m.M22 > m.M33 ? (1, new(m.M12 + m.M21, 1 + m.M22 - m.M11 - m.M33, m.M23 + m.M32, m.M31 - m.M13))
            : (2, new(m.M13 + m.M31, m.M23 + m.M32, 1 + m.M33 - m.M11 - m.M22, m.M12 - m.M21));
        float twicePart = MathF.Sqrt(candidate[part]);
        return new Quaternion(candidate * (0.5f / twicePart)) { [part] = twicePart / 2 };
    }

    public static Quaternion operator -(Quaternion value) => new(-value.Vector);
    public static Quaternion operator +(Quaternion left, Quaternion right) => new(left.Vector + right.Vector);
    public static Quaternion operator -(Quaternion left, Quaternion right) => new(left.Vector - right.Vector);
    public static Quaternion operator *(Quaternion left, float right) => new(left.Vector * right);
    public static Quaternion operator *(Quaternion left, Quaternion right) => new(
        left.W * right.X + left.X * right.W + left.Y * right.Z - left.Z * right.Y,
        left.W * right.Y - left.X * right.Z + left.Y * right.W + left.Z * right.X,
        left.W * right.Z + left.X * right.Y - left.Y * right.X + left.Z * right.W,
        left.W * right.W - left.X * right.X - left.Y * right.Y - left.Z * right.Z);
    public static Quaternion operator /(Quaternion left, Quaternion right) => left * Inverse(right);
    public static bool operator ==(Quaternion left, Quaternion right) => left.Vector == right.Vector;
    public static bool operator !=(Quaternion left, Quaternion right) => left.Vector != right.Vector;

    public static Quaternion Negate(Quaternion value) => -value;
    public static Quaternion Add(Quaternion left, Quaternion right) => left + right;
    public static Quaternion Subtract(Quaternion left, Quaternion right) => left - right;
    public static Quaternion Multiply(Quaternion left, Quaternion right) => left * right;
    public static Quaternion Divide(Quaternion left, Quaternion right) => left / right;
    public static Quaternion Multiply(Quaternion left, float right) => left * right;
    public static Quaternion Concatenate(Quaternion value1, Quaternion value2) => value2 * value1;
    public static Quaternion Conjugate(Quaternion value) => new(-value.Axis, value.W);
    public static Quaternion Inverse(Quaternion value) => value == Zero ? Zero : new(Conjugate(value).Vector / value.LengthSquared());
    public static Quaternion Normalize(Quaternion value) => new(Vector4.Normalize(value.Vector));
    public static float Dot(Quaternion left, Quaternion right) => Vector4.Dot(left.Vector, right.Vector);
    public static Quaternion Lerp(Quaternion from, Quaternion to, float amount) =>
        Normalize(new(Vector4.Lerp(from.Vector, to.NearestTo(from).Vector, amount)));

    public static Quaternion Slerp(Quaternion from, Quaternion to, float amount)
    {
        to = to.NearestTo(from);
        float angle = MathF.Acos(MathF.Min(Dot(from, to), 1));
        if (angle < 0.002f) return from * (1 - amount) + to * amount;
        return (from * MathF.Sin((1 - amount) * angle) + to * MathF.Sin(amount * angle)) * (1 / MathF.Sin(angle));
    }

    public readonly float Length() => Vector.Length();
    public readonly float LengthSquared() => Vector.LengthSquared();
    public readonly bool Equals(Quaternion other) => Vector.Equals(other.Vector);
    public override readonly bool Equals(object obj) => obj is Quaternion other && Equals(other);
    public override readonly int GetHashCode() => Vector.GetHashCode();
    public override readonly string ToString() => $"{{X:{X} Y:{Y} Z:{Z} W:{W}}}";

    /// <summary>A quaternion and its opposite are the same rotation; this picks the one closer to the other.</summary>
    private readonly Quaternion NearestTo(Quaternion other) => Dot(this, other) >= 0 ? this : -this;
}
