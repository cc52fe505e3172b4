// Binds a delegate that promises not to write its argument to methods that do write it.
using System.Reflection;
using System.Threading;

delegate int Bump(in int x);

static class Program
{
    static readonly int Frozen = 5;

    static int Own(ref int x) => ++x;

    static void Bind(MethodInfo method)
    {
        try { Console.WriteLine(method.CreateDelegate<Bump>()(in Frozen)); }
        catch (ArgumentException) { Console.WriteLine("refused"); }
    }

    static void Main()
    {
        Bind(typeof(Program).GetMethod("Own", BindingFlags.Static | BindingFlags.NonPublic));
        Bind(typeof(Interlocked).GetMethod("Increment", [typeof(int).MakeByRefType()]));
    }
}
