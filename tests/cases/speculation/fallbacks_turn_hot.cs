// Code that samples its fallbacks keeps every value across a sample, and across being replaced in the middle of a loop.
using System.Runtime.CompilerServices;

interface IStep { int Apply(int n); }
class Add : IStep { public int Apply(int n) => n + 1; }
class Twice : IStep { public int Apply(int n) => n * 2; }
class Flip : IStep { public int Apply(int n) => ~n; }
class Half : IStep { public int Apply(int n) => n >> 1; }
class Picky : IStep { public int Apply(int n) => n % 1000 == 999 ? throw new FormatException() : n; }
struct Counter : IStep { int calls; public int Apply(int n) => n + calls++; }

record Pair(int Left, double Right);

static class Program
{
    static int Through(IStep step, int n) => step.Apply(n);
    static int Through(Func<int, int> step, int n) => step(n);
    static int Stir(int n) => n * 3 ^ n >> 1 ^ n * 5 ^ n >> 2 ^ n * 7 ^ n >> 3 ^ n * 11 ^ n >> 4 ^ n * 13 ^ n >> 5;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static string Run(IStep[] steps, Func<int, int>[] functions, int turns, int stirEvery)
    {
        (long sum, double half, int thrown, float quarters) = (0, 0.5, 0, 0);
        for (int i = 0; i < turns; i++)
        {
            var pair = new Pair(i, half);
            quarters += 0.25f;
            try { sum += Through(steps[i % steps.Length], i); }
            catch (FormatException) { thrown++; }
            sum += Through(functions[i % functions.Length], i);
            if (i % stirEvery == 0) sum += Stir(i);
            half = pair.Right + pair.Left % 3;
        }
        return $"{sum} {half} {thrown} {quarters}";
    }

    static void Main()
    {
        IStep[] steps = [new Add(), new Twice(), new Flip(), new Half(), new Picky(), new Counter()];
        Func<int, int>[] functions = [n => n + 1, n => n - 2, n => n ^ 3, n => n & 4, Stir, steps[5].Apply];
        for (int i = 0; i < 40; i++) Run(steps, functions, 60, 100);
        Console.WriteLine(Run(steps, functions, 3000, 100));
        Console.WriteLine(Run(steps[4..5], functions[4..5], 100_000, 1));
        Console.WriteLine(Run(steps[5..], functions[5..], 3000, 1));
        Console.WriteLine(Run(steps, functions, 3000, 7));
    }
}
