// Each loop reads a field around a call that has never written it, until late in the loop it does, each in another way.

using System.Runtime.CompilerServices;
using System.Threading;
using static System.Runtime.CompilerServices.MethodImplOptions;

class Gauge
{
    public static Gauge Current;
    public int Level;

    public void Set(int level) => Level = level;
    public void SetOften(int level) { if (level > 0) Level = level; }
}

abstract class Probe { public abstract void Touch(Gauge gauge); }
class Passive : Probe { [MethodImpl(NoInlining)] public override void Touch(Gauge gauge) { } }
class Active : Probe { public override void Touch(Gauge gauge) => gauge.Level++; }
static class Lazy { static Lazy() => Gauge.Current.Level = 6; public static void Wake() { } }

interface IWay { static abstract void Step(Gauge gauge, int turn); }

static class Program
{
    const int Turns = 3000, Late = 2500;

    static Probe probe = new Passive();
    static int zero;

    struct ByNewMethod : IWay { public static void Step(Gauge gauge, int turn) { if (turn == Late) gauge.SetOften(2); } }
    struct ByAccessor : IWay { public static void Step(Gauge gauge, int turn) { if (turn == Late) gauge.Set(3); } }
    struct ByNewClass : IWay { public static void Step(Gauge gauge, int turn) { if (turn == Late) probe = new Active(); probe.Touch(gauge); } }
    struct ByReflection : IWay { public static void Step(Gauge gauge, int turn) { if (turn == Late) Reflect(gauge); } }
    struct ByByref : IWay { public static void Step(Gauge gauge, int turn) { if (turn == Late) Interlocked.Add(ref gauge.Level, 4); } }
    struct ByStaticConstructor : IWay { public static void Step(Gauge gauge, int turn) { if (turn == Late) Lazy.Wake(); } }
    struct ByThread : IWay { public static void Step(Gauge gauge, int turn) { if (turn == Late) OnThread(gauge); } }

    struct ByThrowEvent : IWay
    {
        public static void Step(Gauge gauge, int turn)
        {
            try { zero = 0 / (turn - Late); }
            catch (DivideByZeroException) { }
        }
    }

    static void Reflect(Gauge gauge) => typeof(Gauge).GetField("Level").SetValue(gauge, 4);

    static void OnThread(Gauge gauge)
    {
        var thread = new Thread(() => gauge.Level = 8);
        thread.Start();
        thread.Join();
    }

    [MethodImpl(NoInlining)] static void Step<T>(Gauge gauge, int turn) where T : IWay => T.Step(gauge, turn);

    [MethodImpl(NoInlining)]
    static void Run<T>() where T : IWay
    {
        // With this store, the field is not one that only constructors write.
        Gauge gauge = Gauge.Current = new Gauge { Level = 1 };
        long sum = 0;
        for (int turn = 0; turn < Turns; turn++)
        {
            sum += gauge.Level;
            Step<T>(gauge, turn);
            sum += 1000 * gauge.Level;
        }
        Console.WriteLine($"{typeof(T).Name} {sum}");
    }

    static void Main()
    {
        Run<ByNewMethod>();
        Run<ByAccessor>();
        Run<ByNewClass>();
        Run<ByReflection>();
        Run<ByByref>();
        Run<ByStaticConstructor>();
        AppDomain.CurrentDomain.FirstChanceException += (_, _) => Gauge.Current.Level = 7;
        Run<ByThrowEvent>();
        Run<ByThread>();
    }
}
