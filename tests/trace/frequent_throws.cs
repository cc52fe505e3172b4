// Each kind of check fails on every third call.
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

static class Check
{
    [MethodImpl(NoInlining)] public static int Null(string text) => text.Length;
    [MethodImpl(NoInlining)] public static int Bounds(int[] items, int index) => items[index];
    [MethodImpl(NoInlining)] public static int Divisor(int divisor) => 60 / divisor;
    [MethodImpl(NoInlining)] public static int Overflow(int x) => checked(x + int.MaxValue);
    [MethodImpl(NoInlining)] public static int Cast(object value) => ((string)value).Length;
    [MethodImpl(NoInlining)] public static int Unbox(object value) => (int)value;
    [MethodImpl(NoInlining)] public static void Store(object[] items, object value) => items[0] = value;

    [MethodImpl(NoInlining)]
    public static int InLoop(int[] items, int index)
    {
        int sum = 0;
        for (int turn = 0; turn < 8; turn++) sum += items[index];
        return sum;
    }
}

static class Program
{
    static void Main()
    {
        int[] items = [1, 2];
        var texts = new string[1];
        Action<bool>[] checks =
        [
            fails => Check.Null(fails ? null : "text"),
            fails => Check.Bounds(items, fails ? 2 : 1),
            fails => Check.Divisor(fails ? 0 : 1),
            fails => Check.Overflow(fails ? 1 : 0),
            fails => Check.Cast(fails ? items : "text"),
            fails => Check.Unbox(fails ? "text" : 1),
            fails => Check.Store(texts, fails ? items : "text"),
            fails => Check.InLoop(items, fails ? 2 : 1),
        ];
        foreach (var check in checks)
        {
            var (thrown, name) = (0, "");
            for (int i = 0; i < 3000; i++)
            {
                try { check(i % 3 == 0); }
                catch (Exception error) { (thrown, name) = (thrown + 1, error.GetType().Name); }
            }
            Console.WriteLine($"{thrown} {name}");
        }
    }
}
