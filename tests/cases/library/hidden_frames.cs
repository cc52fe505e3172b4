// What stack traces leave out: marked methods and classes, throw helpers, and the machinery of async methods and iterators.
using System.Diagnostics;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.ExceptionServices;
using System.Threading.Tasks;

static class Program
{
    // .NET leaves out the frames that it inlines.
    const MethodImplOptions Kept = MethodImplOptions.NoInlining | MethodImplOptions.NoOptimization;

    [MethodImpl(Kept)]
    static void Fail() => throw new Exception("failed");

    [StackTraceHidden, MethodImpl(Kept)]
    static void Marked() => Guards.Check();

    [StackTraceHidden]
    static class Guards
    {
        [MethodImpl(Kept)]
        public static void Check() => Fail();
    }

    static async Task<T> Late<T>(List<T> items)
    {
        await Task.Yield();
        Marked();
        return items[0];
    }

    static async ValueTask<int> Configured(int[] items) => await Late(items.ToList()).ConfigureAwait(false);
    static async ValueTask Plain() => await Configured([1]);

    static async IAsyncEnumerable<int> Stream(int count)
    {
        await Plain();
        yield return count;
    }

    static IEnumerable<int> Sequence(string name)
    {
        Marked();
        yield break;
    }

    [MethodImpl(Kept)]
    static async Task Main()
    {
        try { Marked(); }
        catch (Exception e) { Show(e.StackTrace); Console.WriteLine($"{e.TargetSite.Name} {e.Source}"); }
        try { await Plain(); }
        catch (Exception e) { Show(e.StackTrace); }
        try { await foreach (int item in Stream(1)) Console.WriteLine(item); }
        catch (Exception e) { Show(string.Join('\n', e.StackTrace.Split('\n').Take(5))); }
        try { Sequence("none").GetEnumerator().MoveNext(); }
        catch (Exception e) { Show(e.StackTrace); }
        try { Dispatch(); }
        catch (Exception e) { Show(e.StackTrace); }
        try { _ = new Dictionary<string, int>()["absent"]; }
        catch (Exception e) { Show(e.StackTrace); }
        try { ArgumentOutOfRangeException.ThrowIfNegative(-1); }
        catch (Exception e) { Show(string.Join('\n', e.StackTrace.Split('\n').Where(line => !line.Contains(".Throw")))); }
        Show(ExceptionDispatchInfo.SetRemoteStackTrace(new Exception(), "   at Elsewhere()").StackTrace);
        Outer();
    }

    [MethodImpl(Kept)]
    static void Dispatch()
    {
        try { Marked(); }
        catch (Exception e) { ExceptionDispatchInfo.Throw(e); }
    }

    [MethodImpl(Kept)]
    static void Outer() => Inner();

    [MethodImpl(Kept)]
    static void Inner()
    {
        Console.WriteLine(string.Join(" < ", new StackTrace().GetFrames().Take(2).Select(frame => frame.GetMethod().Name)));
        Console.Write(new StackTrace(new StackFrame(1)));
        Console.WriteLine($"{new StackFrame(true).GetFileLineNumber()} {Assembly.GetCallingAssembly().GetName().Name}");
    }

    static void Show(string trace) => Console.WriteLine(string.Concat(trace.Split('\n').Select(line => line.Split(" in /")[0] + "\n")));
}
