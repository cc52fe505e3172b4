// Planes, cameras, masks and rectangles.
using System.Drawing;
using System.Numerics;

Vector3 eye = new(1, 2, 3), target = new(-4.5f, 0.3f, 7), odd = new(-206.71428f, 254.85715f, 236.14285f);
Plane floor = Plane.CreateFromVertices(Vector3.Zero, eye, target);
Console.WriteLine((Vector3.Cross(odd, odd), floor, Plane.DotCoordinate(floor, odd)));
Console.WriteLine((Vector2.Dot(default, new(-1, -2)), Vector3.Dot(default, -eye), 0.0 / new Complex(-1, 2)));
Console.WriteLine(Matrix4x4.CreateLookAt(eye, target, Vector3.UnitY));
Console.WriteLine(Matrix4x4.CreateBillboard(eye, target, Vector3.UnitY, Vector3.UnitZ));
Console.WriteLine(Matrix4x4.CreatePerspectiveOffCenterLeftHanded(-1, 3, -2, 2, 1, 9));
Console.WriteLine(Matrix4x4.CreateOrthographicOffCenter(0, 800, 600, 0, -1, 1) * Matrix4x4.CreateViewport(0, 0, 80, 60, 0, 1));
Console.WriteLine(Vector3.Transform(eye, Matrix4x4.CreateReflection(new(0, 2, 0, -2))));
Console.WriteLine(Vector4.Transform(eye, Matrix4x4.CreateShadow(new(1, 1, 0), new(0, 1, 0, 0))));

Quaternion turn = Quaternion.Normalize(new(1, 2, 3, 4));
Console.WriteLine((turn / turn, Vector3.Transform(eye, turn), Quaternion.CreateFromRotationMatrix(Matrix4x4.CreateScale(2))));
Matrix4x4 placed = Matrix4x4.CreateScale(2, -3, 0.5f) * Matrix4x4.CreateFromQuaternion(turn) * Matrix4x4.CreateTranslation(eye);
Console.WriteLine(Matrix4x4.Decompose(placed, out Vector3 scale, out Quaternion rotation, out Vector3 moved));
Console.WriteLine($"{scale:F3} {rotation.X:F3} {rotation.W:F3} {moved}");
Console.WriteLine(Matrix4x4.Decompose(Matrix4x4.Identity.WithElement(0, 1, 1), out _, out _, out _));
Console.WriteLine(Matrix3x2.CreateSkew(0, MathF.PI / 4, new(2, 3)).WithRow(0, new(5, 6)));

Vector3 below = Vector3.LessThan(eye, target);
Console.WriteLine((Vector3.ConditionalSelect(below, eye, target), Vector3.IndexOfWhereAllBitsSet(below),
    Vector3.GreaterThanAny(eye, target)));
Console.WriteLine((Vector4.Shuffle(new(eye, 4), 3, 0, 9, 1), Vector2.Hypot(new(3, 5), new(4, 12)), Vector2.Count(new(1, 1), 1)));

RectangleF window = RectangleF.Inflate(new Rectangle(1, 2, 3, 4), 0.75f, 0.5f);
Console.WriteLine((window, Rectangle.Round(window), RectangleF.Intersect(window, new(3, 3, 9, 9)), new Size(3, 5) / 2f, new Point(0x2fffe)));
