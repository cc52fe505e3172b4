// A method that reflection calls often is called another way. Each line must be the same at every call.

using System.Reflection;

enum Level { Low, High }
interface INamed { string Name { get; } }
struct Counter { public int Count; public int Next() => ++Count; }

class Account : INamed
{
    public static int Opened;
    public static bool IsClosed;

    public Account() { if (IsClosed) throw new InvalidOperationException("closed"); Opened++; }

    public virtual string Name => "plain";
    public long Balance { get; set; }

    public static void Reset() => Opened = 0;
    public static int Answer() => 42;
    public static void Open(int count) => Opened = count;
    public static string Mixed(double rate, Level level, int? limit, Counter counter) => $"{rate} {level} {limit} {counter.Count}";
    public static string Five(int a, int b, int c, int d, int e) => $"{a}{b}{c}{d}{e}";
    public static int? Half(int value = 8) => value % 2 == 0 ? value / 2 : null;
    public static T Same<T>(T value) => value;
    public static void Double(ref int value) => value *= 2;
    public void Move(long a, long b) => Balance = a - b;
    public void Move3(long a, long b, long c) => Balance = a - b * c;
    public string Join(string a, object b) => a + b + Name;
    private int Divide(int by) => 100 / by;
}

struct Span2(int from, string to) { public override string ToString() => from + to; }
abstract class Blank { public int Runs; public Blank() => Runs++; }
class Filled : Blank { }

class Order
{
    static readonly int[] totals = [3];
    readonly string text;

    public Order(long id, string name) => text = $"{id} {name}";
    public Order(string name, Level level) => text = $"{name} {level}";
    public Order(params int[] counts) => text = $"{counts.Length} counts";
    Order(ref int next) => text = $"number {next++}";

    public static ref int Total() => ref totals[0];
    public static bool Split(in long whole, out Counter half, ref string note, ref int? rest)
    {
        (half, note, rest) = (new Counter { Count = (int)whole / 2 }, note + "!", rest is null ? 1 : null);
        return whole > 0 ? true : throw new InvalidOperationException();
    }

    public override string ToString() => text;
}

class Savings : Account { public override string Name => "savings"; }

static class Program
{
    static MethodInfo Method(string name) =>
        typeof(Account).GetMethod(name, BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static | BindingFlags.Instance);

    static string Outcome(Func<object> attempt)
    {
        try { return attempt() is { } result ? $"{result.GetType().Name} {result}" : "null"; }
        catch (Exception error) { return $"{error.GetType().Name} {error.InnerException?.GetType().Name}".Trim(); }
    }

    delegate void Writer(ref object value);
    static void Replace(ref object value) => value = 5;

    static void Main()
    {
        Account plain = new(), savings = new Savings();
        MethodInfo mixed = Method("Mixed"), half = Method("Half"), divide = Method("Divide"), join = Method("Join");
        MethodInfo same = Method("Same").MakeGenericMethod(typeof(Level)), next = typeof(Counter).GetMethod("Next");
        PropertyInfo name = typeof(Account).GetProperty("Name"), balance = typeof(Account).GetProperty("Balance");
        ConstructorInfo constructor = typeof(Account).GetConstructor([]);
        ConstructorInfo order = typeof(Order).GetConstructor([typeof(long), typeof(string)]), blank = typeof(Blank).GetConstructor([]);
        ConstructorInfo numbered = typeof(Order).GetConstructors(BindingFlags.NonPublic | BindingFlags.Instance)[0];
        MethodInfo split = typeof(Order).GetMethod("Split");
        Func<int, int> twice = n => 2 * n;
        Func<object>[] attempts =
        [
            () => Method("Reset").Invoke(null, null),
            () => Method("Answer").Invoke(plain, []),
            () => mixed.Invoke(null, [1.5, Level.High, 3, new Counter { Count = 4 }]),
            () => mixed.Invoke(null, [2, 1, null, null]),
            () => mixed.Invoke(null, ["2", 1, null, null]),
            () => mixed.Invoke(null, [2, 1]),
            () => Method("Five").Invoke(null, [1, 2, 3, 4, 5]),
            () => half.Invoke(null, [6]),
            () => half.Invoke(null, [(byte)7]),
            () => half.Invoke(null, [Level.Low]),
            () => half.Invoke(null, [Type.Missing]),
            () => same.Invoke(null, [1]),
            () => { object[] args = [21]; Method("Double").Invoke(null, args); return args[0]; },
            () => { object boxed = new Counter(); next.Invoke(boxed, null); return next.Invoke(boxed, null); },
            () => $"{name.GetValue(plain)} {name.GetValue(savings)} {typeof(INamed).GetProperty("Name").GetValue(savings)}",
            () => name.GetValue(null),
            () => name.GetValue("no account"),
            () => { balance.SetValue(plain, 7); return balance.GetValue(plain); },
            () => Method("Move").Invoke(plain, [5L, 2L]) ?? plain.Balance,
            () => Method("Move3").Invoke(plain, [5L, 2L, 4L]) ?? plain.Balance,
            () => join.Invoke(savings, [null, 1]),
            () => divide.Invoke(plain, [5]),
            () => divide.Invoke(plain, [0]),
            () => divide.Invoke(plain, BindingFlags.DoNotWrapExceptions, null, [0], null),
            () => twice.DynamicInvoke(4),
            () => typeof(object).GetMethod("ToString").Invoke(Level.High, null),
            () => Activator.CreateInstance(typeof(Savings)),
            () => constructor.Invoke(null),
            () => constructor.Invoke([1]),
            () => Method("Open").Invoke(null, [10]) ?? constructor.Invoke(plain, null) ?? Account.Opened,
            () => { Account.IsClosed = true; try { return constructor.Invoke([]); } finally { Account.IsClosed = false; } },
            () => order.Invoke([1L, "tea"]),
            () => order.Invoke([2, null]),
            () => order.Invoke(["tea", 1L]),
            () => { object[] args = [4]; return $"{numbered.Invoke(args)} {args[0]}"; },
            () => typeof(Span2).GetConstructors()[0].Invoke([1, "b"]),
            () => typeof(string).GetConstructor([typeof(char), typeof(int)]).Invoke(['x', 3]),
            () => typeof(int?).GetConstructors()[0].Invoke([3]),
            () => { var filled = new Filled(); blank.Invoke(filled, null); return filled.Runs; },
            () => blank.Invoke(null),
            () => $"{Activator.CreateInstance(typeof(Order), 3, "jam")}, {Activator.CreateInstance(typeof(Order), 4, "ham")}",
            () => Activator.CreateInstance(typeof(Order), "jam", Level.High),
            () => $"{Activator.CreateInstance(typeof(Order), 1, 2)}, {Activator.CreateInstance(typeof(Order), 1, 2)}",
            () => typeof(Order).GetMethod("Total").Invoke(null, null),
            () => { object[] args = [8L, null, "a", null]; return $"{split.Invoke(null, args)} {((Counter)args[1]).Count} {args[2]} {args[3]}"; },
            () => { object[] args = [8L, null, null, 5]; return $"{split.Invoke(null, args)} {args[2]} {args[3] is null}"; },
            () => { object[] args = [0L, null, "a", null]; return $"{Outcome(() => split.Invoke(null, args))} {args[2]}"; },
            () => split.Invoke(null, [8, null, null, null]),
            () => next.Invoke("no counter", null),
            () => ((Writer)Replace).Method.Invoke(null, new string[] { "a" }),
            () => typeof(Assembly).GetMethod("GetExecutingAssembly").Invoke(null, null) == (object)typeof(Order).Assembly,
        ];
        List<string>[] seen = [.. attempts.Select(_ => new List<string>())];
        for (int round = 0; round < 60; round++)
        {
            for (int i = 0; i < attempts.Length; i++) seen[i].Add(Outcome(attempts[i]));
        }
        foreach (List<string> outcomes in seen) Console.WriteLine(string.Join(" | ", outcomes.Distinct()));
    }
}
