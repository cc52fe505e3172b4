namespace System.Numerics;

// Views and projections. A right-handed camera looks along -Z, and a left-handed one along +Z.
public partial struct Matrix4x4
{
    public static Matrix4x4 CreateLookAt(Vector3 cameraPosition, Vector3 cameraTarget, Vector3 cameraUpVector) =>
        CreateLookTo(cameraPosition, cameraTarget - cameraPosition, cameraUpVector);
    public static Matrix4x4 CreateLookAtLeftHanded(Vector3 cameraPosition, Vector3 cameraTarget, Vector3 cameraUpVector) =>
        CreateLookToLeftHanded(cameraPosition, cameraTarget - cameraPosition, cameraUpVector);
    public static Matrix4x4 CreateLookTo(Vector3 cameraPosition, Vector3 cameraDirection, Vector3 cameraUpVector) =>
        CreateLookToLeftHanded(cameraPosition, -cameraDirection, cameraUpVector);

    public static Matrix4x4 CreateLookToLeftHanded(Vector3 cameraPosition, Vector3 cameraDirection, Vector3 cameraUpVector)
    {
        Matrix4x4 camera = Facing(Vector3.Normalize(cameraDirection), cameraUpVector);
        float Offset(Vector4 axis) => Vector3.Dot(axis.Xyz, -cameraPosition);
        return Transpose(camera) with { Translation = new(Offset(camera.X), Offset(camera.Y), Offset(camera.Z)) };
    }

    public static Matrix4x4 CreateOrthographic(float width, float height, float zNearPlane, float zFarPlane)
    {
        float depth = 1 / (zNearPlane - zFarPlane);
        return CreateScale(2 / width, 2 / height, depth) with { M43 = depth * zNearPlane };
    }

    public static Matrix4x4 CreateOrthographicLeftHanded(float width, float height, float zNearPlane, float zFarPlane)
    {
        float depth = 1 / (zFarPlane - zNearPlane);
        return CreateScale(2 / width, 2 / height, depth) with { M43 = -depth * zNearPlane };
    }

    public static Matrix4x4 CreateOrthographicOffCenter(
        float left, float right, float bottom, float top, float zNearPlane, float zFarPlane) =>
        CreateOrthographic(1, 1, zNearPlane, zFarPlane).Framing(left, right, bottom, top);

    public static Matrix4x4 CreateOrthographicOffCenterLeftHanded(
        float left, float right, float bottom, float top, float zNearPlane, float zFarPlane) =>
        CreateOrthographicLeftHanded(1, 1, zNearPlane, zFarPlane).Framing(left, right, bottom, top);

    public static Matrix4x4 CreatePerspective(float width, float height, float nearPlaneDistance, float farPlaneDistance) =>
        Perspective(2 * nearPlaneDistance / width, 2 * nearPlaneDistance / height, nearPlaneDistance, farPlaneDistance);

    public static Matrix4x4 CreatePerspectiveLeftHanded(float width, float height, float nearPlaneDistance, float farPlaneDistance) =>
        CreatePerspective(width, height, nearPlaneDistance, farPlaneDistance).LeftHanded();

    public static Matrix4x4 CreatePerspectiveFieldOfView(
        float fieldOfView, float aspectRatio, float nearPlaneDistance, float farPlaneDistance)
    {
        ArgumentOutOfRangeException.ThrowIfLessThanOrEqual(fieldOfView, 0);
        ArgumentOutOfRangeException.ThrowIfGreaterThanOrEqual(fieldOfView, MathF.PI);
        float zoom = 1 / MathF.Tan(fieldOfView / 2);
        return Perspective(zoom / aspectRatio, zoom, nearPlaneDistance, farPlaneDistance);
    }

    public static Matrix4x4 CreatePerspectiveFieldOfViewLeftHanded(
        float fieldOfView, float aspectRatio, float nearPlaneDistance, float farPlaneDistance) =>
        CreatePerspectiveFieldOfView(fieldOfView, aspectRatio, nearPlaneDistance, farPlaneDistance).LeftHanded();

    public static Matrix4x4 CreatePerspectiveOffCenter(
        float left, float right, float bottom, float top, float nearPlaneDistance, float farPlaneDistance)
    {
        float perWidth = 1 / (right - left), perHeight = 1 / (top - bottom), twiceNear = 2 * nearPlaneDistance;
        Matrix4x4 centered = Perspective(twiceNear * perWidth, twiceNear * perHeight, nearPlaneDistance, farPlaneDistance);
        return centered with { M31 = (left + right) * perWidth, M32 = (top + bottom) * perHeight };
    }

    public static Matrix4x4 CreatePerspectiveOffCenterLeftHanded(
        float left, float right, float bottom, float top, float nearPlaneDistance, float farPlaneDistance)
    {
        Matrix4x4 matrix = CreatePerspectiveOffCenter(left, right, bottom, top, nearPlaneDistance, farPlaneDistance);
        return matrix.LeftHanded() with { M31 = -matrix.M31, M32 = -matrix.M32 };
    }

    public static Matrix4x4 CreateViewport(float x, float y, float width, float height, float minDepth, float maxDepth) =>
        CreateViewportLeftHanded(x, y, width, height, minDepth, maxDepth) with { M33 = minDepth - maxDepth };

    public static Matrix4x4 CreateViewportLeftHanded(float x, float y, float width, float height, float minDepth, float maxDepth) =>
        CreateScale(width / 2, -height / 2, maxDepth - minDepth) with
        {
            W = new Vector4(width / 2, height / 2, 0, 0) + new Vector4(x, y, minDepth, 1),
        };

    private static Matrix4x4 Perspective(float xZoom, float yZoom, float nearPlaneDistance, float farPlaneDistance)
    {
        ArgumentOutOfRangeException.ThrowIfLessThanOrEqual(nearPlaneDistance, 0);
        ArgumentOutOfRangeException.ThrowIfLessThanOrEqual(farPlaneDistance, 0);
        ArgumentOutOfRangeException.ThrowIfGreaterThanOrEqual(nearPlaneDistance, farPlaneDistance);
        float depth = float.IsInfinity(farPlaneDistance) ? -1 : farPlaneDistance / (nearPlaneDistance - farPlaneDistance);
        return CreateScale(xZoom, yZoom, depth) with { M34 = -1, M43 = depth * nearPlaneDistance, M44 = 0 };
    }

    /// <summary>This perspective, looking the other way.</summary>
    private readonly Matrix4x4 LeftHanded() => this with { M33 = -M33, M34 = 1 };

    /// <summary>This orthographic projection, with other sides.</summary>
    private readonly Matrix4x4 Framing(float left, float right, float bottom, float top)
    {
        float perWidth = 1 / (right - left), perHeight = 1 / (top - bottom);
        return this with { M11 = 2 * perWidth, M22 = 2 * perHeight, M41 = -(left + right) * perWidth, M42 = -(top + bottom) * perHeight };
    }
}
