// A call in a loop has two inlined targets. Loads from one target's closure must not be made on the other's.
static class Program
{
    static long Sum(Func<int, int> weigh, int rounds)
    {
        long sum = 0;
        for (int i = 0; i < rounds; i++) sum += weigh(i & 3);
        return sum;
    }

    static Func<int, int> FromArray(int[] weights) => i => weights[i];
    static Func<int, int> FromNumber(long scale) => i => (int)(i * scale);

    static void Main()
    {
        Func<int, int> array = FromArray([1, 2, 3, 4]), number = FromNumber(4096);
        long total = 0;
        for (int i = 0; i < 300; i++) total += Sum(i % 3 == 0 ? number : array, 50);
        Console.WriteLine(total);
    }
}
