// Vectors, matrices, points, identifiers and the escaping of data.
using System.Drawing;
using System.Numerics;
using System.Runtime.CompilerServices;

Vector2 a = new(1.1f, -2.3f), b = new(0.7f, 5.9f);
Vector3 u = new(a, 3.7f), v = new(-4.1f, 0.3f, 1.9f);
Vector4 p = new(u, 0.9f), q = new(b, -1.3f, 2.2f);
Show(() => (a + b, a - b, a * b, a / b, a * 3, a / 3, -a, a == b, a.Length(), Vector2.Dot(a, b), Vector2.Distance(a, b),
    Vector2.Normalize(a)));
Show(() => (Vector2.Lerp(a, b, 0.3f), Vector2.Reflect(a, b), Vector2.Clamp(a, Vector2.Zero, Vector2.One), Vector2.Abs(a),
    Vector2.Max(a, b), $"{a:F2}"));
Show(() => (u + v, u * v, 2 * u, u.LengthSquared(), Vector3.Dot(u, v), Vector3.Cross(u, v), Vector3.Normalize(u), Vector3.Reflect(u, v),
    Vector3.UnitZ));
Show(() => (p - q, p.Length(), Vector4.Dot(p, q), Vector4.Lerp(p, q, 0.7f), p[3], new Vector4(1) { [0] = 9 }, new Vector4([1, 2, 3, 4])));
Show(() => a[2]);

var turn = Quaternion.CreateFromYawPitchRoll(0.3f, -1.2f, 2.5f);
var other = Quaternion.CreateFromAxisAngle(Vector3.Normalize(v), 1);
Matrix4x4 world = Matrix4x4.CreateScale(2, 3, 4) * Matrix4x4.CreateFromQuaternion(turn) * Matrix4x4.CreateTranslation(v);
Quaternion[] rotations =
[
    turn, turn * other, turn / other, Quaternion.Slerp(turn, other, 0.4f), Quaternion.Lerp(turn, other, 0.4f),
    Quaternion.CreateFromRotationMatrix(Matrix4x4.CreateFromQuaternion(turn)),
    Quaternion.CreateFromRotationMatrix(Matrix4x4.CreateRotationX(3)),
];
foreach (Quaternion rotation in rotations)
    Console.WriteLine($"{new Vector4(rotation.X, rotation.Y, rotation.Z, rotation.W):F3} {Vector3.Transform(u, rotation):F3}");
Matrix4x4[] matrices =
[
    world, Matrix4x4.Invert(world, out Matrix4x4 inverse) ? inverse : default, Matrix4x4.Transpose(world), Matrix4x4.CreateRotationY(1),
    Matrix4x4.CreateRotationZ(1), Matrix4x4.CreateLookAt(u, v, Vector3.UnitY), Matrix4x4.CreatePerspectiveFieldOfView(1, 1.5f, 0.1f, 50),
    Matrix4x4.CreateOrthographic(4, 3, 1, 9), Matrix4x4.CreateFromAxisAngle(Vector3.Normalize(u), 2),
];
foreach (Matrix4x4 matrix in matrices)
    Console.WriteLine($"{Vector4.Transform(p, matrix):F3} {Vector3.Transform(u * v, matrix):F3} {matrix.GetDeterminant():F3}");
Matrix3x2 flat = Matrix3x2.CreateRotation(0.5f, b) * Matrix3x2.CreateScale(2, a);
Show(() => (Matrix3x2.Invert(flat, out Matrix3x2 back), $"{Vector2.Transform(a, flat):F3} {Vector2.Transform(a, back):F3}",
    Matrix3x2.CreateRotation(MathF.PI / 2)));
Show(() => (Matrix4x4.Identity, Quaternion.Identity, Matrix4x4.Invert(default, out _)));

Rectangle box = new(1, 2, 10, 5);
Show(() => (new Point(1, 2) + new Size(3, 4), new Size(3, 4) * 2, new PointF(1.5f, 2), Point.Round(new PointF(2.5f, -1.6f)),
    Point.Empty.IsEmpty));
Show(() => (box.Contains(11, 3), box.IntersectsWith(new(10, 6, 2, 2)), Rectangle.Intersect(box, new(5, 0, 20, 4)),
    Rectangle.Union(box, default)));

var id = new Guid("01234567-89AB-cdef-0123-456789abcdef");
foreach (string format in new[] { "", "N", "B", "P", "X", "Z" })
    Console.WriteLine(Try(() => (id.ToString(format), Guid.Parse(id.ToString(format)) == id)));
Show(() => Convert.ToHexString(id.ToByteArray()));
Show(() => new Guid(id.ToByteArray(bigEndian: true)));
Show(() => new Guid(-1, 2, -3, 4, 5, 6, 7, 8, 9, 10, 11));
Show(() => Guid.Parse("nope"));
Show(() => (Guid.NewGuid() == Guid.NewGuid(), Guid.NewGuid().Version, Guid.NewGuid().Variant / 4, id > Guid.Empty,
    id.CompareTo(Guid.AllBitsSet), Guid.TryParse("", out _)));
Show(() => Guid.CreateVersion7(DateTimeOffset.FromUnixTimeMilliseconds(0xABCDEF)).ToString()[..15]);
Show(() => Uri.EscapeDataString("a b&c=é/~😀"));
Show(() => Uri.UnescapeDataString("a%20b+%C3%A9%FF%2%zz%e2%82%ac"));

static void Show(Func<object> compute, [CallerArgumentExpression(nameof(compute))] string code = "") =>
    Console.WriteLine($"{code[6..].Replace("\n    ", " ")} = {Try(compute)}");

static string Try(Func<object> compute, bool explain = true)
{
    try { return compute() is var value && value is Array items ? $"[{string.Join(", ", items.Cast<object>())}]" : $"{value ?? "null"}"; }
    catch (Exception e) { return e.GetType().Name + (explain ? ": " + e.Message.ReplaceLineEndings(" ") : ""); }
}
