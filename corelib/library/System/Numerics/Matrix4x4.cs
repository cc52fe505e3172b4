namespace System.Numerics;

/// <summary>Vectors are rows, multiplied on the left.</summary>
public struct Matrix4x4 : IEquatable<Matrix4x4>
{
    public float M11, M12, M13, M14, M21, M22, M23, M24, M31, M32, M33, M34, M41, M42, M43, M44;

    public Matrix4x4(
        float m11, float m12, float m13, float m14, float m21, float m22, float m23, float m24,
        float m31, float m32, float m33, float m34, float m41, float m42, float m43, float m44)
        : this(new(m11, m12, m13, m14), new(m21, m22, m23, m24), new(m31, m32, m33, m34), new(m41, m42, m43, m44)) { }

    private Matrix4x4(Vector4 x, Vector4 y, Vector4 z, Vector4 w) => (X, Y, Z, W) = (x, y, z, w);
    private Matrix4x4(Vector3 x, Vector3 y, Vector3 z) : this(new(x, 0), new(y, 0), new(z, 0), Vector4.UnitW) { }

    public static Matrix4x4 Identity => CreateScale(1);

    public readonly bool IsIdentity => this == Identity;
    public Vector4 X { readonly get => this[0]; set => this[0] = value; }
    public Vector4 Y { readonly get => this[1]; set => this[1] = value; }
    public Vector4 Z { readonly get => this[2]; set => this[2] = value; }
    public Vector4 W { readonly get => this[3]; set => this[3] = value; }
    public Vector3 Translation { readonly get => new(M41, M42, M43); set => W = new(value, M44); }
    public Vector4 this[int row] { readonly get => Row(ref Unsafe.AsRef(in this), row); set => Row(ref this, row) = value; }
    public float this[int row, int column] { readonly get => this[row][column]; set => Row(ref this, row)[column] = value; }

    public static Matrix4x4 CreateTranslation(Vector3 position) => Identity with { Translation = position };
    public static Matrix4x4 CreateTranslation(float xPosition, float yPosition, float zPosition) =>
        CreateTranslation(new(xPosition, yPosition, zPosition));
    public static Matrix4x4 CreateScale(float xScale, float yScale, float zScale) =>
        new(new(xScale, 0, 0), new(0, yScale, 0), new(0, 0, zScale));
    public static Matrix4x4 CreateScale(float scale) => CreateScale(scale, scale, scale);
    public static Matrix4x4 CreateScale(Vector3 scales) => CreateScale(scales.X, scales.Y, scales.Z);
    public static Matrix4x4 CreateRotationX(float radians) => Rotation(1, 2, radians);
    public static Matrix4x4 CreateRotationY(float radians) => Rotation(2, 0, radians);
    public static Matrix4x4 CreateRotationZ(float radians) => Rotation(0, 1, radians);
    public static Matrix4x4 CreateFromAxisAngle(Vector3 axis, float angle) =>
        CreateFromQuaternion(Quaternion.CreateFromAxisAngle(axis, angle));
    public static Matrix4x4 CreateFromYawPitchRoll(float yaw, float pitch, float roll) =>
        CreateFromQuaternion(Quaternion.CreateFromYawPitchRoll(yaw, pitch, roll));
    public static Matrix4x4 CreateFromQuaternion(Quaternion quaternion) => new(
        Vector3.Transform(Vector3.UnitX, quaternion), Vector3.Transform(Vector3.UnitY, quaternion),
        Vector3.Transform(Vector3.UnitZ, quaternion));

    public static Matrix4x4 CreateLookAt(Vector3 cameraPosition, Vector3 cameraTarget, Vector3 cameraUpVector)
    {
        Vector3 back = Vector3.Normalize(cameraPosition - cameraTarget), right = Vector3.Normalize(Vector3.Cross(cameraUpVector, back));
        return CreateTranslation(-cameraPosition) * Transpose(new(right, Vector3.Cross(back, right), back));
    }

    public static Matrix4x4 CreateOrthographic(float width, float height, float zNearPlane, float zFarPlane) =>
        CreateScale(2 / width, 2 / height, 1 / (zNearPlane - zFarPlane)) with { M43 = zNearPlane / (zNearPlane - zFarPlane) };

    public static Matrix4x4 CreatePerspectiveFieldOfView(
        float fieldOfView, float aspectRatio, float nearPlaneDistance, float farPlaneDistance)
    {
        ArgumentOutOfRangeException.ThrowIfLessThanOrEqual(fieldOfView, 0);
        ArgumentOutOfRangeException.ThrowIfGreaterThanOrEqual(fieldOfView, MathF.PI);
        ArgumentOutOfRangeException.ThrowIfLessThanOrEqual(nearPlaneDistance, 0);
        ArgumentOutOfRangeException.ThrowIfGreaterThanOrEqual(nearPlaneDistance, farPlaneDistance);
        float zoom = 1 / MathF.Tan(fieldOfView / 2);
        float depth = float.IsInfinity(farPlaneDistance) ? -1 : farPlaneDistance / (nearPlaneDistance - farPlaneDistance);
        return CreateScale(zoom / aspectRatio, zoom, depth) with { M34 = -1, M43 = depth * nearPlaneDistance, M44 = 0 };
    }

    public static Matrix4x4 operator -(Matrix4x4 value) => value * -1;
    public static Matrix4x4 operator +(Matrix4x4 left, Matrix4x4 right) =>
        new(left.X + right.X, left.Y + right.Y, left.Z + right.Z, left.W + right.W);
    public static Matrix4x4 operator -(Matrix4x4 left, Matrix4x4 right) =>
        new(left.X - right.X, left.Y - right.Y, left.Z - right.Z, left.W - right.W);
    public static Matrix4x4 operator *(Matrix4x4 left, float right) => new(left.X * right, left.Y * right, left.Z * right, left.W * right);
    public static Matrix4x4 operator *(Matrix4x4 left, Matrix4x4 right) => new(
        Vector4.Transform(left.X, right), Vector4.Transform(left.Y, right), Vector4.Transform(left.Z, right),
        Vector4.Transform(left.W, right));
    public static bool operator ==(Matrix4x4 left, Matrix4x4 right) =>
        left.X == right.X && left.Y == right.Y && left.Z == right.Z && left.W == right.W;
    public static bool operator !=(Matrix4x4 left, Matrix4x4 right) => !(left == right);

    public static Matrix4x4 Add(Matrix4x4 left, Matrix4x4 right) => left + right;
    public static Matrix4x4 Subtract(Matrix4x4 left, Matrix4x4 right) => left - right;
    public static Matrix4x4 Multiply(Matrix4x4 left, Matrix4x4 right) => left * right;
    public static Matrix4x4 Multiply(Matrix4x4 left, float right) => left * right;
    public static Matrix4x4 Lerp(Matrix4x4 matrix1, Matrix4x4 matrix2, float amount) => matrix1 * (1 - amount) + matrix2 * amount;
    public static Matrix4x4 Transpose(Matrix4x4 matrix) => new(matrix.Column(0), matrix.Column(1), matrix.Column(2), matrix.Column(3));
    public readonly float GetDeterminant() => Vector4.Dot(X, Cofactors(0));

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

    /// <summary>The rotation that turns one axis towards another.</summary>
    private static Matrix4x4 Rotation(int from, int to, float radians)
    {
        Matrix4x4 matrix = Identity;
        (float sin, float cos) = MathF.SinCos(radians);
        (matrix[from, from], matrix[from, to], matrix[to, from], matrix[to, to]) = (cos, sin, -sin, cos);
        return matrix;
    }

    private readonly Vector4 Cofactors(int row)
    {
        // Taking the other three rows and columns in cyclic order leaves each minor's sign as it was.
        Vector4 a = this[(row + 1) % 4], b = this[(row + 2) % 4], c = this[(row + 3) % 4], result = default;
        for (int column = 0; column < 4; column++)
        {
            float minor = Vector3.Dot(Without(a, column), Vector3.Cross(Without(b, column), Without(c, column)));
            result[column] = (row + column) % 2 == 0 ? minor : -minor;
        }
        return result;

        static Vector3 Without(Vector4 parts, int index) => new(parts[(index + 1) % 4], parts[(index + 2) % 4], parts[(index + 3) % 4]);
    }
}
