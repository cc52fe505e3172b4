namespace System.Numerics;

public struct Matrix3x2(float m11, float m12, float m21, float m22, float m31, float m32) : IEquatable<Matrix3x2>
{
    public float M11 = m11, M12 = m12, M21 = m21, M22 = m22, M31 = m31, M32 = m32;

    private Matrix3x2(Vector2 x, Vector2 y, Vector2 z) : this(x.X, x.Y, y.X, y.Y, z.X, z.Y) { }

    public static Matrix3x2 Identity => CreateScale(1);

    public readonly bool IsIdentity => this == Identity;
    public Vector2 X { readonly get => new(M11, M12); set => (M11, M12) = (value.X, value.Y); }
    public Vector2 Y { readonly get => new(M21, M22); set => (M21, M22) = (value.X, value.Y); }
    public Vector2 Z { readonly get => new(M31, M32); set => (M31, M32) = (value.X, value.Y); }
    public Vector2 Translation { readonly get => Z; set => Z = value; }

    public static Matrix3x2 CreateTranslation(float xPosition, float yPosition) => new(1, 0, 0, 1, xPosition, yPosition);
    public static Matrix3x2 CreateTranslation(Vector2 position) => CreateTranslation(position.X, position.Y);
    public static Matrix3x2 CreateScale(float xScale, float yScale) => new(xScale, 0, 0, yScale, 0, 0);
    public static Matrix3x2 CreateScale(float scale) => CreateScale(scale, scale);
    public static Matrix3x2 CreateScale(Vector2 scales) => CreateScale(scales.X, scales.Y);
    public static Matrix3x2 CreateScale(float scale, Vector2 centerPoint) => CreateScale(scale).Around(centerPoint);
    public static Matrix3x2 CreateScale(Vector2 scales, Vector2 centerPoint) => CreateScale(scales).Around(centerPoint);
    public static Matrix3x2 CreateSkew(float radiansX, float radiansY) => new(1, MathF.Tan(radiansY), MathF.Tan(radiansX), 1, 0, 0);
    public static Matrix3x2 CreateRotation(float radians, Vector2 centerPoint) => CreateRotation(radians).Around(centerPoint);

    /// <summary>An angle within a thousandth of a degree of a quarter turn gives exact ones and zeros.</summary>
    public static Matrix3x2 CreateRotation(float radians)
    {
        const float Tolerance = MathF.PI / 180_000;
        (float sin, float cos) = MathF.SinCos(radians);
        if (MathF.Abs(sin) < Tolerance) (sin, cos) = (0, MathF.Round(cos));
        if (MathF.Abs(cos) < Tolerance) (sin, cos) = (MathF.Round(sin), 0);
        return new(cos, sin, -sin, cos, 0, 0);
    }

    public static Matrix3x2 operator -(Matrix3x2 value) => value * -1;
    public static Matrix3x2 operator +(Matrix3x2 left, Matrix3x2 right) => new(left.X + right.X, left.Y + right.Y, left.Z + right.Z);
    public static Matrix3x2 operator -(Matrix3x2 left, Matrix3x2 right) => new(left.X - right.X, left.Y - right.Y, left.Z - right.Z);
    public static Matrix3x2 operator *(Matrix3x2 left, float right) => new(left.X * right, left.Y * right, left.Z * right);
    public static Matrix3x2 operator *(Matrix3x2 left, Matrix3x2 right) =>
        new(Vector2.TransformNormal(left.X, right), Vector2.TransformNormal(left.Y, right), Vector2.Transform(left.Z, right));
    public static bool operator ==(Matrix3x2 left, Matrix3x2 right) => left.X == right.X && left.Y == right.Y && left.Z == right.Z;
    public static bool operator !=(Matrix3x2 left, Matrix3x2 right) => !(left == right);

    public static Matrix3x2 Add(Matrix3x2 left, Matrix3x2 right) => left + right;
    public static Matrix3x2 Subtract(Matrix3x2 left, Matrix3x2 right) => left - right;
    public static Matrix3x2 Multiply(Matrix3x2 left, Matrix3x2 right) => left * right;
    public readonly float GetDeterminant() => Vector2.Cross(X, Y);

    public static bool Invert(Matrix3x2 matrix, out Matrix3x2 result)
    {
        float determinant = matrix.GetDeterminant();
        result = new Matrix3x2(matrix.M22, -matrix.M12, -matrix.M21, matrix.M11, 0, 0) * (determinant == 0 ? float.NaN : 1 / determinant);
        result.Z = Vector2.TransformNormal(-matrix.Z, result);
        return determinant != 0;
    }

    public readonly bool Equals(Matrix3x2 other) => X.Equals(other.X) && Y.Equals(other.Y) && Z.Equals(other.Z);
    public override readonly bool Equals(object obj) => obj is Matrix3x2 other && Equals(other);
    public override readonly int GetHashCode() => HashCode.Combine(X, Y, Z);
    public override readonly string ToString() => $"{{ {{M11:{M11} M12:{M12}}} {{M21:{M21} M22:{M22}}} {{M31:{M31} M32:{M32}}} }}";

    private readonly Matrix3x2 Around(Vector2 center) => new(X, Y, center - Vector2.TransformNormal(center, this));
}
