// Each method gives the compiler one thing to explain. The tests name lines of this file.
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

interface INote { int Pitch(); }
class Note<T> : INote { public int Pitch() => 1; }
class Box { public int Value; }

static class Probe
{
    static Box last;

    [MethodImpl(NoInlining)] static int Open(Box box) => box.Value;
    [MethodImpl(NoInlining)] public static int Crowded(INote note) => note.Pitch();
    [MethodImpl(NoInlining)] public static int Local(int n) => new Box { Value = n }.Value;
    [MethodImpl(NoInlining)] public static Box Returned(int n) => new Box { Value = n };
    [MethodImpl(NoInlining)] public static int Passed(int n) => Open(new Box { Value = n });
    [MethodImpl(NoInlining)] public static int Sized(int n) => (new int[n + 1])[n];
    [MethodImpl(NoInlining)] public static int Apply(Func<int, int> function) => function(1);
    [MethodImpl(NoInlining)] public static int CallsLarge(int n) => Large(n);

    [MethodImpl(NoInlining)]
    public static void Stored(int n)
    {
        var box = new Box { Value = n };
        last = box;
    }

    static int Large(int n)
    {
        n = n * 3 ^ n >> 1 ^ n * 5 ^ n >> 2 ^ n * 7 ^ n >> 3 ^ n * 11 ^ n >> 4 ^ n * 13 ^ n >> 5 ^ n * 17 ^ n >> 6;
        n = n * 3 ^ n >> 1 ^ n * 5 ^ n >> 2 ^ n * 7 ^ n >> 3 ^ n * 11 ^ n >> 4 ^ n * 13 ^ n >> 5 ^ n * 17 ^ n >> 6;
        n = n * 3 ^ n >> 1 ^ n * 5 ^ n >> 2 ^ n * 7 ^ n >> 3 ^ n * 11 ^ n >> 4 ^ n * 13 ^ n >> 5 ^ n * 17 ^ n >> 6;
        n = n * 3 ^ n >> 1 ^ n * 5 ^ n >> 2 ^ n * 7 ^ n >> 3 ^ n * 11 ^ n >> 4 ^ n * 13 ^ n >> 5 ^ n * 17 ^ n >> 6;
        n = n * 3 ^ n >> 1 ^ n * 5 ^ n >> 2 ^ n * 7 ^ n >> 3 ^ n * 11 ^ n >> 4 ^ n * 13 ^ n >> 5 ^ n * 17 ^ n >> 6;
        n = n * 3 ^ n >> 1 ^ n * 5 ^ n >> 2 ^ n * 7 ^ n >> 3 ^ n * 11 ^ n >> 4 ^ n * 13 ^ n >> 5 ^ n * 17 ^ n >> 6;
        return n * 3 ^ n >> 1 ^ n * 5 ^ n >> 2 ^ n * 7 ^ n >> 3 ^ n * 11 ^ n >> 4 ^ n * 13 ^ n >> 5 ^ n * 17 ^ n >> 6;
    }
}

static class Program
{
    static void Main()
    {
        INote[] notes = [new Note<int>(), new Note<long>(), new Note<byte>(), new Note<char>(), new Note<bool>()];
        for (int i = 0; i < 100; i++)
        {
            Probe.Crowded(notes[i % 5]);
            Probe.Local(i);
            Probe.Returned(i);
            Probe.Passed(i);
            Probe.Sized(i);
            Probe.Stored(i);
            Probe.CallsLarge(i);
            Probe.Apply(x => x + 1);
        }
        Probe.Apply(x => x - 1);
    }
}
