// Empty structs, structs that overlap, and a byref inside a struct that is not split into its fields.
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

struct Empty { }

struct StartsEmpty { public Empty Nothing; public int Number; }

struct Left { public int X; }

struct Right { public int Y; }

[StructLayout(LayoutKind.Explicit)]
struct Either { [FieldOffset(0)] public Left Left; [FieldOffset(0)] public Right Right; }

class Holder { public Either Either; }

[InlineArray(2)]
struct TwoNumbers { int first; }

ref struct Window { public Span<int> View; public TwoNumbers Numbers; }

static class Program
{
    [MethodImpl(NoInlining)]
    static int ClearEmptyField(int number)
    {
        StartsEmpty value = default;
        value.Number = number;
        value.Nothing = default;
        return value.Number;
    }

    [MethodImpl(NoInlining)]
    static int ByTwoRefs(ref Left left, ref Right right)
    {
        left.X = 1;
        right.Y = 2;
        return left.X;
    }

    [MethodImpl(NoInlining)]
    static int ByRefAndObject(ref Left left, Holder holder, Right right)
    {
        left.X = 1;
        holder.Either.Right = right;
        return left.X;
    }

    [MethodImpl(NoInlining)]
    static int ByWholeStores(ref Either a, ref Either b, Left left, Right right)
    {
        a.Left = left;
        b.Right = right;
        return XOf(a.Left);
    }

    static int XOf(Left left) => left.X;

    [MethodImpl(NoInlining)] static Window Over(ref int number) => new() { View = new Span<int>(ref number) };
    [MethodImpl(NoInlining)] static int Read(Window window) => window.View[0];

    static long ReadsLocalInLoop()
    {
        int current = 0;
        Window window = Over(ref current);
        long sum = 0;
        for (int i = 0; i < 20_000; i++)
        {
            current = i;
            sum += Read(window);
        }
        return sum;
    }

    static void Main()
    {
        var holder = new Holder();
        ref Either either = ref holder.Either;
        long[] sums = new long[4];
        for (int i = 0; i < 300; i++)
        {
            sums[0] += ClearEmptyField(7);
            sums[1] += ByTwoRefs(ref either.Left, ref either.Right);
            sums[2] += ByRefAndObject(ref either.Left, holder, new Right { Y = 3 });
            sums[3] += ByWholeStores(ref either, ref either, new Left { X = 1 }, new Right { Y = 4 });
        }
        Console.WriteLine($"{string.Join(" ", sums)} {ReadsLocalInLoop()}");
    }
}
