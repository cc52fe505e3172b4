// Vectors read from a reference or a pointer, which only unsafe code may ask for.
using System.Numerics;

float[] parts = [1, 2, 3, 4, 5, 6];
Console.WriteLine((Vector2.LoadUnsafe(in parts[4]), Vector3.LoadUnsafe(in parts[0], 2), Vector4.LoadUnsafe(in parts[1])));
unsafe
{
    fixed (float* first = parts) Console.WriteLine(Vector3.Load(first + 1));
    try { Console.WriteLine(Vector4.Load(null)); }
    catch (NullReferenceException) { Console.WriteLine("null"); }
}
