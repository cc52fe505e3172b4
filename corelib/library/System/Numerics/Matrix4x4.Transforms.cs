namespace System.Numerics;

// The matrices that move, turn and size a model.
public partial struct Matrix4x4
{
    /// <summary>A vector that is shorter than this, or whose square is, has no direction to speak of.</summary>
    private const float Negligible = 1e-4f;

    public static Matrix4x4 CreateTranslation(Vector3 position) => new(Vector4.UnitX, Vector4.UnitY, Vector4.UnitZ, new(position, 1));
    public static Matrix4x4 CreateTranslation(float xPosition, float yPosition, float zPosition) =>
        CreateTranslation(new(xPosition, yPosition, zPosition));

    public static Matrix4x4 CreateScale(float xScale, float yScale, float zScale) =>
        new(new(xScale, 0, 0), new(0, yScale, 0), new(0, 0, zScale));
    public static Matrix4x4 CreateScale(float scale) => CreateScale(scale, scale, scale);
    public static Matrix4x4 CreateScale(Vector3 scales) => CreateScale(scales.X, scales.Y, scales.Z);
    public static Matrix4x4 CreateScale(float scale, Vector3 centerPoint) => CreateScale(new Vector3(scale), centerPoint);
    public static Matrix4x4 CreateScale(float xScale, float yScale, float zScale, Vector3 centerPoint) =>
        CreateScale(new Vector3(xScale, yScale, zScale), centerPoint);
    public static Matrix4x4 CreateScale(Vector3 scales, Vector3 centerPoint) =>
        CreateScale(scales) with { Translation = centerPoint * (Vector3.One - scales) };

    public static Matrix4x4 CreateRotationX(float radians) => Rotation(1, 2, radians);
    public static Matrix4x4 CreateRotationY(float radians) => Rotation(2, 0, radians);
    public static Matrix4x4 CreateRotationZ(float radians) => Rotation(0, 1, radians);
    public static Matrix4x4 CreateRotationX(float radians, Vector3 centerPoint) => Rotation(1, 2, radians, centerPoint);
    public static Matrix4x4 CreateRotationY(float radians, Vector3 centerPoint) => Rotation(2, 0, radians, centerPoint);
    public static Matrix4x4 CreateRotationZ(float radians, Vector3 centerPoint) => Rotation(0, 1, radians, centerPoint);
    public static Matrix4x4 CreateFromAxisAngle(Vector3 axis, float angle) =>
        CreateFromQuaternion(Quaternion.CreateFromAxisAngle(axis, angle));
    public static Matrix4x4 CreateFromYawPitchRoll(float yaw, float pitch, float roll) =>
        CreateFromQuaternion(Quaternion.CreateFromYawPitchRoll(yaw, pitch, roll));

    public static Matrix4x4 CreateFromQuaternion(Quaternion quaternion)
    {
        (float x, float y, float z, float w) = (quaternion.X, quaternion.Y, quaternion.Z, quaternion.W);
        return new(
            new(1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)),
            new(2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)),
            new(2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)));
    }

    public static Matrix4x4 Transform(Matrix4x4 value, Quaternion rotation)
    {
        Matrix4x4 turn = CreateFromQuaternion(rotation);
        Vector4 Turned(Vector4 row) => new(row.X * turn.X.Xyz + row.Y * turn.Y.Xyz + row.Z * turn.Z.Xyz, row.W);
        return new(Turned(value.X), Turned(value.Y), Turned(value.Z), Turned(value.W));
    }

    public static Matrix4x4 CreateWorld(Vector3 position, Vector3 forward, Vector3 up) =>
        Facing(Vector3.Normalize(-forward), up) with { Translation = position };

    public static Matrix4x4 CreateBillboard(
        Vector3 objectPosition, Vector3 cameraPosition, Vector3 cameraUpVector, Vector3 cameraForwardVector) =>
        Facing(DirectionOr(objectPosition - cameraPosition, -cameraForwardVector), cameraUpVector) with { Translation = objectPosition };

    public static Matrix4x4 CreateBillboardLeftHanded(
        Vector3 objectPosition, Vector3 cameraPosition, Vector3 cameraUpVector, Vector3 cameraForwardVector) =>
        Facing(DirectionOr(cameraPosition - objectPosition, cameraForwardVector), cameraUpVector) with { Translation = objectPosition };

    public static Matrix4x4 CreateConstrainedBillboard(
        Vector3 objectPosition, Vector3 cameraPosition, Vector3 rotateAxis, Vector3 cameraForwardVector, Vector3 objectForwardVector)
    {
        Vector3 wanted = DirectionOr(objectPosition - cameraPosition, -cameraForwardVector);
        return Pivoting(rotateAxis, [wanted, objectForwardVector, new(0, 0, -1), new(1, 0, 0)]) with { Translation = objectPosition };
    }

    public static Matrix4x4 CreateConstrainedBillboardLeftHanded(
        Vector3 objectPosition, Vector3 cameraPosition, Vector3 rotateAxis, Vector3 cameraForwardVector, Vector3 objectForwardVector)
    {
        Vector3 wanted = DirectionOr(cameraPosition - objectPosition, cameraForwardVector);
        return Pivoting(rotateAxis, [wanted, -objectForwardVector, new(0, 0, -1), new(-1, 0, 0)]) with { Translation = objectPosition };
    }

    public static Matrix4x4 CreateReflection(Plane value)
    {
        Vector4 plane = Plane.Normalize(value).Vector, across = plane * new Vector4(-2, -2, -2, 0);
        Matrix4x4 matrix = Identity;
        for (int row = 0; row < 4; row++) matrix[row] = Vector4.FusedMultiplyAdd(across, new(plane[row]), matrix[row]);
        return matrix;
    }

    public static Matrix4x4 CreateShadow(Vector3 lightDirection, Plane plane)
    {
        Vector4 surface = Plane.Normalize(plane).Vector, light = new(lightDirection, 0);
        float slope = Vector4.Dot(surface, light);
        Matrix4x4 matrix = CreateScale(slope) with { M44 = slope };
        for (int row = 0; row < 4; row++) matrix[row] = Vector4.FusedMultiplyAdd(light, new(-surface[row]), matrix[row]);
        return matrix;
    }

    /// <summary>Fails if the matrix is skewed. A mirror image shows as a negative scale along the longest axis.</summary>
    public static bool Decompose(Matrix4x4 matrix, out Vector3 scale, out Quaternion rotation, out Vector3 translation)
    {
        Span<Vector3> axes = [matrix.X.Xyz, matrix.Y.Xyz, matrix.Z.Xyz];
        var lengths = new Vector3(axes[0].Length(), axes[1].Length(), axes[2].Length());
        int longest = 0, shortest = 2;
        for (int i = 1; i < 3; i++) longest = lengths[i] > lengths[longest] ? i : longest;
        for (int i = 2; i >= 0; i--) shortest = i != longest && (shortest == longest || lengths[i] < lengths[shortest]) ? i : shortest;
        int middle = 3 - longest - shortest;

        // An axis that has been flattened can be any that is square to the longer ones.
        if (lengths[longest] < Negligible) axes[longest] = Identity[longest].Xyz;
        axes[longest] = Vector3.Normalize(axes[longest]);
        if (lengths[middle] < Negligible) axes[middle] = Vector3.Cross(axes[longest], LeastAlignedAxis(axes[longest]));
        axes[middle] = Vector3.Normalize(axes[middle]);
        if (lengths[shortest] < Negligible) axes[shortest] = Vector3.Cross(axes[longest], axes[middle]);
        axes[shortest] = Vector3.Normalize(axes[shortest]);

        float volume = Vector3.Dot(axes[0], Vector3.Cross(axes[1], axes[2])), error = MathF.Abs(volume) - 1;
        if (volume < 0) (lengths[longest], axes[longest]) = (-lengths[longest], -axes[longest]);
        bool isSkewed = error * error > Negligible;
        (scale, translation) = (lengths, matrix.Translation);
        rotation = isSkewed ? Quaternion.Identity : Quaternion.CreateFromRotationMatrix(new(axes[0], axes[1], axes[2]));
        return !isSkewed;
    }

    private static Vector3 LeastAlignedAxis(Vector3 direction)
    {
        Vector3 size = Vector3.Abs(direction);
        return size.X < size.Y && size.X < size.Z ? Vector3.UnitX : size.Y < size.Z ? Vector3.UnitY : Vector3.UnitZ;
    }

    private static Vector3 DirectionOr(Vector3 offset, Vector3 fallback) =>
        offset.LengthSquared() < Negligible ? fallback : Vector3.Normalize(offset);

    /// <summary>The rotation whose third axis is given, and whose second is as near to up as it can be.</summary>
    private static Matrix4x4 Facing(Vector3 third, Vector3 up)
    {
        Vector3 first = Vector3.Normalize(Vector3.Cross(up, third));
        return new(first, Vector3.Cross(third, first), third);
    }

    /// <summary>The rotation about an axis towards the first direction that is not along it.</summary>
    private static Matrix4x4 Pivoting(Vector3 axis, ReadOnlySpan<Vector3> directions)
    {
        const float Parallel = 1 - 0.1f * (MathF.PI / 180);
        while (directions.Length > 1 && MathF.Abs(Vector3.Dot(axis, directions[0])) > Parallel) directions = directions[1..];
        Vector3 first = Vector3.Normalize(Vector3.Cross(axis, directions[0]));
        return new(first, axis, Vector3.Normalize(Vector3.Cross(first, axis)));
    }

    /// <summary>The rotation that turns one axis towards another.</summary>
    private static Matrix4x4 Rotation(int from, int to, float radians)
    {
        Matrix4x4 matrix = Identity;
        (float sin, float cos) = MathF.SinCos(radians);
        (matrix[from, from], matrix[from, to], matrix[to, from], matrix[to, to]) = (cos, sin, -sin, cos);
        return matrix;
    }

    private static Matrix4x4 Rotation(int from, int to, float radians, Vector3 center)
    {
        Matrix4x4 matrix = Rotation(from, to, radians);
        (float cos, float sin) = (matrix[from, from], matrix[from, to]);
        matrix[3, from] = MathF.FusedMultiplyAdd(center[from], 1 - cos, center[to] * sin);
        matrix[3, to] = MathF.FusedMultiplyAdd(center[to], 1 - cos, -center[from] * sin);
        return matrix;
    }
}
