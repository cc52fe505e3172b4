// Variance tests that are cyclic, or that branch at every level, are answered at once and with little stack left.
using System.Runtime.CompilerServices;

interface IWrites<in T> { }
class Cyclic : IWrites<IWrites<Cyclic>> { }

interface IReads<out T> { }
class Left : IReads<Left>, IReads<Right> { }
class Right : IReads<Left>, IReads<Right> { }

static class Program
{
    static bool hasAsked;

    static int Descend(Type deep)
    {
        if (!hasAsked && !RuntimeHelpers.TryEnsureSufficientExecutionStack())
        {
            hasAsked = true;
            Console.WriteLine($"{typeof(IWrites<Cyclic>).IsAssignableFrom(typeof(Cyclic))} {deep.IsAssignableFrom(typeof(Left))}");
        }
        return Descend(deep) + 1;
    }

    static void Main()
    {
        Type deep = typeof(string);
        for (int i = 0; i < 250; i++) deep = typeof(IReads<>).MakeGenericType(deep);
        Descend(deep);
    }
}
