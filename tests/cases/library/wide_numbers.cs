// BigInteger, the 128-bit integers, Half and Complex.
using System.Globalization;
using System.Numerics;
using System.Runtime.CompilerServices;

BigInteger two = 2, huge = BigInteger.Pow(10, 30);
BigInteger[] values = [0, 1, -1, 255, -128, int.MinValue, uint.MaxValue, long.MaxValue, long.MinValue, ulong.MaxValue, -(two << 63), huge,
    -huge];
foreach (BigInteger a in values)
{
    Console.WriteLine($"{a} {a:X} {a:x20} {a:B} {a:N0} {a:D25} {a:E3} {a:#,0.0} {(double)a} {Convert.ToHexString(a.ToByteArray())}"
        + $" {a.GetBitLength()}");
    Console.WriteLine($"  {~a} {a << 33} {a >> 7} {a >> 200} {a << -3} {a.IsEven} {a.IsPowerOfTwo} {BigInteger.Log10(a):F10}"
        + $" {BigInteger.TrailingZeroCount(a)}");
    Console.WriteLine($"  {Try(() => (int)a, false)} {Try(() => (ulong)a, false)} {Try(() => (byte)a, false)} {Try(() => (decimal)a)}"
        + $" {long.CreateTruncating(a)} {short.CreateSaturating(a)}");
    if (a.Sign >= 0)
        Console.WriteLine($"  {BigInteger.PopCount(a)} {BigInteger.LeadingZeroCount(a)} {BigInteger.Log2(a)} {a.GetByteCount(true)}");
}

var random = new Random(3);
for (int block = 0; block < 10; block++)
{
    ulong hash = 0;
    for (int i = 0; i < 60; i++)
    {
        BigInteger a = Any(), b = Any() | 1;
        (Int128 x, Int128 y, int shift) = (Int128.CreateTruncating(a), Int128.CreateTruncating(b), random.Next(140));
        (UInt128 p, UInt128 q) = ((UInt128)x, (UInt128)y);
        var half = (Half)((random.NextDouble() - 0.5) * Math.ScaleB(1, random.Next(-26, 19)));
        string line = $"{a} {b}: {a + b} {a - b} {a * b} {a / b} {a % b} {a & b} {a | b} {a ^ b} {a >> shift} {a << shift}"
            + $" {a.CompareTo(b)} {a:X} {(double)a}"
            + $" {BigInteger.GreatestCommonDivisor(a, b)} {BigInteger.ModPow(a, shift, b)} {BigInteger.Parse($"{a}") == a} | {x + y}"
            + $" {x * y} {x / y} {x % y}"
            + $" {x >> shift} {x << shift} {x < y} {x:X} {(double)x} {Try(() => checked(x * y), false)} {Try(() => checked(x - y), false)}"
            + $" | {p - q} {p / q} {p >> shift} {UInt128.LeadingZeroCount(p)} {Try(() => checked(p * q), false)} | {half}"
            + $" {(double)half} {half * half}";
        // Any argument shows the lines behind the hashes.
        if (args.Length > 0) Console.WriteLine(line);
        foreach (char next in line) hash = hash * 31 + next;
    }
    Console.WriteLine(hash);
}

Show(() => Enumerable.Range(1, 60).Aggregate(BigInteger.One, (product, n) => product * n));
Show(() => BigInteger.Pow(-3, 101));
Show(() => BigInteger.Pow(0, 0));
Show(() => BigInteger.Pow(2, -1));
Show(() => huge / 0);
Show(() => two % 0);
Show(() => BigInteger.DivRem(-huge, 7));
Show(() => BigInteger.ModPow(2, huge, 1_000_000_007));
Show(() => BigInteger.ModPow(5, 0, 1));
Show(() => BigInteger.Log(huge));
Show(() => BigInteger.Log(1024, 2));
Show(() => BigInteger.Parse(" -000123 "));
Show(() => BigInteger.Parse("12x"));
Show(() => BigInteger.Parse("FF", NumberStyles.HexNumber));
Show(() => BigInteger.Parse("0FF", NumberStyles.HexNumber));
Show(() => BigInteger.Parse("1,000.00e3", NumberStyles.Any));
Show(() => BigInteger.TryParse("1.5", out _));
Show(() => new BigInteger(1e25));
Show(() => new BigInteger(-2.9m));
Show(() => new BigInteger(double.NaN));
Show(() => new BigInteger([0x80, 0], isUnsigned: true, isBigEndian: true));
Show(() => new BigInteger(new byte[] { 0, 0x80 }));
Show(() => (-two).ToByteArray(isUnsigned: true));
Show(() => (huge > 5L, 5UL < huge, two == 2, two.Equals((object)2), BigInteger.Max(two, -huge), BigInteger.Clamp(huge, 0, 9), -two >>> 1));
Show(() => (Int128.MinValue, Int128.MaxValue, UInt128.MaxValue,
    $"{Int128.MinValue:N0} {UInt128.One:D3} {Int128.NegativeOne:x} {UInt128.Zero:X}"));
Show(() => Int128.Parse("170141183460469231731687303715884105728"));
Show(() => UInt128.Parse("-1"));
Show(() => Int128.Parse("x"));
Show(() => Int128.Parse(new string('F', 32), NumberStyles.HexNumber));
Show(() => Int128.MinValue / -1);
Show(() => Int128.Abs(Int128.MinValue));
Show(() => checked(Int128.MaxValue + 1));
Show(() => checked((long)Int128.MaxValue));
Show(() => (decimal)UInt128.MaxValue);
Show(() => ((Int128)1e30, (Int128)1e50, (UInt128)(-1.0), (Int128)(-5.5m), (UInt128)(-1), Int128.Log2(1000),
    UInt128.RotateLeft(UInt128.MaxValue - 1, 65)));
Show(() => (Half.MaxValue, Half.Epsilon, Half.NaN, Half.Pi, (Half)65520f, (Half)0.1, -Half.Zero, Half.BitIncrement(Half.One),
    Half.Sqrt((Half)2), Half.Parse("1.5e2")));
Show(() => ($"{Half.Pi:F4}", (int)(Half)7.9, Half.IsSubnormal(Half.Epsilon), Half.CreateChecked(3m), int.CreateChecked(Half.E)));

Show(() => (2019486.25f, 2019486.75f, 1185776956530187.25, 1185776956530187.75, 3e-5, 0.3f));
Show(() => (int)huge);
Show(() => (Math.BigMul(long.MinValue, 3L), BitConverter.HalfToInt16Bits(Half.One),
    BitConverter.ToInt128(BitConverter.GetBytes(-(Int128)5))));

Complex z = new(3, -4), w = new(0.5, 2);
Show(() => (z + w, z - w, z * w, z / w, w / z, 2 / z, z * 2, z / 2, 1 - z, -z, z.Magnitude, z.Phase, Complex.Conjugate(z), z == w));
Show(() => (Complex.Sqrt(z), Complex.Sqrt(-4), Complex.Sqrt(-z), Complex.Reciprocal(w), Complex.Parse("<1; -2.5>", null), z / 0,
    Complex.CreateChecked(2)));
Func<Complex, Complex>[] functions =
[
    Complex.Exp, Complex.Log, Complex.Log10, Complex.Sin, Complex.Cos, Complex.Tan, Complex.Sinh, Complex.Cosh, Complex.Tanh, Complex.Asin,
    Complex.Acos, Complex.Atan, value => Complex.Pow(value, w), value => Complex.Pow(value, 3),
];
foreach (var function in functions) Console.WriteLine($"{function(z):F9} {function(w):F9} {function(-w):F9}");

BigInteger Any()
{
    var bytes = new byte[random.Next(random.Next(2) == 0 ? 10 : 40)];
    random.NextBytes(bytes);
    for (int i = 0, style = random.Next(3); style == 0 && i < bytes.Length; i++) bytes[i] = (byte)(bytes[i] < 128 ? 0 : 255);
    return new BigInteger(bytes);
}

static void Show(Func<object> compute, [CallerArgumentExpression(nameof(compute))] string code = "") =>
    Console.WriteLine($"{code[6..].Replace("\n    ", " ")} = {Try(compute)}");

static string Try(Func<object> compute, bool explain = true)
{
    try { return compute() is var value && value is Array items ? $"[{string.Join(", ", items.Cast<object>())}]" : $"{value ?? "null"}"; }
    catch (Exception e) { return e.GetType().Name + (explain ? ": " + e.Message.ReplaceLineEndings(" ") : ""); }
}
