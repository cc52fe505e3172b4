// Compiled code makes these objects later than the program does. A heap of 2 MB must still run out only at a `new`.
using System.Runtime.CompilerServices;

class Link
{
    public Link Next;
    public long A, B, C, D;
}

static class Program
{
    static Link kept;
    static long open, work, misplaced;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Keep(Link link) => (link.Next, kept) = (kept, link);

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Work() => work++;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Close() => open--;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void KeepAfterFinally(int turn)
    {
        var link = new Link();
        if (turn % 4 != 0) return;
        open++;
        try
        {
            if (turn % 8 == 0) Work();
            else work += 3;
        }
        finally { Close(); }
        Keep(link);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static bool MakeInTry(int turn)
    {
        Link link;
        try { link = new Link(); }
        catch (OutOfMemoryException) { return false; }
        if (turn % 4 == 0) Keep(link);
        return true;
    }

    // Each type argument gets code of its own.
    [MethodImpl(MethodImplOptions.NoInlining)]
    static void KeepInTry<T>(int turn) where T : struct
    {
        var link = new Link { A = turn };
        try { if (turn % 4 == 0) Keep(link); }
        catch (OutOfMemoryException) { misplaced += 1 + link.A; }
    }

    static void Main()
    {
        // This comes first, since there is no earlier exception to throw again if the room for one is used up.
        try { for (int turn = 0; ; turn++) KeepAfterFinally(turn); }
        catch (OutOfMemoryException) { kept = null; }
        Console.WriteLine($"{open} left open");

        for (int turn = 0; MakeInTry(turn); turn++) { }
        kept = null;
        Console.WriteLine("caught around the allocation");

        try { for (int turn = 0; misplaced == 0; turn++) KeepInTry<int>(turn); }
        catch (OutOfMemoryException)
        {
            kept = null;
            Console.WriteLine("caught by the caller");
        }

        // The second method is compiled while there is room, and next runs when even the reserve is gone.
        for (int turn = 0; turn < 20_000; turn++) KeepInTry<long>(turn);
        for (int turn = 0, failures = 0; failures < 12; turn++)
        {
            try
            {
                if (failures < 6) Keep(new Link());
                else KeepInTry<long>(turn);
            }
            catch (OutOfMemoryException) { failures++; }
        }
        kept = null;
        Console.WriteLine($"{misplaced} caught in the wrong place");
    }
}
