// Prints the bytes that 10,000 calls of each method allocate once it is hot.
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

static class Program
{
    static readonly List<int> Items = [3, 1, 4, 1, 5];

    static int Apply(Func<int, int> function) => function(3);
    [MethodImpl(NoInlining)] static int Capture(int k) => Apply(x => x + k);

    [MethodImpl(NoInlining)]
    static int Sum(IEnumerable<int> items)
    {
        int sum = 0;
        foreach (int item in items) sum += item;
        return sum;
    }

    static long Allocated(Func<int, int> work)
    {
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int i = 0; i < 10_000; i++) work(i);
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    static void Main()
    {
        foreach (var work in new Func<int, int>[] { _ => Sum(Items), Capture })
        {
            Allocated(work);
            Console.WriteLine(Allocated(work));
        }
    }
}
