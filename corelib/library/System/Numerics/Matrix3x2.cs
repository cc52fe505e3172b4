namespace System.Numerics;

public struct Matrix3x2(float m11, float m12, float m21, float m22, float m31, float m32) : IEquatable<Matrix3x2>
{
    public float M11 = m11, M12 = m12, M21 = m21, M22 = m22, M31 = m31, M32 = m32;

    private Matrix3x2(Vector2 x, Vector2 y, Vector2 z) : this(x.X, x.Y, y.X, y.Y, z.X, z.Y) { }

    public static Matrix3x2 Identity => CreateScale(1);

    public readonly bool IsIdentity => this == Identity;
    public Vector2 Translation { readonly get => Z; set => Z = value; }
    public Vector2 X { readonly get => new(M11, M12); set => (M11, M12) = (value.X, value.Y); }
    public Vector2 Y { readonly get => new(M21, M22); set => (M21, M22) = (value.X, value.Y); }
    public Vector2 Z { readonly get => new(M31, M32); set => (M31, M32) = (value.X, value.Y); }
    public Vector2 this[int row] { readonly get => Row(ref Unsafe.AsRef(in this), row); set => Row(ref this, row) = value; }
    public float this[int row, int column] { readonly get => this[row][column]; set => Row(ref this, row)[column] = value; }

    public static Matrix3x2 Create(float value) => Create(new Vector2(value));
    public static Matrix3x2 Create(Vector2 value) => new(value, value, value);
    public static Matrix3x2 Create(Vector2 x, Vector2 y, Vector2 z) => new(x, y, z);
    public static Matrix3x2 Create(float m11, float m12, float m21, float m22, float m31, float m32) => new(m11, m12, m21, m22, m31, m32);
    public static Matrix3x2 CreateTranslation(float xPosition, float yPosition) => new(1, 0, 0, 1, xPosition, yPosition);
    public static Matrix3x2 CreateTranslation(Vector2 position) => CreateTranslation(position.X, position.Y);
    public static Matrix3x2 CreateScale(float xScale, float yScale) => new(xScale, 0, 0, yScale, 0, 0);
    public static Matrix3x2 CreateScale(float scale) => CreateScale(scale, scale);
    public static Matrix3x2 CreateScale(Vector2 scales) => CreateScale(scales.X, scales.Y);
    public static Matrix3x2 CreateScale(float scale, Vector2 centerPoint) => CreateScale(new Vector2(scale), centerPoint);
    public static Matrix3x2 CreateScale(float xScale, float yScale, Vector2 centerPoint) =>
        CreateScale(new Vector2(xScale, yScale), centerPoint);
    public static Matrix3x2 CreateScale(Vector2 scales, Vector2 centerPoint) =>
        CreateScale(scales) with { Z = centerPoint * (Vector2.One - scales) };
    public static Matrix3x2 CreateSkew(float radiansX, float radiansY) => new(1, MathF.Tan(radiansY), MathF.Tan(radiansX), 1, 0, 0);
    public static Matrix3x2 CreateRotation(float radians, Vector2 centerPoint) => CreateRotation(radians).Around(centerPoint);

    public static Matrix3x2 CreateSkew(float radiansX, float radiansY, Vector2 centerPoint)
    {
        Matrix3x2 skew = CreateSkew(radiansX, radiansY);
        return skew with { Z = new(-centerPoint.Y * skew.M21, -centerPoint.X * skew.M12) };
    }

    /// <summary>An angle within a thousandth of a degree of a quarter turn gives exact ones and zeros.</summary>
    public static Matrix3x2 CreateRotation(float radians)
    {
        const float Tolerance = MathF.PI / 180_000;
        (float sin, float cos) = MathF.SinCos(MathF.IEEERemainder(radians, MathF.Tau));
        if (MathF.Abs(sin) < Tolerance) (sin, cos) = (0, MathF.Round(cos));
        if (MathF.Abs(cos) < Tolerance) (sin, cos) = (MathF.Round(sin), 0);
        return new(cos, sin, -sin, cos, 0, 0);
    }

    public static Matrix3x2 operator -(Matrix3x2 value) => value * -1;
    public static Matrix3x2 operator +(Matrix3x2 left, Matrix3x2 right) => new(left.X + right.X, left.Y + right.Y, left.Z + right.Z);
    public static Matrix3x2 operator -(Matrix3x2 left, Matrix3x2 right) => new(left.X - right.X, left.Y - right.Y, left.Z - right.Z);
    public static Matrix3x2 operator *(Matrix3x2 left, float right) => new(left.X * right, left.Y * right, left.Z * right);
    public static Matrix3x2 operator *(Matrix3x2 left, Matrix3x2 right) =>
        new(right.SumOfRows(left.X), right.SumOfRows(left.Y), right.SumOfRows(left.Z) + right.Z);
    public static bool operator ==(Matrix3x2 left, Matrix3x2 right) => left.X == right.X && left.Y == right.Y && left.Z == right.Z;
    public static bool operator !=(Matrix3x2 left, Matrix3x2 right) => !(left == right);

    public static Matrix3x2 Add(Matrix3x2 left, Matrix3x2 right) => left + right;
    public static Matrix3x2 Subtract(Matrix3x2 left, Matrix3x2 right) => left - right;
    public static Matrix3x2 Multiply(Matrix3x2 left, Matrix3x2 right) => left * right;
    public static Matrix3x2 Multiply(Matrix3x2 value1, float value2) => value1 * value2;
    public static Matrix3x2 Negate(Matrix3x2 value) => -value;
    public static Matrix3x2 Lerp(Matrix3x2 matrix1, Matrix3x2 matrix2, float amount) => new(
        Vector2.Lerp(matrix1.X, matrix2.X, amount), Vector2.Lerp(matrix1.Y, matrix2.Y, amount), Vector2.Lerp(matrix1.Z, matrix2.Z, amount));
    public readonly float GetDeterminant() => Vector2.Cross(X, Y);
    public readonly Vector2 GetRow(int index) => this[index];
    public readonly float GetElement(int row, int column) => this[row, column];

    public readonly Matrix3x2 WithRow(int index, Vector2 value)
    {
        Matrix3x2 changed = this;
        changed[index] = value;
        return changed;
    }

    public readonly Matrix3x2 WithElement(int row, int column, float value)
    {
        Matrix3x2 changed = this;
        changed[row, column] = value;
        return changed;
    }

    public static bool Invert(Matrix3x2 matrix, out Matrix3x2 result)
    {
        float determinant = matrix.GetDeterminant();
        var moved = new Vector2(Vector2.Cross(matrix.Y, matrix.Z), Vector2.Cross(matrix.Z, matrix.X));
        result = new Matrix3x2(matrix.M22, -matrix.M12, -matrix.M21, matrix.M11, moved.X, moved.Y);
        result *= determinant == 0 ? float.NaN : 1 / determinant;
        return determinant != 0;
    }

    public readonly bool Equals(Matrix3x2 other) => X.Equals(other.X) && Y.Equals(other.Y) && Z.Equals(other.Z);
    public override readonly bool Equals(object obj) => obj is Matrix3x2 other && Equals(other);
    public override readonly int GetHashCode() => HashCode.Combine(X, Y, Z);
    public override readonly string ToString() => $"{{ {{M11:{M11} M12:{M12}}} {{M21:{M21} M22:{M22}}} {{M31:{M31} M32:{M32}}} }}";

    private readonly Vector2 SumOfRows(Vector2 weights) => X * weights.X + Y * weights.Y;

    private static ref Vector2 Row(ref Matrix3x2 matrix, int row)
    {
        if ((uint)row >= 3) Fail.OutOfRange(nameof(row));
        return ref Unsafe.Add(ref Unsafe.As<Matrix3x2, Vector2>(ref Elements.NotNull(ref matrix)), row);
    }

    /// <summary>This rotation, about another point.</summary>
    private readonly Matrix3x2 Around(Vector2 center) =>
        this with { Z = new(center.X * (1 - M11) - center.Y * M21, center.Y * (1 - M22) - center.X * M12) };
}
