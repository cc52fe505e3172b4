// The null check of a direct call is the first thing that a handler protects, and it fails in compiled code.
using System.Runtime.CompilerServices;

class Bell
{
    public void Ring() { }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Try(Bell bell)
    {
        try { bell.Ring(); }
        catch (NullReferenceException) { return 1; }
        return 0;
    }

    static void Main()
    {
        int caught = 0;
        for (int i = 0; i < 300; i++) caught += Try(i % 3 == 0 ? null : new Bell());
        Console.WriteLine(caught);
    }
}
