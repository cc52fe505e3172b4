// The vectors, and the enums, interfaces and attributes that we lack, are borrowed from .NET's core library.
using System.Numerics;
using System.Reflection;
using System.Runtime.Intrinsics;
using System.Runtime.Intrinsics.X86;

int[] numbers = [.. Enumerable.Range(-20, 64)];
Vector<int> sum = Vector<int>.Zero;
for (int at = 0; at < numbers.Length; at += Vector<int>.Count) sum += Vector.Abs(new Vector<int>(numbers, at));
Console.WriteLine(Vector.Sum(sum));

Vector128<float> floats = Vector128.Create(1f, -4f, 9f, float.NaN);
Console.WriteLine($"{Vector128.Sqrt(floats)} {Vector128.GreaterThan(floats, Vector128<float>.Zero).ExtractMostSignificantBits()} {floats.AsVector4()}");
Vector256<byte> bytes = Vector256.Create<byte>("the quick brown fox jumps over it"u8);
Console.WriteLine($"{Vector256.Equals(bytes, Vector256.Create((byte)' ')).ExtractMostSignificantBits():x} {Vector256.WidenUpper(bytes)[3]}");

Vector128<int> lanes = Vector128.Create(1, 2, 3, 4);
Console.WriteLine(Sse2.IsSupported ? Sse2.Add(lanes, lanes) : lanes + lanes);
try { System.Runtime.Intrinsics.Arm.AdvSimd.Add(lanes, lanes); }
catch (PlatformNotSupportedException) { Console.WriteLine("not this processor's"); }
try { _ = Vector128<char>.Count; }
catch (NotSupportedException e) { Console.WriteLine(e.Message); }

Console.WriteLine(typeof(Marked).GetCustomAttribute<System.Runtime.InteropServices.ProgIdAttribute>().Value);
Console.WriteLine(System.Runtime.InteropServices.VarEnum.VT_BSTR);

[System.Runtime.InteropServices.ProgId("marked")]
class Marked;
