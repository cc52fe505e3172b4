// Big integers, decimals and 128-bit integers, on random operands that are rich in carries. Each line digests one operation's results.
using System.Globalization;
using System.Numerics;

static class Program
{
    static readonly Random random = new(20);
    static readonly SortedDictionary<string, ulong> digests = new(StringComparer.Ordinal);

    static void Main(string[] args)
    {
        int scale = args.Length > 0 ? int.Parse(args[0]) : 1;
        for (int i = 0; i < 100 * scale; i++) Integers(Big(6), Big(4));
        for (int i = 0; i < 6 * scale; i++) Integers(Big(260), Big(130));
        for (int i = 0; i < 400 * scale; i++) Decimals(Decimal(), Decimal());
        for (int i = 0; i < 150 * scale; i++) Wide(new UInt128(Limb(), Limb()) >> random.Next(70), new UInt128(Limb(), Limb()) >> random.Next(128));
        foreach (var (name, digest) in digests) Console.WriteLine($"{name}: {digest:x16}");
    }

    static ulong Limb() => random.Next(9) switch
    {
        0 => 0,
        1 => ulong.MaxValue,
        2 => 1UL << random.Next(64),
        3 => ulong.MaxValue << random.Next(64),
        4 => ulong.MaxValue >> random.Next(64),
        _ => (ulong)random.NextInt64() << 1 ^ (uint)random.Next(),
    };

    static BigInteger Big(int mostLimbs)
    {
        var bytes = new byte[8 * random.Next(mostLimbs + 1)];
        bool isFull = random.Next(6) == 0;
        for (int at = 0; at < bytes.Length; at += 8) BitConverter.TryWriteBytes(bytes.AsSpan(at), isFull ? ulong.MaxValue : Limb());
        var size = new BigInteger(bytes, isUnsigned: true);
        return random.Next(3) == 0 ? -size : size;
    }

    static decimal Decimal()
    {
        UInt128 size = random.Next(4) switch
        {
            0 => (uint)random.Next(2000),
            1 => (UInt128)BigInteger.Pow(random.Next(2) == 0 ? 10 : 5, random.Next(27)) * (uint)random.Next(1, 80),
            2 => new UInt128((uint)Limb(), Limb()),
            _ => new UInt128((uint)Limb(), Limb()) >> random.Next(96),
        };
        return new((int)size, (int)(size >> 32), (int)(size >> 64), random.Next(3) == 0, (byte)random.Next(random.Next(2) == 0 ? 5 : 29));
    }

    static void Note(string name, Func<object> operation)
    {
        byte[] bytes;
        try
        {
            bytes = operation() switch
            {
                BigInteger integer => integer.ToByteArray(),
                decimal number => [.. decimal.GetBits(number).SelectMany(BitConverter.GetBytes)],
                var other => System.Text.Encoding.UTF8.GetBytes(other.ToString()),
            };
        }
        catch (ArithmeticException error)
        {
            bytes = [(byte)error.GetType().Name.Length];
        }
        ulong digest = digests.GetValueOrDefault(name);
        foreach (byte next in bytes) digest = (digest ^ next) * 0x100000001B3 + 1;
        digests[name] = digest;
    }

    static void Integers(BigInteger a, BigInteger b)
    {
        int shift = random.Next(200);
        BigInteger small = Big(2);
        Note("big add", () => a + b);
        Note("big subtract", () => a - b);
        Note("big multiply", () => a * b);
        Note("big divide", () => a / b);
        Note("big remainder", () => a % b);
        Note("big divide just short", () => ((b << (int)a.GetBitLength()) - b.Sign) / b);
        Note("big divide product", () => BigInteger.DivRem(a * b + small, b).Remainder);
        Note("big divisor", () => BigInteger.GreatestCommonDivisor(a, b));
        Note("big shared divisor", () => BigInteger.GreatestCommonDivisor(a * small, b * small));
        Note("big modular power", () => BigInteger.ModPow(a, b.GetBitLength() > 1000 ? shift : BigInteger.Abs(small), b));
        Note("big power", () => BigInteger.Pow(small, shift / 4));
        Note("big and", () => a & b);
        Note("big or", () => a | b);
        Note("big xor", () => a ^ b);
        Note("big left", () => a << shift);
        Note("big right", () => a >> shift);
        Note("big rotate", () => BigInteger.RotateLeft(BigInteger.Abs(a), shift));
        Note("big counts", () => (a.GetBitLength(), BigInteger.PopCount(BigInteger.Abs(a)), BigInteger.TrailingZeroCount(a)));
        Note("big compare", () => (Math.Sign(a.CompareTo(b)), a + b - b == a, (a * b + a).GetHashCode() == (a * (b + 1)).GetHashCode()));
        Note("big double", () => (double)a);
        Note("big decimal", () => (decimal)small);
        Note("big text", () => a.ToString() + b.ToString("X"));
        Note("big parse", () => BigInteger.Parse($"{a}e{shift}", NumberStyles.Float));
        Note("big bytes", () => new BigInteger(a.ToByteArray(isBigEndian: true)) + new BigInteger(b.ToByteArray(), isBigEndian: true));
    }

    static void Decimals(decimal a, decimal b)
    {
        int places = random.Next(29);
        var mode = (MidpointRounding)random.Next(5);
        string digits = $"{a}{(a.Scale == 0 ? "." : "")}{random.Next(10)}{random.Next(2) * random.Next(1000):000}";
        Note("decimal add", () => a + b);
        Note("decimal subtract", () => a - b);
        Note("decimal multiply", () => a * b);
        Note("decimal divide", () => a / b);
        Note("decimal divide product", () => a * b / b);
        Note("decimal remainder", () => Remainder(a, b));
        Note("decimal round", () => Math.Round(a, places, mode));
        Note("decimal compare", () => (a.CompareTo(b), a.GetHashCode() == (a * 1.000m).GetHashCode(), decimal.IsInteger(a)));
        Note("decimal text", () => $"{a} {b:N2} {a:G12}");
        Note("decimal parse", () => decimal.Parse(digits));
        Note("decimal double", () => (decimal)(double)a);
    }

    // For a few operands .NET reports an overflow, though a remainder always fits. The exact one stands in there.
    static decimal Remainder(decimal a, decimal b)
    {
        try
        {
            return a % b;
        }
        catch (OverflowException)
        {
            int scale = Math.Max(a.Scale, b.Scale);
            BigInteger Scaled(decimal number) => BigInteger.Parse(number.ToString($"F{scale}").Replace(".", ""));
            return decimal.Parse($"{Scaled(a) % Scaled(b)}e-{scale}", NumberStyles.Float);
        }
    }

    static void Wide(UInt128 a, UInt128 b)
    {
        Note("wide divide", () => UInt128.DivRem(a, b));
        Note("wide divide just short", () => (a / b * b - 1) / b);
        Note("wide signed divide", () => Int128.DivRem((Int128)a, -(Int128)b));
        Note("wide multiply", () => checked(a * b));
        Note("wide parse", () => (UInt128.TryParse($"{a}{b % 10}", out UInt128 x), x, Int128.TryParse($"-{a}", out Int128 y), y));
    }
}
