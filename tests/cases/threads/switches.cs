// What must hold wherever a thread loses its turn: in recursion, in compiled loops, in handlers and in static constructors.
using System.Runtime.CompilerServices;
using System.Threading;

struct Entry
{
    public byte Tag;
    public string Text;
    public long Count;
}

static class Slot<T>
{
    [ThreadStatic] public static T Value;
}

class Flag
{
    public volatile bool IsSet;
    public volatile int Spins;
}

class Failure(int owner) : Exception
{
    public int Owner => owner;
}

static class Table
{
    public const int Threads = 4;

    public static readonly long Sum;
    public static int Progress;

    // The loop gets hot and is compiled while the class is unfinished. Only this thread may use that code as it is.
    static Table()
    {
        Interlocked.Increment(ref Program.Constructions);
        while (Volatile.Read(ref Program.Arrivals) < Threads) Thread.Yield();
        for (int i = 0; i < 30_000; i++)
        {
            Progress++;
            Sum += Program.ReadProgress();
            if (i % 5000 == 0) Thread.Yield();
        }
    }
}

static class Program
{
    public static int Arrivals, Constructions;
    static volatile bool hasDescended, mustReturn;
    [ThreadStatic] static Entry entry;
    [ThreadStatic] static byte small;

    static void Show<T>(string title, int threads, Func<int, T> work)
    {
        var results = new T[threads];
        var all = Enumerable.Range(0, threads).Select(number => new Thread(() => results[number] = work(number))).ToList();
        all.ForEach(thread => thread.Start());
        all.ForEach(thread => thread.Join());
        Console.WriteLine($"{title}: {string.Join(", ", results)}");
    }

    // It has no loop, and would take centuries.
    static bool Descend(int depth)
    {
        hasDescended = true;
        return mustReturn || (depth > 0 && (Descend(depth - 1) || Descend(depth - 1)));
    }

    static bool Recursion(int number)
    {
        if (number == 0) return Descend(80);
        while (!hasDescended) Thread.Yield();
        Thread.Sleep(10);
        return mustReturn = true;
    }

    static bool Spin(Flag flag, int number)
    {
        if (number == 0)
        {
            while (!flag.IsSet) flag.Spins++;
            return true;
        }
        while (flag.Spins < 50_000) { }
        return flag.IsSet = true;
    }

    static string ThreadStatics(int number)
    {
        ref Entry own = ref entry;
        ref long count = ref Slot<Entry>.Value.Count;
        ref (int Steps, List<int> Seen) pair = ref Slot<(int, List<int>)>.Value;
        string first = $"{own.Count}{own.Text}{count}{pair.Seen}{Slot<string>.Value}{small}";
        pair.Seen = [];
        for (int i = 0; i < 3000; i++)
        {
            own.Count += number;
            count += own.Count;
            pair.Steps++;
            if (i % 300 != 0) continue;
            (own.Tag, own.Text, Slot<string>.Value) = (++small, $"{number}.{i}", Slot<string>.Value + number);
            pair.Seen.Add(i);
            if (i == 1500) GC.Collect();
            Thread.Yield();
        }
        var (steps, seen) = Slot<(int, List<int>)>.Value;
        return $"{first} {entry.Tag} {entry.Text} {entry.Count} {Slot<Entry>.Value.Count} {steps} {seen.Sum()} {Slot<string>.Value}";
    }

    static bool Note(ref int trail, int step, bool answer)
    {
        Thread.Yield();
        trail = trail * 7 + step;
        return answer;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Fail(int number, ref int trail)
    {
        try { throw new Failure(number); }
        catch (Failure failure) when (Note(ref trail, failure.Owner, false)) { }
        finally
        {
            try { throw new FormatException(); }
            catch (FormatException) { Note(ref trail, 4, true); }
        }
    }

    static int Handlers(int number)
    {
        int trail = 0;
        for (int i = 0; i < 40; i++)
        {
            try
            {
                try { Fail(number, ref trail); }
                catch (Failure failure) when (Note(ref trail, 5, failure.Owner == number))
                {
                    Note(ref trail, 6, true);
                    throw;
                }
            }
            catch (Failure failure)
            {
                Note(ref trail, failure.Owner, true);
            }
        }
        return trail;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static int ReadProgress() => Table.Progress;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static long ReadSum() => Table.Sum;

    static string Construction(int number)
    {
        Interlocked.Increment(ref Arrivals);
        // Some come early, and some when the code that reads the class has been compiled.
        for (int i = 0; i < number * 2; i++) Thread.Yield();
        return $"{ReadProgress()} {ReadSum()} {Constructions}";
    }

    static void Main()
    {
        var flag = new Flag();
        Show("recursion", 2, Recursion);
        Show("spin", 2, number => Spin(flag, number));
        Show("thread statics", 3, ThreadStatics);
        Console.WriteLine($"main's own: {entry.Count} {Slot<Entry>.Value.Count} {Slot<string>.Value is null}");
        Show("handlers", 3, Handlers);
        Show("construction", Table.Threads, Construction);
    }
}
