// What a build must not do early, bind wrongly or drop: a module initializer, overloads that print alike, lazy construction.
using System.Runtime.CompilerServices;
using System.Threading;

namespace Shop { class Item { public string Name = "apple"; } }

namespace Game { class Item { public long Id = 0x41_4141_4141; } }

static class Show
{
    public static readonly Func<Game.Item, string> GameItem = new(Of);

    public static string Of(Shop.Item item) => "shop " + item.Name;
    public static string Of(Game.Item item) => "game " + item.Id;
}

static class Table
{
    public static readonly int Size = Measure();

    static int Measure() => 7;
}

static class Boot
{
    public static readonly int Twice = Table.Size * 2;

    [ModuleInitializer] internal static void Start() => Console.WriteLine("started with " + Twice);
}

class Direct { public int Number = 1; }

class Nested { public int Number = 2; }

class Generic { public int Number = 3; }

class OnDemand { public int Number = 4; }

static class Program
{
    static OnDemand onDemand;

    static T Make<T>() where T : new() => new T();

    static T Deferred<T>() => Make<Lazy<T>>().Value;

    [MethodImpl(MethodImplOptions.NoInlining)] static int Both() => Table.Size * 100 + Boot.Twice;

    static void Main()
    {
        int sum = 0;
        for (int i = 0; i < 100; i++) sum += Both();
        Console.WriteLine(sum);
        Console.WriteLine($"{Show.GameItem(new Game.Item())}, {Show.Of(new Shop.Item())}");
        Console.WriteLine($"{Make<Lazy<Direct>>().Value.Number} {Make<Lazy<Lazy<Nested>>>().Value.Value.Number} {Deferred<Generic>().Number}");

        (int count, bool isCounted, object gate) = (0, false, null);
        for (int i = 5; i < 7; i++) LazyInitializer.EnsureInitialized(ref count, ref isCounted, ref gate, () => i);
        Console.WriteLine($"{LazyInitializer.EnsureInitialized(ref onDemand).Number} {count} {gate != null}");
    }
}
