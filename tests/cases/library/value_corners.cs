// Zeros in an inverse matrix, and the equality of inline arrays.
using System.Numerics;
using System.Runtime.CompilerServices;

foreach (Matrix4x4 matrix in new[] { Matrix4x4.Identity, Matrix4x4.CreateTranslation(1, -2, 0), Matrix4x4.CreateRotationY(1), Matrix4x4.CreateRotationZ(-1) })
{
    Matrix4x4.Invert(matrix, out Matrix4x4 inverse);
    Console.WriteLine(string.Join(" ", Enumerable.Range(0, 16).Select(i => inverse[i / 4, i % 4].ToString("F3"))));
}

Show("equals", () => new Pair().Equals(new Pair()));
Show("equals null", () => new Pair().Equals(null));
Show("hash", () => new Pair().GetHashCode());

static void Show(string title, Func<object> query)
{
    try { Console.WriteLine($"{title}: {query()}"); }
    catch (Exception e) { Console.WriteLine($"{title}: {e.GetType().Name}"); }
}

[InlineArray(2)]
struct Pair { int first; }
