// What a program can do once its heap of 16 MB is full.
using System.Runtime.CompilerServices;

var kept = new Link[1];
int failures = 0;
// This goes on allocating after each failure, so the room that is kept for exceptions runs out too.
while (failures < 8)
{
    try { while (true) kept[0] = new Link(kept[0]); }
    catch (OutOfMemoryException) { failures++; }
}
bool failedAgain = false;
try { Dereference(null); }
catch (Exception exception) { failedAgain = exception is OutOfMemoryException or NullReferenceException; }
kept[0] = null;
Console.WriteLine($"{failures} failures, and one more: {failedAgain}");

// Compiled code makes this object only in the branch, and the handler must still be reached.
try
{
    for (int turn = 0; ; turn++)
    {
        var link = new Link(kept[0]);
        if (turn % 2 == 0) kept[0] = link;
    }
}
catch (OutOfMemoryException) { kept[0] = null; }

try { Console.WriteLine(new byte[100_000_000].Length); }
catch (OutOfMemoryException) { Console.WriteLine("too large"); }

[MethodImpl(MethodImplOptions.NoInlining)]
static int Dereference(string text) => text.Length;

class Link(Link next) { public Link Next = next; }
