namespace System.Numerics;

/// <summary>Vectors are rows, multiplied on the left.</summary>
public partial struct Matrix4x4 : IEquatable<Matrix4x4>
{
    public float M11, M12, M13, M14, M21, M22, M23, M24, M31, M32, M33, M34, M41, M42, M43, M44;

    public Matrix4x4(
        float m11, float m12, float m13, float m14, float m21, float m22, float m23, float m24,
        float m31, float m32, float m33, float m34, float m41, float m42, float m43, float m44)
        : this(new(m11, m12, m13, m14), new(m21, m22, m23, m24), new(m31, m32, m33, m34), new(m41, m42, m43, m44)) { }

    public Matrix4x4(Matrix3x2 value) : this(new(value.X, 0, 0), new(value.Y, 0, 0), Vector4.UnitZ, new(value.Z, 0, 1)) { }

    private Matrix4x4(Vector4 x, Vector4 y, Vector4 z, Vector4 w) => (X, Y, Z, W) = (x, y, z, w);
    private Matrix4x4(Vector3 x, Vector3 y, Vector3 z) => this = new(new Vector4(x, 0), new(y, 0), new(z, 0), Vector4.UnitW);

    public static Matrix4x4 Identity => CreateScale(1);

    public readonly bool IsIdentity => this == Identity;
    public Vector3 Translation { readonly get => new(M41, M42, M43); set => W = new(value, M44); }
    public Vector4 X { readonly get => new(M11, M12, M13, M14); set { M11 = value.X; M12 = value.Y; M13 = value.Z; M14 = value.W; } }
    public Vector4 Y { readonly get => new(M21, M22, M23, M24); set { M21 = value.X; M22 = value.Y; M23 = value.Z; M24 = value.W; } }
    public Vector4 Z { readonly get => new(M31, M32, M33, M34); set { M31 = value.X; M32 = value.Y; M33 = value.Z; M34 = value.W; } }
    public Vector4 W { readonly get => new(M41, M42, M43, M44); set { M41 = value.X; M42 = value.Y; M43 = value.Z; M44 = value.W; } }
    public Vector4 this[int row] { readonly get => Row(ref Unsafe.AsRef(in this), row); set => Row(ref this, row) = value; }
    public float this[int row, int column] { readonly get => this[row][column]; set => Row(ref this, row)[column] = value; }

    public static Matrix4x4 Create(float value) => Create(new Vector4(value));
    public static Matrix4x4 Create(Vector4 value) => new(value, value, value, value);
    public static Matrix4x4 Create(Matrix3x2 value) => new(value);
    public static Matrix4x4 Create(Vector4 x, Vector4 y, Vector4 z, Vector4 w) => new(x, y, z, w);
    public static Matrix4x4 Create(
        float m11, float m12, float m13, float m14, float m21, float m22, float m23, float m24,
        float m31, float m32, float m33, float m34, float m41, float m42, float m43, float m44) =>
        new(m11, m12, m13, m14, m21, m22, m23, m24, m31, m32, m33, m34, m41, m42, m43, m44);

    public static Matrix4x4 operator -(Matrix4x4 value) => value * -1;
    public static Matrix4x4 operator +(Matrix4x4 left, Matrix4x4 right) =>
        new(left.X + right.X, left.Y + right.Y, left.Z + right.Z, left.W + right.W);
    public static Matrix4x4 operator -(Matrix4x4 left, Matrix4x4 right) =>
        new(left.X - right.X, left.Y - right.Y, left.Z - right.Z, left.W - right.W);
    public static Matrix4x4 operator *(Matrix4x4 left, float right) => new(left.X * right, left.Y * right, left.Z * right, left.W * right);
    public static Matrix4x4 operator *(Matrix4x4 left, Matrix4x4 right) => new(
        Vector4.Transform(new Vector4(left.M11, left.M12, left.M13, left.M14), right),
        Vector4.Transform(new Vector4(left.M21, left.M22, left.M23, left.M24), right),
        Vector4.Transform(new Vector4(left.M31, left.M32, left.M33, left.M34), right),
        Vector4.Transform(new Vector4(left.M41, left.M42, left.M43, left.M44), right));
    public static bool operator ==(Matrix4x4 left, Matrix4x4 right) =>
        left.X == right.X && left.Y == right.Y && left.Z == right.Z && left.W == right.W;
    public static bool operator !=(Matrix4x4 left, Matrix4x4 right) => !(left == right);

    public static Matrix4x4 Add(Matrix4x4 left, Matrix4x4 right) => left + right;
    public static Matrix4x4 Subtract(Matrix4x4 left, Matrix4x4 right) => left - right;
    public static Matrix4x4 Multiply(Matrix4x4 left, Matrix4x4 right) => left * right;
    public static Matrix4x4 Multiply(Matrix4x4 left, float right) => left * right;
    public static Matrix4x4 Lerp(Matrix4x4 matrix1, Matrix4x4 matrix2, float amount) => new(
        Vector4.Lerp(matrix1.X, matrix2.X, amount), Vector4.Lerp(matrix1.Y, matrix2.Y, amount),
        Vector4.Lerp(matrix1.Z, matrix2.Z, amount), Vector4.Lerp(matrix1.W, matrix2.W, amount));
    public static Matrix4x4 Negate(Matrix4x4 value) => -value;
    public static Matrix4x4 Transpose(Matrix4x4 matrix) => new(matrix.Column(0), matrix.Column(1), matrix.Column(2), matrix.Column(3));
    public readonly float GetDeterminant() => Vector4.Dot(X, Cofactors(0));
    public readonly Vector4 GetRow(int index) => this[index];
    public readonly float GetElement(int row, int column) => this[row, column];

    public readonly Matrix4x4 WithRow(int index, Vector4 value)
    {
        Matrix4x4 changed = this;
        changed[index] = value;
        return changed;
    }

    public readonly Matrix4x4 WithElement(int row, int column, float value)
    {
        Matrix4x4 changed = this;
        changed[row, column] = value;
        return changed;
    }

    public static bool Invert(Matrix4x4 matrix, out Matrix4x4 result)
    {
        float determinant = matrix.GetDeterminant();
        result = Transpose(new(matrix.Cofactors(0), matrix.Cofactors(1), matrix.Cofactors(2), matrix.Cofactors(3)));
        result *= determinant == 0 ? float.NaN : 1 / determinant;
        return determinant != 0;
    }

    public readonly bool Equals(Matrix4x4 other) => X.Equals(other.X) && Y.Equals(other.Y) && Z.Equals(other.Z) && W.Equals(other.W);
    public override readonly bool Equals(object obj) => obj is Matrix4x4 other && Equals(other);
    public override readonly int GetHashCode() => HashCode.Combine(X, Y, Z, W);
    public override readonly string ToString() => $"{{ {RowText(1, X)} {RowText(2, Y)} {RowText(3, Z)} {RowText(4, W)} }}";

    private static string RowText(int number, Vector4 row) =>
        $"{{M{number}1:{row.X} M{number}2:{row.Y} M{number}3:{row.Z} M{number}4:{row.W}}}";
    private readonly Vector4 Column(int column) => new(X[column], Y[column], Z[column], W[column]);

    private static ref Vector4 Row(ref Matrix4x4 matrix, int row)
    {
        if ((uint)row >= 4) Fail.OutOfRange(nameof(row));
        return ref Unsafe.Add(ref Unsafe.As<Matrix4x4, Vector4>(ref Elements.NotNull(ref matrix)), row);
    }

    private readonly Vector4 Cofactors(int row)
    {
        // Taking the other three rows and columns in cyclic order leaves each minor's sign as it was.
        Vector4 a = this[(row + 1) % 4], b = this[(row + 2) % 4], c = this[(row + 3) % 4], result = default;
        for (int column = 0; column < 4; column++)
        {
            float minor = Vector3.Dot(Without(a, column), Vector3.Cross(Without(b, column), Without(c, column)));

            // Starting from zero keeps a minor of zero from becoming -0.
            result[column] = (row + column) % 2 == 0 ? 0 + minor : 0 - minor;
        }
        return result;

        static Vector3 Without(Vector4 parts, int index) => new(parts[(index + 1) % 4], parts[(index + 2) % 4], parts[(index + 3) % 4]);
    }
}
