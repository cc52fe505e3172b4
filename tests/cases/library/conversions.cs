// Convert, text encodings and seeded random numbers.
using System.Runtime.CompilerServices;
using System.Text;

object[] values = [null, true, 'A', (sbyte)-1, (byte)200, -40000, 3000000000u, long.MinValue, ulong.MaxValue, 2.5f, -3.5, double.NaN,
    1e19, 254.5m, "12", "x", DBNull.Value];
Type[] types = [typeof(bool), typeof(char), typeof(byte), typeof(short), typeof(int), typeof(uint), typeof(long), typeof(ulong),
    typeof(float), typeof(decimal), typeof(string)];
foreach (object value in values)
    Console.WriteLine($"{value}: {string.Join(" ", types.Select(type => Try(() => Convert.ChangeType(value, type), false)))}");
Show(() => (Convert.ToInt32(2.5), Convert.ToInt32(3.5m), Convert.ToInt64(-0.5f), Convert.ToByte('a'), Convert.ToChar(66L),
    Convert.ToDouble(true), Convert.ToBoolean(0.1)));
Show(() => (Convert.ToInt32((string)null), Convert.ToInt32((object)null), Convert.ToDecimal("1.50"), Convert.ToBoolean(" TRUE "),
    Convert.ToString(1.5), Convert.ToString((object)null)));
Show(() => Convert.ToInt32(2147483647.5));
Show(() => Convert.ToByte(-1));
Show(() => Convert.ToUInt64(-1L));
Show(() => Convert.ToInt64(1e19));
Show(() => Convert.ToChar(-1));
Show(() => Convert.ToChar(1.5));
Show(() => Convert.ToChar("ab"));
Show(() => Convert.ToDateTime(5));
Show(() => Convert.ToInt32(DateTime.MinValue));
Show(() => Convert.ToDateTime("2020-01-02"));
Show(() => Convert.ChangeType(new object(), typeof(int)));
Show(() => Convert.ChangeType(5, typeof(TimeSpan)));
Show(() => Convert.ChangeType("7", TypeCode.Double));
Show(() => Convert.GetTypeCode(1m));
Show(() => Convert.ToInt32(DayOfWeek.Friday));
Show(() => Convert.ChangeType(DayOfWeek.Friday, typeof(long)));
Show(() => (Convert.ToString(-1, 2), Convert.ToString((short)-2, 16), Convert.ToString(511L, 8), Convert.ToString(-5, 10),
    Convert.ToString((byte)0, 2)));
Show(() => Convert.ToString(1, 3));
foreach ((string text, int radix) in new[] { ("ff", 16), ("0xFFFFFFFF", 16), ("102", 2), ("z", 8), ("-12", 10), ("-1", 16),
    ("2147483648", 10) })
    Console.WriteLine($"{text}: {Try(() => Convert.ToInt32(text, radix))} | {Try(() => Convert.ToSByte(text, radix), false)}"
        + $" | {Try(() => Convert.ToUInt64(text, radix), false)}");
Console.WriteLine($"{Try(() => Convert.ToInt32("100000000", 16), false)} {Try(() => Convert.ToInt32("", 2), false)}");

byte[] bytes = [.. Enumerable.Range(0, 60).Select(i => (byte)(i * 37))];
for (int length = 0; length < 5; length++)
    Console.WriteLine($"{Convert.ToBase64String(bytes, 1, length)} {Convert.ToHexStringLower(bytes, 1, length)}");
Show(() => Convert.ToBase64String(bytes, Base64FormattingOptions.InsertLineBreaks).Replace("\r\n", "|"));
Show(() => Convert.FromHexString("0aFf"));
Show(() => Convert.FromHexString("abc"));
Show(() => Convert.FromHexString("zz"));
foreach (string text in new[] { "", "QQ==", "QUI=", " QU\nJD ", "QQ", "Q===", "QQ=A", "Q!==", "+/+/" })
    Console.WriteLine(Try(() => Convert.FromBase64String(text)));

const string Sample = "aé€😀\ud800z";
byte[][] damaged = [[0xC0, 0x80, 0x41], [0xE2, 0x82], [0xED, 0xA0, 0x80, 0], [0xF0, 0x9F, 0x98, 0x41], [0x00, 0xD8, 0x41, 0x00, 0x42]];
foreach (Encoding encoding in new[] { Encoding.UTF8, Encoding.Unicode, Encoding.BigEndianUnicode, Encoding.UTF32, Encoding.ASCII,
    Encoding.Latin1 })
{
    byte[] encoded = encoding.GetBytes(Sample.Replace("€", encoding.IsSingleByte ? "" : "€"));
    Console.WriteLine($"{encoding.WebName} {encoding.EncodingName} {encoding.CodePage} {Convert.ToHexString(encoding.Preamble)}"
        + $" {encoding.GetMaxByteCount(9)} {encoding.GetMaxCharCount(9)}");
    Console.WriteLine($"  {Convert.ToHexString(encoded)} {Codes(encoding.GetString(encoded))}"
        + $" {string.Join(" | ", damaged.Select(input => Codes(encoding.GetString(input))))}");
    (Decoder decoder, Encoder encoder, char[] chars, byte[] block) =
        (encoding.GetDecoder(), encoding.GetEncoder(), new char[4], new byte[16]);
    Console.WriteLine($"  {string.Concat(encoded.Select(next => decoder.GetChars([next], 0, 1, chars, 0)))}"
        + $" {string.Concat(Sample.Select(next => encoder.GetBytes([next], 0, 1, block, 0, false)))}");
}
Show(() => new UTF8Encoding(false, true).GetString([0x41, 0xFF]));
Show(() => new UTF8Encoding(false, true).GetBytes(Sample));
Show(() => Encoding.UTF8.GetBytes("abc", new byte[2]));
Show(() => Encoding.GetEncoding("ISO-8859-1").CodePage);
Show(() => Encoding.GetEncoding("nope"));
Show(() => Encoding.GetEncoding(1252));
Show(() => Encoding.UTF8.GetBytes((string)null));
Show(() => Encoding.Convert(Encoding.UTF8, Encoding.Unicode, [0xC3, 0xA9]));
Show(() => (Encoding.UTF8.Equals(new UTF8Encoding(true)), Encoding.UTF8.Equals(Encoding.Default)));
Show(() => Encoding.GetEncoding("ascii", new EncoderReplacementFallback("<>"), DecoderFallback.ExceptionFallback).GetBytes("aé"));

foreach (Random random in new[] { new(0), new(42), new(-7), new(int.MinValue), new(int.MaxValue), new Halved(1) })
{
    Console.WriteLine($"{random.Next()} {random.Next(100)} {random.Next(-5, 5)} {random.Next(int.MinValue, int.MaxValue)}"
        + $" {random.NextDouble()} {random.NextSingle()}");
    Console.WriteLine($"  {random.NextInt64()} {random.NextInt64(1000)} {random.NextInt64(long.MinValue, 5)} {random.Next(0)}"
        + $" {random.NextInt64(1)}");
    random.NextBytes(bytes);
    random.Shuffle(bytes);
    Console.WriteLine($"  {Convert.ToHexString(bytes, 0, 8)} {string.Concat(random.GetItems([1, 2, 3, 4], 9))}"
        + $" {random.GetString("abc", 6)} {random.GetHexString(6)}");
}
Show(() => Enumerable.Range(0, 2000).Select(_ => Random.Shared.Next(-2, 3)).Distinct().Order().ToArray());
Show(() => Enumerable.Range(0, 200).All(_ => new Random().NextDouble() is >= 0 and < 1));
Show(() => new Random(1).Next(-1));
Show(() => new Random(1).Next(2, 1));
Show(() => new Random(1).GetItems<int>([], 1));

static string Codes(string text) => string.Join(".", text.Select(unit => $"{(int)unit:X}"));

static void Show(Func<object> compute, [CallerArgumentExpression(nameof(compute))] string code = "") =>
    Console.WriteLine($"{code[6..].Replace("\n    ", " ")} = {Try(compute)}");

static string Try(Func<object> compute, bool explain = true)
{
    try { return compute() is var value && value is Array items ? $"[{string.Join(", ", items.Cast<object>())}]" : $"{value ?? "null"}"; }
    catch (Exception e) { return e.GetType().Name + (explain ? ": " + e.Message.ReplaceLineEndings(" ") : ""); }
}

class Halved(int seed) : Random(seed)
{
    protected override double Sample() => base.Sample() / 2;
}
