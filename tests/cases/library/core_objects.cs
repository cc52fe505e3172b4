// Tuples, delegates, nullables, Lazy, Version, weak references, and the messages of the common exceptions.
using System.Collections;
using System.Runtime.CompilerServices;

Exception[] exceptions =
[
    new Exception(), new SystemException(), new ArgumentException(), new ArgumentException("bad", "p"), new ArgumentNullException("p"),
    new ArgumentOutOfRangeException("p", 3, "far"), new ArithmeticException(), new DivideByZeroException(), new OverflowException(),
    new FormatException(), new IndexOutOfRangeException(), new InvalidCastException(), new InvalidOperationException(),
    new KeyNotFoundException(), new NotImplementedException(), new NotSupportedException(), new NullReferenceException(),
    new ObjectDisposedException(
        "thing"), new OutOfMemoryException(), new TimeoutException(), new IOException(), new FileNotFoundException(),
    new TypeInitializationException("T", null), new TypeLoadException(), new MissingMethodException("C", "M"), new MissingFieldException(),
    new BadImageFormatException(), new SwitchExpressionException(7), new InvalidOperationException("outer", new FormatException("inner")),
];
foreach (Exception e in exceptions) Console.WriteLine($"{e.HResult:X} {e}");
foreach (Action check in new Action[]
{
    () => ArgumentOutOfRangeException.ThrowIfZero(0, "n"), () => ArgumentOutOfRangeException.ThrowIfNegativeOrZero(-1.5, "n"),
    () => ArgumentOutOfRangeException.ThrowIfEqual("a", "a", "n"), () => ArgumentOutOfRangeException.ThrowIfNotEqual(1, 2, "n"),
    () =>
        ArgumentOutOfRangeException.ThrowIfLessThanOrEqual(1, 2, "n"), () =>
            ArgumentOutOfRangeException.ThrowIfGreaterThanOrEqual(2, 2, "n"),
    () => ArgumentException.ThrowIfNullOrWhiteSpace(" ", "s"), () => ObjectDisposedException.ThrowIf(true, "text"),
})
{
    Show(() => Run(check));
}

string log = "";
Action a = () => log += "a", b = () => log += "b";
Action all = a + b + a + b;
Show(() => Run(all) + Run(all - (a + b)) + Run(all - a) + Run(all - (b + b)) + log);
Show(() => (all == a + b + (a + b), all.GetInvocationList().Length));
Show(() => (a - a is null, all.HasSingleTarget, Delegate.RemoveAll(all, a).Equals(b + b)));
Show(() => Delegate.Combine(a, () => 1));
Show(() => ((1, "a", 2.5, 'c', 5, 6, 7, 8, (string)null), ValueTuple.Create(1)));
Show(() => (Tuple.Create(1, 2, 3, 4, 5, 6, 7, 8), ((ITuple)(1, 2, 3, 4, 5, 6, 7, 8, 9))[8]));
Show(() => ((1, "b").CompareTo((1, "a")), Tuple.Create(1, "a").Equals(Tuple.Create(1, "a"))));
Show(() => ((1, 2).Equals((1L, 2L)), (1, 2).ToTuple().Item2));
Show(() => (1, 2).GetHashCode() == (1, 2).GetHashCode());
Show(() => ((1, 2).GetHashCode() == (2, 1).GetHashCode(), HashCode.Combine(0, 0) == HashCode.Combine(0)));
Show(() => ((IStructuralEquatable)new[] { 1, 2 }).Equals(new[] { 1, 2 }, EqualityComparer<object>.Default));
Show(() => (Nullable.Compare<int>(null, 1), Comparer<int?>.Default.Compare(2, 1)));
Show(() => (EqualityComparer<int?>.Default.Equals(null, 0), ((int?)null).ToString()));
Show(() => ((int?)null).Value);
Show(() => Comparer<object>.Default.Compare(new object(), new object()));
Show(() => (KeyValuePair.Create(1, "a"), KeyValuePair.Create(1, "a").Equals(KeyValuePair.Create(1, "a")), new DictionaryEntry(1, null)));
Show(() => new Exception { Data = { ["key"] = 1 } }.Data["key"]);

int runs = 0;
Lazy<int> once = new(() => ++runs), failing = new(() => throw new FormatException($"run {++runs}")), circular = null;
circular = new(() => circular.Value);
Show(() => (once.ToString(), once.Value, once.Value, once.IsValueCreated, new Lazy<List<int>>().Value.Count));
Show(() => failing.Value);
Show(() => failing.Value);
Show(() => circular.Value);
Show(() => (new Version(1, 2) < new Version(1, 2, 0), Version.Parse("1.2.3.4").ToString(3), new Version("3.10").Build, Version.TryParse("1.x", out _)));
Show(() => new Version("1"));

var kept = new WeakReference<string>(log);
GC.Collect();
Show(() => (kept.TryGetTarget(out string target), target == log, new WeakReference(null).IsAlive));

static string Run(Action action)
{
    action();
    return ".";
}

static void Show(Func<object> compute, [CallerArgumentExpression(nameof(compute))] string code = null)
{
    try
    {
        object result = compute();
        Console.WriteLine($"{code[6..]} = {(result is Array items ? $"[{string.Join("|", items.Cast<object>())}]" : result)}");
    }
    catch (Exception e)
    {
        Console.WriteLine($"{code[6..]} throws {e.GetType().Name}: {e.Message}");
    }
}
