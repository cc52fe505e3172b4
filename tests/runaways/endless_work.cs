// Each kind of work that takes far too long. The host chooses one.
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

public static class Work
{
    public static void Main(string[] args) => Run(args[0]);

    public static string[] Names() => [.. Kinds.Keys];

    static readonly Dictionary<string, Action> Kinds = new()
    {
        ["calls"] = () => Fibonacci(200),
        ["goto"] = () => Tangle(0),
        ["count"] = () => Count(long.MinValue, long.MaxValue),
        ["empty inner loop"] = () => KeepTo(Nest, way: 0),
        ["skipped inner loop"] = () => KeepTo(Nest, way: 1),
        ["first continue"] = () => KeepTo(Continuing, way: 0),
        ["last continue"] = () => KeepTo(Continuing, way: 2),
        ["switch"] = Switching,
        ["exceptions"] = Rethrowing,
        ["filter"] = Filtering,
        ["finally"] = Finishing,
        ["constructor"] = () => Console.WriteLine(Stuck.Value),
        ["reflection"] = () => typeof(Work).GetMethod(nameof(Fibonacci)).Invoke(null, [200]),
        ["allocation"] = Allocating,
        ["sleep"] = () => Thread.Sleep(TimeSpan.FromDays(1)),
        ["delay"] = () => Task.Delay(TimeSpan.FromDays(1)).Wait(),
        ["linq"] = () => Enumerable.Range(0, int.MaxValue).SelectMany(_ => Enumerable.Range(0, int.MaxValue)).LongCount(),
        ["big-integer"] = () => BigInteger.Pow(3, 100_000_000),
        ["search"] = () => Repeat(new string('a', 4_000_000), text => text.Contains(text[..2_000_000] + "b")),
        ["sort"] = () => Repeat(new int[20_000_000], Array.Sort),
        ["copy"] = () => Repeat(new byte[400_000_000], bytes => Array.Copy(bytes, 0, bytes, 1, bytes.Length - 1)),
        ["clear"] = () => Repeat(new byte[400_000_000], bytes => Array.Clear(bytes)),
        ["clone"] = () => Repeat(new byte[200_000_000], bytes => bytes.Clone()),
        ["random"] = () => Repeat(new byte[200_000_000], bytes => System.Security.Cryptography.RandomNumberGenerator.Fill(bytes)),
        ["encode"] = () => Repeat(new char[100_000_000], chars => Encoding.UTF8.GetBytes(chars)),
    };

    public static void Run(string kind) => Kinds[kind]();

    public static long Fibonacci(int n) => n < 2 ? n : Fibonacci(n - 1) + Fibonacci(n - 2);

    static void Repeat<T>(T subject, Action<T> action) { while (true) action(subject); }

    static long Count(long from, long to)
    {
        long sum = 0;
        for (long i = from; i < to; i++) sum += i;
        return sum;
    }

    // A cycle with two ways in has no loop header.
    static void Tangle(int turn)
    {
        if (Environment.TickCount == turn) goto second;
    first:
        turn++;
    second:
        turn ^= 5;
        goto first;
    }

    // Has a loop compiled with all three of its ways round in use, and then takes only one of them.
    static void KeepTo(Func<long, int, long> loop, int way)
    {
        for (int call = 0; call < 600; call++) loop(4, call % 3);
        loop(long.MaxValue, way);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static long Nest(long turns, int way)
    {
        long sum = 0;
        while (turns-- > 0)
        {
            if (way == 1) continue;
            for (int i = 0; i < way * 8; i += 3) sum += i;
        }
        return sum;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static long Continuing(long turns, int way)
    {
        for (long sum = 0; ;)
        {
            if (turns-- == 0) return sum;
            if (way == 0) continue;
            sum /= way;
            if (way == 1) continue;
            sum += turns;
        }
    }

    static void Switching()
    {
        int state = 0;
        switch (state)
        {
            case 0: state++; goto case 2;
            case 1: state--; goto case 0;
            case 2: goto case 1;
        }
    }

    static void Rethrowing()
    {
        while (true)
        {
            try { throw new InvalidOperationException(); }
            catch (InvalidOperationException) { }
        }
    }

    static void Filtering()
    {
        try { throw new InvalidOperationException(); }
        catch (InvalidOperationException) when (Fibonacci(200) > 0) { }
    }

    static void Finishing()
    {
        try { throw new InvalidOperationException(); }
        finally { Fibonacci(200); }
    }

    static void Allocating()
    {
        var recent = new object[1000];
        for (int turn = 0; ; turn++) recent[(turn & 0xffff) % 1000] = new int[10];
    }

    static class Stuck { public static readonly long Value = Fibonacci(200); }
}
