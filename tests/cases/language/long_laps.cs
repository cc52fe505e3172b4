// Loops that build much in each lap and drop it. What they carry into the next lap must survive a collection in between.
class Link(int number, Link next)
{
    public readonly int Number = number;
    public readonly Link Next = next;
    public readonly int[] Ballast = new int[1000];
}

static class Program
{
    static Link Build(int count)
    {
        Link head = null;
        for (int number = 0; number < count; number++) head = new Link(number, head);
        return head;
    }

    static int Serve(int lap)
    {
        int sum = 0;
        for (Link link = Build(500 + lap % 3 * 100); link != null; link = link.Next) sum += link.Number;
        return sum;
    }

    static long Nest(int depth)
    {
        var own = new Link(depth, null);
        long sum = 0;
        for (int lap = 0; lap < 2; lap++) sum += depth == 0 ? Serve(lap) : Nest(depth - 1);
        return sum + own.Number;
    }

    static void Main()
    {
        Link carried = null;
        Span<int> onlySpanned = new int[] { 0, 0 };
        ref int onlyReferred = ref new Link(0, null).Ballast[999];
        string onlyForHandler = new('x', 3);
        try
        {
            for (int lap = 0; ; lap++)
            {
                onlySpanned[lap % 2] += Serve(lap);
                onlyReferred += lap;
                carried = new Link(lap + (carried?.Number ?? 0), null);
                if (lap == 40) throw new InvalidOperationException();
            }
        }
        catch (InvalidOperationException)
        {
            Console.WriteLine($"{onlyForHandler} {carried.Number} {onlySpanned[0]} {onlySpanned[1]} {onlyReferred}");
        }
        Console.WriteLine(Nest(2));
    }
}
