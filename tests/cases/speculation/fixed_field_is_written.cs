// Each loop reads a field that only a constructor has written, around a call that could write anything. Late in the
// loop the field is written after all, each time in another way. Every way has an instantiation, and so a field, of its own.

using System.Reflection;
using System.Runtime.CompilerServices;
using System.Threading;
using static System.Runtime.CompilerServices.MethodImplOptions;

class Gauge<T>
{
    public int Level;
    public readonly int Scale = 1000;

    public Gauge(int level) => Level = level;
    public Gauge(Gauge<T> other) => other.Level = 7;

    // The callee reads the field between the constructor's two stores, and so does the constructor's own loop.
    public Gauge(Func<Gauge<T>, int> read, int turns, out long sum)
    {
        sum = 0;
        for (int turn = 0; turn < turns; turn++)
        {
            Level = turn;
            sum += read(this) + Level;
            Level = 2 * turn;
            sum += read(this) + Level;
        }
    }

    // The filter stores while the reader waits, and the reader then goes on.
    public Gauge(Action<Gauge<T>> read)
    {
        Level = 1;
        try { read(this); }
        catch (InvalidOperationException) when ((Level = 8) > 0) { }
    }

    // Another thread reads the object while it is under construction.
    public Gauge(Action<Gauge<T>> read, SemaphoreSlim asked, SemaphoreSlim stored)
    {
        Level = 1;
        var reader = new Thread(() => read(this));
        reader.Start();
        asked.Wait();
        Level = 9;
        stored.Release();
        reader.Join();
    }

    public void Set(int level) => Level = level;
    public void SetIfPositive(int level) { if (level > 0) Level = level; }
}

struct ByMethod; struct ByAccessor; struct ByByref; struct ByReflection; struct ByReadOnlyReflection;
struct ByConstructorAgain; struct ByOtherConstructor; struct ByClone; struct ByOwnStores; struct ByFilter; struct ByThread;

static class Program
{
    const int Turns = 3000, Late = 2500;

    [MethodImpl(NoInlining)] static void Step<T>(Gauge<T> gauge, int turn, Action<Gauge<T>> write) { if (turn == Late) write(gauge); }

    // A `catch` keeps the compiler from knowing what the call writes.
    [MethodImpl(NoInlining)]
    static void Opaque<T>(Gauge<T> gauge, int turn, Action<Gauge<T>> write)
    {
        try { Step(gauge, turn, write); }
        catch (TimeoutException) { }
    }

    [MethodImpl(NoInlining)]
    static void Watch<T>(Gauge<T> gauge, Action<Gauge<T>> write)
    {
        long sum = 0;
        for (int turn = 0; turn < Turns; turn++)
        {
            sum += gauge.Level;
            Opaque(gauge, turn, write);
            sum += gauge.Scale * gauge.Level;
        }
        Console.WriteLine($"{typeof(T).Name} {sum}");
    }

    static void Run<T>(Action<Gauge<T>> write) => Watch(new Gauge<T>(1), write);

    static void ThrowAndRecover()
    {
        try
        {
            try { throw new InvalidOperationException(); }
            finally { throw new FormatException(); }
        }
        catch (FormatException) { }
    }

    static void Main()
    {
        Run<ByMethod>(it => it.SetIfPositive(2));
        Run<ByAccessor>(it => it.Set(3));
        Run<ByByref>(it => Interlocked.Add(ref it.Level, 3));
        Run<ByReflection>(it => it.GetType().GetField("Level").SetValue(it, 5));
        Run<ByReadOnlyReflection>(it => it.GetType().GetField("Scale").SetValue(it, 10));
        Run<ByConstructorAgain>(it => it.GetType().GetConstructor([typeof(int)]).Invoke(it, [6]));
        Run<ByOtherConstructor>(it => new Gauge<ByOtherConstructor>(it));

        MethodInfo clone = typeof(object).GetMethod("MemberwiseClone", BindingFlags.Instance | BindingFlags.NonPublic);
        Run<ByClone>(it => Watch((Gauge<ByClone>)clone.Invoke(it, null), _ => { }));

        _ = new Gauge<ByOwnStores>([MethodImpl(NoInlining)] (it) => it.Level, Turns, out long sum);
        Console.WriteLine($"ByOwnStores {sum}");

        _ = new Gauge<ByFilter>(it => Watch(it, _ => ThrowAndRecover()));

        SemaphoreSlim asked = new(0), stored = new(0);
        _ = new Gauge<ByThread>(it => Watch(it, _ => { asked.Release(); stored.Wait(); }), asked, stored);
    }
}
