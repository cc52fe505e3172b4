// A path through a loop is rare while a program warms up, and is taken on every turn afterwards.
using System.Diagnostics;

readonly record struct Point(double X, double Y)
{
    public Point Plus(Point other) => new(X + other.X, Y + other.Y);
    public Point Times(double factor) => new(X * factor, Y * factor);
    public double Dot(Point other) => X * other.X + Y * other.Y;
}

static class Program
{
    static readonly Point[] Points = Enumerable.Range(0, 1000).Select(i => new Point(i % 37, i % 91)).ToArray();

    static Point Reflect(Point p, Point normal) => p.Plus(normal.Times(-2 * p.Dot(normal)));
    static Point Clamp(Point p) => new(p.X < 0 ? 0 : p.X > 50 ? 50 : p.X, p.Y < -100 ? -100 : p.Y);

    static double Walk(int mirrored)
    {
        double total = 0;
        for (int i = 0; i < Points.Length; i++)
        {
            Point p = Points[i];
            if (i < mirrored) p = Clamp(Reflect(p, new Point(0.6, 0.8)));
            total += p.X + p.Y;
        }
        return total;
    }

    static long Sum(int times, int mirrored)
    {
        long checksum = 0;
        for (int i = 0; i < times; i++) checksum = checksum * 31 + (long)Walk(mirrored);
        return checksum;
    }

    static long? trial;

    static long Round() => (trial ??= Sum(3000, 1)) + Sum(2000, 1000);

    static int Main(string[] args)
    {
        int rounds = args.Length > 0 ? int.Parse(args[0]) : 1;
        long first = 0;
        for (int i = 0; i < rounds; i++)
        {
            long start = Stopwatch.GetTimestamp();
            long checksum = Round();
            long ticks = Stopwatch.GetTimestamp() - start;
            Console.Error.WriteLine("round " + ticks * 1_000_000 / Stopwatch.Frequency);
            if (i == 0) first = checksum;
            else if (checksum != first) return 1;
        }
        Console.WriteLine(first);
        return 0;
    }
}
