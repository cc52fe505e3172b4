// What a stack trace says of each kind of frame, and how throwing again changes it.
using System.Diagnostics;
using System.Runtime.CompilerServices;
using System.Runtime.ExceptionServices;
using System.Threading.Tasks;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Shop;

// .NET leaves out the frames that it inlines, and blurs the lines of code that it optimizes.
static class Keep
{
    public const MethodImplOptions Frame = NoInlining | NoOptimization;
}

class Shelf<T>
{
    public class Slot
    {
        [MethodImpl(Keep.Frame)]
        public static void Put<TKey>(T item, TKey key, ref int count, int[,] grid, List<T> rest) => throw new Exception("full");
    }

    public T this[int index] { [MethodImpl(Keep.Frame)] get => throw new Exception("empty"); }
}

interface IPriced
{
    int Price();
}

struct Apple : IPriced
{
    [MethodImpl(Keep.Frame)]
    int IPriced.Price() => throw new Exception("priceless");
}

class Order
{
    [MethodImpl(Keep.Frame)]
    public Order(string name) => _ = name.Length;
}

static class Program
{
    [MethodImpl(Keep.Frame)]
    static void Fail() => throw new InvalidOperationException("failed");

    [MethodImpl(Keep.Frame)]
    static int Descend(int depth)
    {
        if (depth == 0) return 1 / depth;
        return Descend(depth - 1) + 1;
    }

    [MethodImpl(Keep.Frame)]
    static void Rethrow()
    {
        try { Fail(); }
        catch { throw; }
    }

    [MethodImpl(Keep.Frame)]
    static void ThrowAgain()
    {
        try { Fail(); }
        catch (Exception e) { throw e; }
    }

    [MethodImpl(Keep.Frame)]
    static void Wrap()
    {
        try { Fail(); }
        catch (Exception e) { throw new ArgumentException("wrapped", e); }
    }

    [MethodImpl(Keep.Frame)]
    static void Dispatch()
    {
        ExceptionDispatchInfo saved = null;
        try { Fail(); }
        catch (Exception e) { saved = ExceptionDispatchInfo.Capture(e); }
        saved.Throw();
    }

    [MethodImpl(Keep.Frame)]
    static void PassFinally()
    {
        try
        {
            Fail();
        }
        finally
        {
            Console.WriteLine("finally");
        }
    }

    [StackTraceHidden, MethodImpl(Keep.Frame)]
    static void Hidden() => Fail();

    static IEnumerable<int> Items()
    {
        yield return 1;
        throw new Exception("no more");
    }

    static async Task Inner(int delay)
    {
        await Task.Yield();
        throw new Exception("late");
    }

    static async Task Outer() => await Inner(1);

    [MethodImpl(Keep.Frame)]
    static void Show(string title, Action action)
    {
        Console.WriteLine($"-- {title}");
        try { action(); }
        catch (Exception e) { Console.WriteLine(WithoutFolders(e.ToString())); }
    }

    static string WithoutFolders(string trace) => string.Join("\n", trace.Split('\n').Select(line =>
        line.IndexOf(" in /") is >= 0 and var start ? line[..(start + 4)] + line[(line.LastIndexOf('/') + 1)..] : line));

    [MethodImpl(Keep.Frame)]
    static void Origin()
    {
        Console.WriteLine(new Exception().StackTrace is null && new Exception().TargetSite is null);
        try { Rethrow(); }
        catch (Exception e)
        {
            Console.WriteLine($"{e.TargetSite} from {e.Source}");
            Console.WriteLine(string.Join(" < ", new StackTrace(e).GetFrames().Select(frame => frame.GetMethod().Name)));
        }
        StackTrace here = new(true);
        StackFrame top = here.GetFrame(0);
        Console.WriteLine($"{here.FrameCount} {top.GetMethod().Name} {Path.GetFileName(top.GetFileName())}:{top.GetFileLineNumber()}");
        Console.WriteLine($"{new StackFrame(1).GetMethod().Name} {new StackFrame().GetFileName() is null} {here.GetFrame(9) is null}");
        Console.Write(new StackTrace(1));
    }

    [MethodImpl(Keep.Frame)]
    static void Main()
    {
        int count = 0;
        Show("generic", [MethodImpl(Keep.Frame)] () => Shelf<string>.Slot.Put("a", 1.5, ref count, null, null));
        Show("indexer", [MethodImpl(Keep.Frame)] () => _ = new Shelf<object>()[0]);
        Show("explicit", [MethodImpl(Keep.Frame)] () => ((IPriced)new Apple()).Price());
        Show("constructor", [MethodImpl(Keep.Frame)] () => new Order(null));
        Show("recursion", [MethodImpl(Keep.Frame)] () => Descend(2));
        Show("rethrow", Rethrow);
        Show("throw again", ThrowAgain);
        Show("wrap", Wrap);
        Show("dispatch", Dispatch);
        Show("finally", PassFinally);
        Show("hidden", Hidden);
        Show("iterator", [MethodImpl(Keep.Frame)] () => { foreach (int item in Items()) count += item; });
        Show("async", [MethodImpl(Keep.Frame)] () => Outer().GetAwaiter().GetResult());
        Origin();
    }
}
