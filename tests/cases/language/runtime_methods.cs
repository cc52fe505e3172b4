// Methods that the runtime adds to or supplies: synchronized ones, a delegate's BeginInvoke, and those that make arrays.
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Threading;

Account<string> account = new();
Console.WriteLine($"{account.Describe(1)} {account.Describe(2)} {Monitor.IsEntered(account)}");
try { account.Describe(0); }
catch (Exception e) when (Monitor.IsEntered(account)) { Console.WriteLine($"{e.Message} {Monitor.IsEntered(account)}"); }
Console.WriteLine($"{Account<int>.HoldsType()} {Monitor.IsEntered(typeof(Account<int>))}");

try { new Action(() => { }).BeginInvoke(null, null); }
catch (Exception e) { Console.WriteLine($"{e.GetType().Name}: {e.Message}"); }

int[] primes = [2, 3, 5, 7, 11], copy = new int[primes.Length];
Type tables = typeof(Program).Assembly.GetType("<PrivateImplementationDetails>");
FieldInfo data = tables.GetFields(BindingFlags.NonPublic | BindingFlags.Static)[0];
RuntimeHelpers.InitializeArray(copy, data.FieldHandle);
Console.WriteLine(string.Join(",", copy));
try { RuntimeHelpers.InitializeArray(new int[6], data.FieldHandle); }
catch (ArgumentException) { Console.WriteLine("too little data"); }

foreach ((int rows, int columns) in (ReadOnlySpan<(int, int)>)[(2, 3), (0, 70_000), (70_000, 70_000), (2, -1)])
{
    try { Console.WriteLine(new int[rows, columns].Length); }
    catch (Exception e) { Console.WriteLine(e.GetType().Name); }
}

Console.WriteLine(Account<int>.Current<string>() == typeof(Account<>).GetMethod("Current"));
const BindingFlags Statics = BindingFlags.Public | BindingFlags.Static;
Console.WriteLine(typeof(Account<int>).FindMembers(MemberTypes.Method, Statics, Type.FilterNameIgnoreCase, "holds*").Single());

class Account<T>
{
    public static MethodBase Current<TOther>() => MethodBase.GetCurrentMethod();

    [MethodImpl(MethodImplOptions.Synchronized)]
    public (bool Held, string Text) Describe(int count)
    {
        if (count == 0) throw new InvalidOperationException("none");
        if (count == 1) return (Monitor.IsEntered(this), "one");
        try { return (Describe(1).Held && Monitor.IsEntered(this), "many"); }
        finally { Console.WriteLine($"finally {Monitor.IsEntered(this)}"); }
    }

    [MethodImpl(MethodImplOptions.Synchronized)]
    public static bool HoldsType() => Monitor.IsEntered(typeof(Account<T>));
}
