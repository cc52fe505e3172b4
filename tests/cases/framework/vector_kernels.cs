// Vectors in loops: across calls, allocations, exceptions and a broken assumption, in fields and arrays, and with constant controls.
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using System.Runtime.Intrinsics.X86;

class Step { public virtual int By(int turn) => turn; }
class OddStep : Step { public override int By(int turn) => turn | 1; }
class Holder { public Vector256<long> Wide; public Vector4 Floats; public Vector<short> Shorts; public byte After = 7; }

static class Program
{
    static readonly int[] Numbers = [.. Enumerable.Range(0, 64).Select(i => i * 7919 % 201 - 100)];
    static readonly Vector256<int> Weights = Vector256.Create(1, 2, 3, 4, 5, 6, 7, 8);
    static Step step = new();
    static object kept;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static Vector256<int> Turned(Vector256<int> value, float by) => Vector256.Shuffle(value, Vector256.Create(7, 0, 1, 2, 3, 4, 9, 6)) + Vector256.Create((int)by);

    // Every lane of more vectors than there are registers lives through each kind of slow path.
    static string Survive(int turns)
    {
        Vector256<int> a = Weights, b = a * 3, c = a * 5, d = a * 7, e = a * 9, f = a * 11, g = a * 13, h = a * 15;
        Vector256<int> i = ~a, j = ~b, k = ~c, l = ~d, m = ~e, n = ~f, o = ~g, p = ~h;
        Vector128<double> halves = Vector128.Create(0.5, -0.25);
        Vector4 floats = new(1, 2, 3, 4);
        for (int turn = 0; turn < turns; turn++)
        {
            if (turn == turns - 9) step = new OddStep();
            a += Vector256.Create(step.By(turn));
            kept = new byte[turn % 700];
            (b, c, d, e, f, g, h) = (b ^ a, c + b, d - c, e + (d >> 3), f ^ e, g + f, h - g);
            (i, j, k, l, m, n, o, p) = (i + h, j ^ i, k + j, l - k, m + (l >>> turn), n ^ m, o + n, p + o);
            halves = halves * 0.5 + Vector128.Create(turn, 1.0);
            floats = floats * 0.5f + new Vector4(turn, floats.X, 1, floats.Y);
            if (turn % 400 == 1) p = Turned(p, floats.W);
            try { if (turn % 500 == 499) a += Vector256.Create(Numbers, turn); }
            catch (ArgumentException) { b += Weights; }
        }
        return $"{a} {h} {p} {halves} {floats}";
    }

    static void Store(Holder holder, Vector128<int>[] array, int turn)
    {
        holder.Wide = turn % 3 == 0 ? holder.Wide * 3 + Vector256<long>.Indices : Vector256.Max(holder.Wide >> 1, -holder.Wide);
        holder.Floats = Vector4.Lerp(holder.Floats, array[turn % 4].AsSingle().AsVector4() + Vector4.One, 0.5f) + Vector4.UnitY;
        holder.Shorts += Vector.Narrow(new Vector<int>(Numbers, turn % 50), new Vector<int>(turn));
        array[turn % 4] = (array[(turn + 1) % 4] + holder.Wide.GetUpper().AsInt32()).WithElement(turn % 4, turn) & Vector128.Create(0xFFFF);
    }

    static Vector256<byte> Controlled(Vector256<byte> x, Vector256<byte> y)
    {
        Vector256<int> a = x.AsInt32(), b = y.AsInt32();
        a = Avx2.Blend(Avx2.Shuffle(a, 0x1B), Avx2.Permute2x128(a, b, 0x21), 0x5A) + Avx2.Permute4x64(b.AsInt64(), 0x93).AsInt32();
        a ^= Avx2.Blend(Avx2.ShuffleHigh(a.AsInt16(), 0x39), Avx2.ShuffleLow(b.AsInt16(), 0xB1), 0x35).AsInt32();
        a += Avx2.InsertVector128(b, Avx2.ExtractVector128(a, 1), 0) + Avx.Shuffle(a.AsSingle(), b.AsSingle(), 0x4E).AsInt32();
        a -= Avx.Compare(Avx.ConvertToVector256Single(a), Avx.ConvertToVector256Single(b), FloatComparisonMode.OrderedLessThanSignaling).AsInt32();
        x = Avx2.AlignRight(a.AsByte(), y, 5) ^ Avx2.ShiftLeftLogical128BitLane(x, 3) ^ (x >> 3) ^ (y << 2) ^ (y.AsSByte() >> 5).AsByte();
        x += (x.AsInt64() >> 37).AsByte() + Avx2.ShiftRightLogical(x.AsUInt16(), 20).AsByte() + Vector256.Create(x.GetElement(17));
        return x.WithLower(Sse41.Insert(x.GetLower(), (byte)Bmi2.ParallelBitExtract(Sse41.Extract(y.GetUpper().AsUInt32(), 2), 0x0F0F), 9));
    }

    static void Main()
    {
        Console.WriteLine($"{Vector.IsHardwareAccelerated} {Vector256.IsHardwareAccelerated} {Avx2.IsSupported} {Vector<int>.Count} {Unsafe.SizeOf<Vector<byte>>()}");
        Console.WriteLine(Survive(1500));

        (Holder holder, var array) = (new Holder(), new Vector128<int>[4]);
        Vector256<byte> x = Vector256<byte>.Indices, y = Weights.AsByte();
        for (int turn = 0; turn < 200; turn++)
        {
            Store(holder, array, turn);
            (x, y) = (Controlled(x, y), x + y);
        }
        Console.WriteLine($"{holder.Wide} {holder.Floats} {holder.Shorts} {holder.After} {string.Join(" ", array)}");
        Console.WriteLine($"{x} {Vector256.Sum(y)} {X86Base.CpuId(0, 0).Eax > 0}");
        try { Console.WriteLine(x.GetElement(Numbers.Length)); }
        catch (ArgumentOutOfRangeException) { Console.WriteLine("no such lane"); }
    }
}
