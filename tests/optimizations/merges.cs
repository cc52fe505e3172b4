// Probes for what is known after paths have met, and for short copies.
using System.Runtime.CompilerServices;
using System.Text;
using static System.Runtime.CompilerServices.MethodImplOptions;

class Stack
{
    public int Count;

    [MethodImpl(NoInlining)] public void Drain() => Count = 0;
}

static class Probe
{
    static bool Prefers(bool isRising, int a, int b) => isRising ? a < b : a > b;

    [MethodImpl(NoInlining)]
    public static void MergedComparisons(Stack stack, int a, int b)
    {
        if (Prefers(a % 2 == 0, a, b)) stack.Drain();
    }

    [MethodImpl(NoInlining)] public static void ShortCopy(StringBuilder text) => text.Append("seven!!");
    [MethodImpl(NoInlining)] public static void LongCopy(StringBuilder text) => text.Append("more than sixteen characters");
}

static class Program
{
    static void Main()
    {
        var (stack, text) = (new Stack(), new StringBuilder(64));
        long sum = 0;
        for (int i = 0; i < 600; i++)
        {
            stack.Count = 3;
            Probe.MergedComparisons(stack, i % 7, 3);
            Probe.ShortCopy(text.Clear());
            Probe.LongCopy(text);
            sum += stack.Count + text[i % 35];
        }
        Console.WriteLine(sum);
    }
}
