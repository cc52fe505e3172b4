// A struct that is copied as a block is still a value: no write to where it came from shows in it, in either tier.
using System.Runtime.CompilerServices;
using System.Threading.Tasks;

interface IWide
{
    long First { get; set; }
    long Last { get; set; }
    string Name { get; set; }
}

[InlineArray(73)] struct Bytes73 { byte first; }
[InlineArray(20)] struct Longs20 { long first; }
[InlineArray(150)] struct Longs150 { long first; }
[InlineArray(2100)] struct Longs2100 { long first; }
record struct Four(long A, long B, long C, long D);

// Of an odd size, and with no references.
struct Odd : IWide
{
    Bytes73 bytes;
    public long First { get => bytes[0]; set => bytes[0] = (byte)value; }
    public long Last { get => bytes[72]; set => bytes[72] = (byte)value; }
    public string Name { get => "odd"; set { } }
}

record struct Fields(long First, Four A, Four B, Four C, Four D, long Last, string Name) : IWide;

struct Medium : IWide
{
    public long First { get; set; }
    public Longs20 Middle;
    public long Last { get; set; }
    public string Name { get; set; }
}

struct Long : IWide
{
    public long First { get; set; }
    public Longs150 Middle;
    public long Last { get; set; }
    public string Name { get; set; }
}

struct Pair<T>(T left, T right)
{
    public T Left = left, Right = right;
}

struct Linked
{
    public Longs20 Padding;
    public long Before, Now;

    public Linked(Linked previous)
    {
        Now = previous.Now + 1;
        Before = previous.Now;
    }
}

ref struct Cursor
{
    public Span<int> Rest;
    public Longs20 Sums;
}

// It stays in the frame, while a value of its field's type is on the heap.
ref struct Vast
{
    public Longs2100 Longs;
}

interface IStep<T> { T Step(T value); }
struct Stepper<T> : IStep<T> where T : struct, IWide { public T Step(T value) => Check<T>.Bump(value); }

class Check<T> where T : struct, IWide
{
    static T shared;
    T field;
    readonly T[] array = new T[9];
    long sum;

    static T Make(long n) => new() { First = n & 63, Last = n * 3 & 63, Name = "n" + n % 1000 };
    void Note(T value) => sum = sum * 31 + value.First * 7 + value.Last + (value.Name?.Length ?? 0);

    public static T Bump(T value)
    {
        value.First++;
        value.Last += 2;
        return value;
    }

    [MethodImpl(MethodImplOptions.NoInlining)] static T Far(T value) => Bump(value);
    [MethodImpl(MethodImplOptions.NoInlining)] static T Second(T a, T b) => b;
    [MethodImpl(MethodImplOptions.Synchronized)] T Locked(T value) => Far(value);
    static T Deep(T value, int depth) => depth == 0 ? value : Deep(Bump(value), depth - 1);
    static T Fail(T value) => value.First >= 0 ? throw new InvalidOperationException() : value;

    T Overwrite(T value, int i)
    {
        field = shared = array[0] = Make(i + 11);
        return value;
    }

    void Variables(int i)
    {
        field = shared = array[0] = Make(i);
        Note(Overwrite(field, i));
        Note(Overwrite(shared, i + 1));
        Note(Overwrite(array[0], i + 2));
        T held = field;
        field = Far(held);
        Note(held);
        (array[1], array[i % 9]) = (array[i % 9], array[1]);
        (array[i % 9], field) = (field, array[i % 9]);
        Note(array[1]);
        Note(field);
    }

    void Rotation(int i)
    {
        T a = Make(i), b = Make(i + 1), previous = default;
        for (int turn = 0; turn < 3; turn++)
        {
            Note(previous);
            previous = a;
            a = Second(a, b);
            b = Far(previous);
            if (turn == i % 5) a = default;
        }
        var pair = new Pair<T>(a, b);
        pair = new Pair<T>(pair.Right, pair.Left);
        Note(pair.Left);
        Note(Deep(Locked(pair.Right), 3));
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static T Reset(T value, ref T variable)
    {
        variable = default;
        return Bump(value);
    }

    // The last turns leave compiled code, which has put off the copies that only the interpreter needs.
    void Locals(int i)
    {
        T own = Make(i), lent = own;
        own = Far(own);
        lent = Reset(lent, ref lent);
        T early = array[2], bumped = Bump(array[3]);
        if (i == 250) array[2] = Make(7);
        if (i == 290) Note(early);
        array[3] = bumped;
        Note(early);
        Note(Second(lent, own));
        Note(lent);
    }

    void NoteOnTheWayOut(T value)
    {
        try { Fail(value); }
        finally { Note(value); }
    }

    void Handlers(int i)
    {
        T kept = field;
        try
        {
            field = Make(i + 5);
            kept = Fail(Far(kept));
        }
        catch (InvalidOperationException) { Note(kept); }
        try { NoteOnTheWayOut(Far(field)); }
        catch (InvalidOperationException) when (Far(Far(array[0])).Last >= 0) { Note(field); }
    }

    void Indirectly(int i, Func<T, T> both, IStep<T> stepper)
    {
        T value = Make(i);
        value = both(value);
        Note(value = stepper.Step(value));
        object boxed = value;
        ((IWide)boxed).First = 1;
        T? maybe = i % 2 == 0 ? value : null;
        Note((T)boxed);
        Note(maybe ?? (T)(object)value);
    }

    public static long Run()
    {
        var (check, list, map) = (new Check<T>(), new List<T>(), new Dictionary<int, T>());
        Func<T, T> both = Far;
        both += Bump;
        for (int i = 0; i < 300; i++)
        {
            check.Variables(i);
            check.Rotation(i);
            check.Locals(i);
            check.Indirectly(i, both, new Stepper<T>());
            if (i % 4 == 0) check.Handlers(i);
            list.Add(Make(i));
            list[i / 2] = map[i % 7] = Far(list[i]);
            if (i % 100 == 50) GC.Collect(i / 100);
        }
        list.Sort((a, b) => (a.First * 100 + a.Last).CompareTo(b.First * 100 + b.Last));
        foreach (T value in list) check.Note(value with { Name = null });
        foreach (var (_, value) in map) check.Note(value);
        foreach (T value in check.array) check.Note(value);
        check.Note((T)typeof(Check<T>).GetMethod(nameof(Bump)).Invoke(null, [check.field]));
        check.Note(Task.Run(async () => { await Task.Yield(); return Far(shared); }).Result);
        return check.sum;
    }
}

static class Program
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    static Cursor Advance(Cursor cursor)
    {
        cursor.Sums[19] += cursor.Rest[0];
        cursor.Rest = cursor.Rest[1..];
        return cursor;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static Vast MakeVast(int n)
    {
        Vast vast = default;
        vast.Longs[0] = n;
        return vast;
    }

    static string Firsts(Longs2100 a, Longs2100 b) => $"{a[0]}-{b[0]};";

    static string FieldsOfVastValues()
    {
        Longs2100 previous = default, current = default;
        string seen = "";
        for (int i = 1; i < 4; i++)
        {
            previous = current;
            current = MakeVast(i).Longs;
            seen += Firsts(previous, current);
        }
        return seen;
    }

    static Long one = new() { First = 1 }, two = new() { First = 2 };
    static long seenOnTheWayOut;

    static long Use(Long value) => value.First;

    static void Throw(Long value)
    {
        try { throw new InvalidOperationException(); }
        finally { seenOnTheWayOut = Use(value); }
    }

    // The stack holds this many frames only if the arguments share their place. The filter's must still have its own.
    static long Descend(int depth)
    {
        if (depth > 0) return Descend(depth - 1) + 1;
        long sum = 0;
        try
        {
            sum += Use(one) + Use(two) + Use(one) + Use(two) + Use(one) + Use(two) + Use(one) + Use(two);
            sum += Use(one) + Use(two) + Use(one) + Use(two) + Use(one) + Use(two) + Use(one) + Use(two);
            sum += Use(one) + Use(two) + Use(one) + Use(two) + Use(one) + Use(two) + Use(one) + Use(two);
            sum += Use(one) + Use(two) + Use(one) + Use(two) + Use(one) + Use(two) + Use(one) + Use(two);
            sum += Use(one) + Use(two) + Use(one) + Use(two) + Use(one) + Use(two) + Use(one) + Use(two);
            Throw(one);
        }
        catch (InvalidOperationException) when (Use(two) == 2) { }
        return sum;
    }

    static void Main()
    {
        Console.WriteLine($"{Check<Odd>.Run()} {Check<Fields>.Run()} {Check<Medium>.Run()} {Check<Long>.Run()}");

        var cursor = new Cursor { Rest = Enumerable.Range(0, 2000).ToArray() };
        var linked = new Linked();
        for (int i = 0; !cursor.Rest.IsEmpty; i++)
        {
            cursor = Advance(cursor);
            linked = new Linked(linked);
            if (i == 1500) GC.Collect();
        }
        Console.WriteLine($"{cursor.Sums[19]} {linked.Before} {linked.Now}");

        var fields = new Fields { First = 1, D = new(1, 2, 3, 4), Name = "x" };
        Console.WriteLine($"{fields == fields with { }} {fields.Equals((object)(fields with { Last = 2 }))} {fields.D}");

        Console.WriteLine($"{FieldsOfVastValues()} {Descend(3000)} {seenOnTheWayOut}");
    }
}
