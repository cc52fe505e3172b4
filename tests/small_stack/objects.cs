// Runs calls, allocation, casts, byrefs and exceptions as many times as its argument says, and exits with that count.
using System.Runtime.CompilerServices;

interface ICallee { void Call(); }

class Callee : ICallee
{
    public void Call() { }
    public virtual void Generic<T>() { }

    public static void Static() { }
    public static void Static(int a) { }
    public static void Static(int a, int b) { }
    public static void Static(int a, int b, int c) { }
    public static void Static(int a, int b, int c, int d) { }
    public static void Static(int a, int b, int c, int d, int e) { }
    public static void Static(int a, int b, int c, int d, int e, int f) { }

    public void Instance() { }
    public void Instance(int a) { }
    public void Instance(int a, int b) { }
    public void Instance(int a, int b, int c) { }
    public void Instance(int a, int b, int c, int d) { }
    public void Instance(int a, int b, int c, int d, int e) { }

    public virtual void Virtual() { }
    public virtual void Virtual(int a) { }
    public virtual void Virtual(int a, int b) { }
    public virtual void Virtual(int a, int b, int c) { }
    public virtual void Virtual(int a, int b, int c, int d) { }
    public virtual void Virtual(int a, int b, int c, int d, int e) { }
}

sealed class Derived : Callee;

enum Colour { Red }

record struct Pair(long Number, object Item);

[InlineArray(4)]
struct Four { int first; }

[InlineArray(20)]
struct Twenty { object first; }

static class Late
{
    public static int Value;

    static Late() => Value = 1;
}

static unsafe class Program
{
    static readonly Callee Receiver = new Derived();

    static int Main(string[] args)
    {
        int turns = int.Parse(args[0]), i = 0;
        for (; i < turns; i++)
        {
            Calls(Receiver, i);
            Delegates(i);
            FunctionPointers(i);
            Allocations(i);
            Casts(Receiver, "text", null, i, Colour.Red);
            Byrefs(i & 1);
            Leaves(i);
            Exceptions(null, 0);
        }
        return i;
    }

    static void Calls(Callee callee, int i)
    {
        Callee.Static();
        Callee.Static(i);
        Callee.Static(i, i);
        Callee.Static(i, i, i);
        Callee.Static(i, i, i, i);
        Callee.Static(i, i, i, i, i);
        Callee.Static(i, i, i, i, i, i);
        callee.Instance();
        callee.Instance(i);
        callee.Instance(i, i);
        callee.Instance(i, i, i);
        callee.Instance(i, i, i, i);
        callee.Instance(i, i, i, i, i);
        callee.Virtual();
        callee.Virtual(i);
        callee.Virtual(i, i);
        callee.Virtual(i, i, i);
        callee.Virtual(i, i, i, i);
        callee.Virtual(i, i, i, i, i);
        ((ICallee)callee).Call();
        callee.Generic<int>();
    }

    static void Delegates(int i)
    {
        new Action(Receiver.Virtual)();
        new Action<int>(Receiver.Virtual)(i);
        new Action<int, int>(Receiver.Virtual)(i, i);
        new Action<int, int, int>(Receiver.Virtual)(i, i, i);
        new Action<int, int, int, int>(Receiver.Virtual)(i, i, i, i);
        new Action<int, int, int, int, int>(Receiver.Virtual)(i, i, i, i, i);
        new Action(Callee.Static)();
    }

    static void FunctionPointers(int i)
    {
        ((delegate*<void>)&Callee.Static)();
        ((delegate*<int, void>)&Callee.Static)(i);
        ((delegate*<int, int, void>)&Callee.Static)(i, i);
        ((delegate*<int, int, int, void>)&Callee.Static)(i, i, i);
        ((delegate*<int, int, int, int, void>)&Callee.Static)(i, i, i, i);
        ((delegate*<int, int, int, int, int, void>)&Callee.Static)(i, i, i, i, i);
        ((delegate*<int, int, int, int, int, int, void>)&Callee.Static)(i, i, i, i, i, i);
    }

    static Pair Allocations(int i)
    {
        object[] items = new Callee[2];
        items[0] = new Derived();
        items[1] = null;
        var wide = new Twenty[2];
        wide[0] = (Twenty)(object)wide[1];
        return new Pair(Late.Value++, new object[] { items, i, new Pair(i, items), new int[i & 7], new Callee() });
    }

    static int Casts(object callee, object text, object nothing, object number, object colour)
    {
        int count = (int)number + (int)colour;
        foreach (object value in new[] { callee, text, nothing })
            count += (value is Derived ? 1 : 0) + (value is Callee ? 1 : 0) + (value is ICallee ? 1 : 0) + (value is object[] ? 1 : 0);
        ((Callee)callee).Call();
        return count + ((string)text).Length;
    }

    static long Byrefs(int index)
    {
        Span<int> span = stackalloc int[2];
        Span<int> copy = span;
        var (four, grid, pairs) = (new Four(), new int[2, 2], new Pair[2]);
        int* pointer = stackalloc int[2];
        pairs[index] = default;
        copy[index] = four[index] + grid[index, index] + pointer[index] + ((Span<int>)four)[index];
        return Unsafe.Add(ref span[0], index) + Unsafe.Add(ref span[0], (nint)index) + pairs[index].Number;
    }

    static double Leaves(int i) =>
        Math.Sqrt(i) + MathF.Sqrt(i) + Math.Floor(i / 2.0) + Math.Sin(i) + Math.Pow(i, 2) + (Receiver.GetType() == typeof(Derived) ? 1 : 0);

    static void Exceptions(string nothing, int zero)
    {
        try
        {
            try { throw new InvalidOperationException(); }
            catch (InvalidOperationException) { throw; }
            finally { Late.Value++; }
        }
        catch (Exception) when (nothing == null) { }

        try { Late.Value = nothing.Length; }
        catch (NullReferenceException) { }
        try { Late.Value /= zero; }
        catch (DivideByZeroException) { }
        try { Late.Value = ((string)(object)Receiver).Length; }
        catch (InvalidCastException) { }
    }
}
