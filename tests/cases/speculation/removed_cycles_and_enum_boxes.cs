// Objects that point to one another are removed together and rebuilt together; a boxed enum is read as its integer.
using System.Runtime.CompilerServices;

class Link { public Link Next; public int Value; }

enum Suit { Clubs, Hearts }

static class Program
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Ring(int turn)
    {
        Link first = new() { Value = turn }, second = new() { Value = 2 * turn, Next = first };
        first.Next = second;
        if (turn % 9000 == 8999) Console.WriteLine($"{Closes(first)} {first.Next.Value}");
        return first.Value + second.Value;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static bool Closes(Link link) => link.Next != link && link.Next.Next == link;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int AsInteger(object boxed) => (int)boxed;

    static void Main()
    {
        object[] boxes = [5, Suit.Hearts];
        long sum = 0;
        for (int turn = 0; turn < 20_000; turn++) sum += Ring(turn) + AsInteger(boxes[turn & 1]);
        Console.WriteLine(sum);
        try { AsInteger(5L); }
        catch (InvalidCastException e) { Console.WriteLine(e.Message); }
    }
}
