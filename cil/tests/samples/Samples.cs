// What the translation tests read. Run build.sh after a change.
using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.Linq.Expressions;
using System.Runtime.CompilerServices;

namespace Samples;

public enum Small : byte { A, B, C }

public struct Point(int x, int y)
{
    public int X = x, Y = y;
    [UnscopedRef] public ref int First => ref X;
}

public struct Segment { public Point From, To; }

[InlineArray(4)]
public struct Four { int element; }

public ref struct Window { public Span<int> Items; public void Take(scoped Span<int> items, int count = 3) { } }

[Obsolete("old")]
public class Outer<T>
{
    public class Inner { public T Value; public T Read() => Value; }
    public event Action Changed;
}

public static class Safe
{
    [ModuleInitializer] internal static void Start() { }

    static int SumTo(int n)
    {
        int total = 0;
        for (int i = 0; i < n; i++)
            total += i;
        return total;
    }

    static int PostIncrement(int a) => a++ + a;
    static int Choose(bool c, int a, int b) { int x = c ? a : b; return x * x; }
    static int OverwrittenInOneArm(int a, bool c) => a + (c ? a = 5 : 1);
    static bool AtMost(double a, double b) => a <= b;
    static bool IsPresent(object o) => o != null;
    static long Constants(long a) => 3 * a + uint.MaxValue;
    static float ToFloat(ulong a) => a;
    static string Coalesce(string a, string b) => a?.Trim() ?? b ?? "none";
    static int StructsInRegisters(Segment s, int a) { var p = new Point(a, a); return p.X + p.Y + s.To.X; }
    static string AddressTaken(int a) => a.ToString();
    static Func<string> Bind(object o) => o.ToString;
    static Type TypeOf() => typeof(List<int>);
    static int Grid(int[,] grid) => grid[0, 1] = new int[2, 2] { { 1, 2 }, { 3, 4 } }[1, 1];
    static Expression<Func<string>> Tree() => () => "a".Trim();

    static int Sum(ReadOnlySpan<int> items) => items.Length;
    static int StackData() => Sum(stackalloc int[] { 1, 2, 3 });
    static int StackMixed(int a, bool c) => Sum(stackalloc int[] { a, c ? 2 : a, 3 });
    static int StackFilled() => (stackalloc byte[] { 7, 7, 7, 7 }).Length;
    static int StackOrHeap(int n) { Span<byte> s = n < 9 ? stackalloc byte[n + 1] : new byte[n]; return s.Length; }
    static int StackGeneric<T>(T a, int n) where T : unmanaged => (stackalloc T[] { a, a, a }).Length + (stackalloc T[n]).Length;
    static ReadOnlySpan<byte> Utf8() => "abc"u8;
    static ReadOnlySpan<Small> Enums() => [Small.A, Small.C];
    static void InPlace(ref ReadOnlySpan<byte> target) => target = new byte[] { 1, 2, 3 };
    static int Inline(int i) { Four f = default; f[0] = 1; f[2] = 2; return f[i] + Sum([i, i]); }

    static int TwoWaysOut(int a)
    {
        try
        {
            if (Sum([]) == a) return 1;
        }
        finally
        {
            try { Console.WriteLine(); } catch (FormatException) { }
        }
        return 2;
    }

    static int Filtered(int a, int b)
    {
        try
        {
            try { return a / b; }
            catch (Exception) when (a > 2) { throw; }
        }
        catch (ArithmeticException) { return b; }
    }

    // C# demands no assignment to a struct without fields, so this reads a local that was never written.
    struct Nothing { }
    static Nothing Unassigned() { Nothing n; return n; }

    // Each level doubles the copies of the innermost block.
    static void DeepFinally(Action a)
    {
        try { a(); } finally { try { a(); } finally { try { a(); } finally { try { a(); } finally { try { a(); } finally {
        try { a(); } finally { try { a(); } finally { try { a(); } finally { try { a(); } finally { try { a(); } finally {
        try { a(); } finally { try { a(); } finally { try { a(); } finally { try { a(); } finally { try { a(); } finally {
            a();
        } } } } } } } } } } } } } } }
    }
}

public static unsafe class Pointers
{
    struct Buffer { public fixed short Items[4]; }

    static int Index(int* p, int i) => p[i];
    static ref int Either(int* p, ref int r, bool c) => ref c ? ref r : ref *p;
    static int Pinned(int[] a) { fixed (int* p = a) return *p; }
    static int Fixed(Buffer* b, int i) => b->Items[i];
    static int Raw() { int* p = stackalloc int[] { 1, 2, 3 }; return new Span<int>(p, 2)[1]; }
    static int Indirect(int* p) { delegate*<int*, int, int> f = &Index; return f(p, 1); }
}
