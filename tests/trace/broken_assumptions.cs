// Three methods get hot, and then the assumption that each rests on is broken.
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

class Bell { public virtual int Ring() => 1; }
class Gong : Bell { public override int Ring() => 20; }

interface IKey { int Pitch(); }
class White : IKey { public int Pitch() => 300; }
class Black : IKey { public int Pitch() => 4000; }
class Pedal : IKey { public int Pitch() => 50000; }

static class Program
{
    static int Volume = 6;

    [MethodImpl(NoInlining)] static int Sealed(Bell bell) => bell.Ring();
    [MethodImpl(NoInlining)] static int Exhaustive(IKey key) => key.Pitch();
    [MethodImpl(NoInlining)] static int Folded() => Volume;

    static void Play(Bell bell, IKey[] keys)
    {
        long sum = 0;
        for (int i = 0; i < 600; i++) sum += Sealed(bell) + Exhaustive(keys[i % keys.Length]) + Folded();
        Console.WriteLine(sum);
    }

    static void Main()
    {
        Play(new Bell(), [new White(), new Black()]);
        Volume = 11;
        Play(new Gong(), [new Pedal()]);
    }
}
