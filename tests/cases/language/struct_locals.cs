// Struct variables whose address is taken only to construct them or to reach a field, beside ones whose address is kept.
using System.Runtime.CompilerServices;

for (int turn = 0; turn < 3; turn++)
{
    Console.WriteLine(Swap(new Pair(turn, 10)) + new Pair(100, 200));
    Console.WriteLine(Rebuild(turn));
    Console.WriteLine(Aliased(turn));
    Console.WriteLine(InLoop(turn + 2));
    Console.WriteLine(Unwound(turn));
    Console.WriteLine(Filtered(turn));
    Console.WriteLine(Narrow(turn + 254));
    Console.WriteLine(Nested(turn));
    Console.WriteLine(Rotate(turn, 7, 8));
}

static Pair Swap(Pair pair) { pair = new Pair(pair.B, pair.A); return pair; }

static string Rebuild(int n)
{
    var pair = new Pair(n, n + 1);
    var before = pair;
    pair.Bump();
    pair.A += pair.Sum;
    var after = pair;
    pair = default;
    return $"{before} {after} {pair.A} {pair.B}";
}

static int Aliased(int n)
{
    Pair first = new(1, 2), second = new(3, 4);
    ref Pair chosen = ref n % 2 == 0 ? ref first : ref second;
    chosen.A = 50;
    ref int field = ref first.B;
    first = new Pair(first.A, 6);
    field += 100;
    Add(ref second.B);
    return first.Sum * 1000 + second.Sum;
}

[MethodImpl(MethodImplOptions.NoInlining)]
static void Add(ref int value) => value += 9;

static int InLoop(int n)
{
    Pair kept = default;
    do
    {
        Pair fresh = default;
        fresh.A += n;
        kept.B += fresh.A + kept.A;
        kept.Bump();
    }
    while (--n > 0);
    return kept.Sum;
}

static int Unwound(int n)
{
    var pair = new Pair(1, 2);
    try
    {
        pair.A = 5;
        pair = new Pair(pair.A + 1, 10 / n);
        pair.Bump();
    }
    catch (DivideByZeroException) { pair.B += 1000; }
    finally { pair.A *= 2; }
    return pair.Sum;
}

static int Filtered(int n)
{
    var pair = new Pair(n, 2);
    try { pair.B = 10 / n; }
    catch (DivideByZeroException) when ((pair.A = 40) > pair.B) { pair.Bump(); }
    return pair.Sum;
}

static int Narrow(int n)
{
    var small = new Small { Low = (byte)n };
    small.Low++;
    small.Signed -= (sbyte)n;
    return small.Low * 1000 + small.Signed;
}

static string Nested(int n)
{
    var outer = new Outer("x" + n, new Pair(n, 2));
    outer.Inner.Bump();
    var copy = outer;
    copy.Inner = new Pair(copy.Inner.B, outer.Inner.A);
    return $"{outer.Name} {outer.Inner} {copy.Name} {copy.Inner}";
}

static int Rotate(int a, int b, int c)
{
    for (int turn = 0; turn < 4; turn++) (a, b, c) = (b, c, a + 1);
    return a * 10000 + b * 100 + c;
}

struct Pair(int a, int b)
{
    public int A = a, B = b;
    public readonly int Sum => A + B;
    public void Bump() { A++; B += A; }
    public static Pair operator +(Pair x, Pair y) => new(x.A + y.A, x.B + y.B);
    public override readonly string ToString() => $"({A}, {B})";
}

struct Small { public byte Low; public sbyte Signed; }

struct Outer(string name, Pair inner) { public string Name = name; public Pair Inner = inner; }
