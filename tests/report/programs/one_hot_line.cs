// Nearly all of the time goes to one line of a method that is inlined.
static class Program
{
    static long Mix(long x, long divisor)
    {
        if (divisor == 0)
            return 0;
        return (x % divisor * 977 + x) % (divisor + 2) * x % (divisor + 4) * x % (divisor + 6) * x % (divisor + 8) * x % (divisor + 10) + 1;
    }

    static void Main(string[] args)
    {
        long sum = 0, turns = long.Parse(args[0]);
        for (long i = 1; i <= turns; i++) sum += Mix(i, turns);
        Console.WriteLine(sum);
    }
}
