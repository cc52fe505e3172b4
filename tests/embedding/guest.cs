// What the embedding tests call.
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

static class Program
{
    static int Main(string[] args)
    {
        Console.WriteLine("started");
        if (args[0] == "read") Console.ReadLine();
        if (args[0] == "open") File.ReadAllText(args[1]);
        return args[0] == "host" ? Host.Add(40, 2) : args.Length;
    }
}

enum Colour : short { Red = -1, Green }

static class Values
{
    static string Show(sbyte a, byte b, short c, ushort d, int e, uint f, long g, ulong h, nint i, nuint j, float k, double l) =>
        string.Join(" ", a, b, c, d, e, f, g, h, i, j, k, l);
    static sbyte Negate(sbyte value) => (sbyte)-value;
    static bool Not(bool value) => !value;
    static char Next(char value) => (char)(value + 1);
    static Colour Other(Colour colour) => colour == Colour.Red ? Colour.Green : Colour.Red;
    static string Echo(string text) => text;
    static string HalfPair() => "a\ud800";
    static double? Half(int? value) => value / 2.0;
    static int?[] Gaps(int?[] values) => [.. values.Reverse()];
    static byte[] Reverse(byte[] bytes) => [.. bytes.Reverse()];
    static bool[] Flip(bool[] flags) => [.. flags.Select(flag => !flag)];
    static string[][] Split(string[] lines) => [.. lines.Select(line => line?.Split(' '))];
    static void Double(int[] numbers) => numbers[0] *= 2;
    static string Describe(object value) => $"{value.GetType().Name} {value}";
    static List<int> Numbers() => [1, 2];
    static Func<int, int> Adder(int amount) => value => value + amount;
    static async System.Threading.Tasks.Task<int> Later() { await System.Threading.Tasks.Task.Delay(1); return 7; }

    static string Pick(int value) => "int";
    static string Pick(long value) => "long";
    static string Pick(short value) => "short";
    static string Pick(Colour value) => "Colour";
    static string Pick(Square value) => "Square";
    static string Pick(Circle value) => "Circle";

    static T Generic<T>(T value) => value;
    static void ByRef(ref int value) => value++;
    static int ByValue(Point point) => point.X;
    static int OfSpan(Span<int> span) => span.Length;
}

interface INamed { string Name { get; } }
interface IShape : INamed { double Area(); }

abstract class Shape : IShape
{
    public virtual string Name => "shape";
    public abstract double Area();
    public string Hidden() => "base";
    static double Total(Shape[] shapes) => shapes.Sum(shape => shape.Area());
}

class Square(double side) : Shape
{
    public Square(Square other) : this(other.Side) { }
    public Square(Circle other) : this(0) { }
    public double Side { get; set; } = side;
    public override string Name => "square";
    public override double Area() => Side * Side;
    public new string Hidden() => "derived";
}

class Circle : Shape { public override double Area() => 3; }
class Box<T> { static int Size() => 1; }
ref struct OnStack(int value) { int Value() => value; }

struct Point(int x)
{
    public int X = x;
    public int Move(int by) => X += by;
}

class Custom(string message, Exception inner) : Exception(message, inner);
class Broken : Exception { public override string Message => throw new InvalidOperationException(); }
class Endless : Exception { public override string Message { get { while (true) { } } } }

static class Trouble
{
    static int cleanups;
    static readonly List<long[]> kept = [];

    static int Cleanups() => cleanups;
    static void Throw() => throw new Custom("outer", new FormatException("inner"));
    static void ThrowBroken() => throw new Broken();
    static void ThrowEndless() => throw new Endless();
    static int Divide(int a, int b) { try { return a / b; } finally { cleanups++; } }
    static void Spin() { while (true) { try { while (true) { } } catch { } finally { cleanups++; } } }
    static int Recurse(int depth) => depth == 0 ? 0 : Recurse(depth - 1) + 1;
    static void Nest<T>() => Nest<Box<T>>();
    static void Nest() => Nest<int>();
    static void Hoard() { while (true) kept.Add(new long[500]); }
    static void LetGo() => kept.Clear();
    static void Exit(int code) { try { Environment.Exit(code); } finally { cleanups++; } }
    static void FailFast() => Environment.FailFast("stop");
    static string Talk() { Console.Write("out"); Console.Error.Write("error"); return Console.ReadLine(); }
    static int Churn(int count) => Enumerable.Range(0, count).Select(i => new string('x', i % 50)).ToList().Count;
    static long Sum(int count) { long sum = 0; for (int i = 0; i < count; i++) sum += i; return sum; }
}

static class Stopped
{
    static readonly object gate = new();
    static int starts;

    static class Slow
    {
        static Slow() { starts++; Host.Act(); }
        public static int Starts() => starts;
    }

    static int Initialize() => Slow.Starts();
    static void InLock() { lock (gate) Host.Act(); }
    static bool IsLocked() => System.Threading.Monitor.IsEntered(gate);
    static int InTask() => System.Threading.Tasks.Task.Run(async () =>
    {
        Host.Act();
        await System.Threading.Tasks.Task.Delay(1);
        return 7;
    }).Result;
}

class Host
{
    static int cleanups;

    [DllImport("host")] public static extern int Add(int a, int b);
    [MethodImpl(MethodImplOptions.InternalCall)] static extern string Join(string[] parts, int? limit);
    static extern double? Measure(Shape shape);
    static extern Shape Make();
    public static extern void Act();
    static extern int Descend(int depth);
    static extern void Fill(ref int value);
    extern int Level { get; }

    static int Cleanups() => cleanups;
    static int Sum(int count) { int sum = 0; for (int i = 0; i < count; i++) sum = Add(sum, i); return sum; }
    static string Mixed() => $"{Join(["a", "b"], 1)} {Join([], null)} {Measure(new Square(3))} {Measure(null) is null}";
    static int ByDelegate() => new Func<int, int, int>(Add)(1, 2) + new Host().Level;
    static double MadeArea() => Make().Area();
    static int Ascend(int depth) { var held = new int[] { depth }; return depth == 0 ? 0 : Descend(depth - 1) + held[0]; }
    static void Run() { try { Act(); } finally { cleanups++; } }
    static void Say() { Console.Write("before"); Act(); }
    static string Try() { try { Act(); return "fine"; } catch (Exception e) { return $"{e.GetType().Name}: {e.Message}"; } }
    static void Repeat(int count) { for (int i = 0; i < count; i++) Try(); }
}
