// The primitive types' own members, generic math over each of them, Math, and the bit and byte helpers.
using System.Buffers.Binary;
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Threading;

Integer<sbyte>();
Integer<byte>();
Integer<short>();
Integer<ushort>();
Integer<int>();
Integer<uint>();
Integer<long>();
Integer<ulong>();
Integer<nint>();
Integer<nuint>();
Real<float>();
Real<double>();

foreach (double x in new[] { 0.5, 1.5, -2.5, 0.49999999999999994, 2.345, -0.0, 1e17, double.NaN })
{
    var modes = Enumerable.Range(0, 5).Select(mode => (MidpointRounding)mode);
    Console.WriteLine(string.Join(' ', modes.Select(mode => $"{Math.Round(x, mode)} {Math.Round(x, 2, mode)} {MathF.Round((float)x, 2, mode)}")));
}
foreach (char c in "aZ5 \t_$+éΩß٣½Ⅷ\u00a0\u2028中\ud800ıİ")
{
    bool[] tests =
    [
        char.IsLetter(c), char.IsDigit(c), char.IsNumber(c), char.IsUpper(c), char.IsLower(c), char.IsWhiteSpace(c), char.IsControl(c),
        char.IsPunctuation(c), char.IsSymbol(c), char.IsSeparator(c), char.IsSurrogate(c), char.IsAsciiHexDigit(c),
    ];
    Console.WriteLine($"{(int)c:X4} {string.Concat(tests.Select(test => test ? 1 : 0))} {(int)char.GetUnicodeCategory(c)} "
        + $"{(int)char.ToUpper(c):X} {(int)char.ToLower(c):X} {char.GetNumericValue(c)}");
}
foreach (IConvertible value in new IConvertible[] { true, 'A', -1, 300L, 2.5, 3.5f, "12" })
{
    Show(() => value.ToByte(null));
    Show(() => value.ToChar(null));
    Show(() => (value.ToInt32(null), value.ToType(typeof(long), null), (int)value.GetTypeCode()));
    Show(() => value.ToDouble(null));
}
Show(() => (bool.Parse(" tRue "), bool.TryParse("1", out _), true.CompareTo(false), true.GetHashCode()));
Show(() => bool.Parse("yes"));
Show(() => char.Parse("xx"));
Show(() => (char.ConvertFromUtf32(0x1F600).Length, char.ConvertToUtf32("a😀", 1), char.IsLetter("𝒜", 0)));
Show(() => char.ConvertFromUtf32(0xD800));
Show(() => (5L.GetHashCode(), (-1L).GetHashCode(), 1.5.GetHashCode(), 1.5f.GetHashCode(), (-0.0).GetHashCode(), 'a'.GetHashCode()));
Show(() => (double.NaN.Equals(double.NaN), double.NaN.CompareTo(0), 0.0.CompareTo(-0.0), 1.Equals((object)1L), 1.CompareTo(null)));
Show(() => 1.CompareTo("x"));
Show(() => int.Parse("x"));
Show(() => int.Parse(null));
Show(() => sbyte.Parse("128"));
Show(() => uint.Parse("-1"));
Show(() => Math.Abs(int.MinValue));
Show(() => Math.Clamp(1, 3, 2));
Show(() => Math.Sign(double.NaN));
Show(() => Math.Round(1.0, 16));
Show(() => (Math.Max(0.0, -0.0), Math.Min(0.0, -0.0), Math.Max(1, double.NaN), Math.Min(float.NaN, 1), Math.MaxMagnitude(-2, 2)));
Show(() => (Math.IEEERemainder(7, 2), Math.IEEERemainder(5, 2)));
Show(() => (Math.IEEERemainder(-4, 2), Math.IEEERemainder(1, 0), Math.IEEERemainder(11, 3)));
Show(() => (Math.ScaleB(1, -1074), Math.ScaleB(3, -1075), Math.ScaleB(5e-324, 2097)));
Show(() => (Math.ScaleB(1, 1024), Math.ILogB(5e-324), Math.ILogB(10)));
Show(() => (Math.Log(8, 2), Math.Log(2, 1), Math.Log(1, 0), Math.BitIncrement(-0.0)));
Show(() => (Math.BitDecrement(1), MathF.BitIncrement(float.NegativeInfinity)));
Show(() => (Math.BigMul(-3L, long.MaxValue, out long low), low, Math.DivRem(-7, 2), Math.DivRem(7L, -2L, out long rest), rest));
Show(() => (double.Hypot(3e200, 4e200), double.RootN(-32, 5), double.SinPi(1)));
Show(() => (double.CosPi(1), double.SinPi(-0.5), double.Lerp(1, 3, 0.25)));
Show(() => (BitOperations.Log2(0u), BitOperations.RoundUpToPowerOf2(5u)));
Show(() => (BitOperations.RoundUpToPowerOf2(uint.MaxValue), BitOperations.RotateRight(1ul, 1)));
Show(() => BitConverter.ToString(BitConverter.GetBytes(-2.5f)) + BitConverter.ToInt16([0, 1, 255], 1));
Show(() => BitConverter.ToInt32(new byte[2], 0));
Show(() => BinaryPrimitives.ReadInt32BigEndian([1, 2, 3, 4]));
Show(() => (BinaryPrimitives.ReadInt16BigEndian([255, 0]), BinaryPrimitives.ReverseEndianness(1L)));
int cell = 5;
Show(() => (Interlocked.Increment(ref cell), Interlocked.CompareExchange(ref cell, 1, 5)));
Show(() => (Interlocked.CompareExchange(ref cell, 9, 6), Interlocked.Or(ref cell, 2), cell));

static void Integer<T>() where T : IBinaryInteger<T>, IMinMaxValue<T>
{
    T three = T.CreateChecked(3);
    foreach (T x in new[] { T.MinValue, T.AllBitsSet, T.Zero, T.CreateChecked(100), T.MaxValue })
    {
        var bytes = new byte[x.GetByteCount()];
        x.WriteBigEndian(bytes);
        Print(
            () => x + three, () => checked(x + three), () => checked(x - three), () => checked(x * three), () => x / three, () => x % three,
            () =>
                -x, () =>
                    checked(-x), () => x << 9, () => x >> 1, () => x >>> 1, () => ~x ^ three, () => x < three, () => x.CompareTo(three),
            () =>
                T.Abs(x), () => T.Sign(x), () => T.Log2(x), () => T.PopCount(x), () => T.LeadingZeroCount(x), () => T.TrailingZeroCount(x),
            () => T.RotateLeft(x, 3), () => T.MaxMagnitude(x, three), () => T.CopySign(three, x), () => x.GetShortestBitLength(),
            () => T.ReadBigEndian(bytes, isUnsigned: false), () => T.ReadLittleEndian(bytes, isUnsigned: true), () => T.Parse($"{x}", null),
            () => sbyte.CreateChecked(x), () => ushort.CreateSaturating(x), () => uint.CreateTruncating(x), () => float.CreateChecked(x));
    }
    foreach (double x in new[] { -0.9, 255.9, -1e30, 9223372036854775808.0, double.NaN })
        Print(() => T.CreateChecked(x), () => T.CreateSaturating(x), () => T.CreateTruncating(x));
}

static void Real<T>() where T : IBinaryFloatingPointIeee754<T>, IMinMaxValue<T>
{
    T three = T.CreateChecked(3);
    foreach (T x in new[] { T.NegativeZero, T.Epsilon, -T.Pi, T.CreateChecked(8), T.MaxValue, T.NegativeInfinity, T.NaN })
    {
        Print(
            () =>
                x + three, () =>
                    x / three, () => x % three, () => -x, () => x <= three, () => T.Sqrt(x), () => T.Floor(x), () => T.Round(x, 2),
            () =>
                T.IsInteger(x), () => T.IsOddInteger(x), () => T.IsNormal(x), () => T.IsSubnormal(x), () => T.IsPow2(x), () => T.IsZero(x),
            () => T.Max(x, three), () => T.MinNumber(x, three), () => T.Clamp(x, T.Zero, three), () => T.Sign(x), () => T.ILogB(x),
            () => T.BitIncrement(x), () => T.Parse($"{x}", null));
    }
}

static void Print(params Func<object>[] results)
{
    foreach (Func<object> result in results)
    {
        try
        {
            Console.Write($"{result()} ");
        }
        catch (Exception e)
        {
            Console.Write($"!{e.GetType().Name[..2]} ");
        }
    }
    Console.WriteLine(".");
}

static void Show(Func<object> compute, [CallerArgumentExpression(nameof(compute))] string code = null)
{
    try
    {
        object result = compute();
        Console.WriteLine($"{code[6..]} = {(result is Array items ? $"[{string.Join("|", items.Cast<object>())}]" : result)}");
    }
    catch (Exception e)
    {
        Console.WriteLine($"{code[6..]} throws {e.GetType().Name}: {e.Message}");
    }
}
