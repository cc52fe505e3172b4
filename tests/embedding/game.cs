// What the tests of structs, spans, host objects, delegates, fields, coroutines, data and folders call.
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading;
using System.Threading.Tasks;

static class Program { static void Main() { } }

enum Team : byte { Red, Blue }
record struct Vec(float X, float Y);
struct Unit { public Vec Place; public short Health; public Team Team; public bool IsAlive; }
struct Swapped { public float Y, X; }
struct Whole { public int X, Y; }
struct Named { public string Name; }
[InlineArray(40)] struct Forty { int first; }
[InlineArray(600)] struct Bulky { long first; }

static class Structs
{
    static Unit Hurt(byte before, Unit unit, short damage) =>
        unit with { Health = (short)(unit.Health - damage - before), Team = Team.Blue, Place = new(unit.Place.Y, unit.Place.X) };
    static Vec? Flip(Vec? vec) => vec is { } it ? new Vec(it.Y, it.X) : null;
    static Vec[] Reverse(Vec[] all) => [.. all.Reverse()];
    static float Length(Vector2 vector) => vector.Length();
    static Forty Bump(Forty forty) { forty[39]++; return forty; }
    static Forty? Next(Forty? forty) => forty is { } it ? Bump(it) : null;
    static Bulky Bump(Bulky bulky) { bulky[599]++; return bulky; }
    static void TakeSwapped(Swapped value) { }
    static void TakeWhole(Whole value) { }
    static void TakeNamed(Named value) { }
    static void TakeUnit(Unit value) { }
    static void TakeHandle(RuntimeTypeHandle value) { }

    static extern Unit Heal(Unit unit, Vec by);
    static extern Bulky Grow(Bulky bulky);
    static string Ask()
    {
        Unit unit = Heal(new() { Place = new(1, 2), Health = -5, IsAlive = true }, new(10, 20));
        Bulky bulky = Grow(default);
        return $"{unit.Place.X} {unit.Place.Y} {unit.Health} {unit.IsAlive} {bulky[599]}";
    }
}

static class Loans
{
    static readonly List<object> garbage = [];
    static volatile int beats;
    static volatile bool isDone;

    static void Move(Span<Vec> places, ReadOnlySpan<Vec> speeds)
    {
        for (int i = 0; i < places.Length; i++)
        {
            places[i] = new(places[i].X + speeds[i].X, places[i].Y + speeds[i].Y);
            garbage.Add(new int[i]);
        }
        GC.Collect();
    }
    static void Swap(ref int a, ref int b) => (a, b) = (b, a);
    static bool Split(in Vec vec, out float x, ref string label, out bool isLong, out object made)
    {
        (x, label, isLong, made) = (vec.X, label + "!", true, new List<int>());
        GC.Collect();
        return true;
    }
    static Span<int> Keep(Span<int> span) => span;
    static void KeepIn(Span<int> span, ref Span<int> place) => place = span;
    static ref int KeepRef(ref int value) => ref value;
    static void Peek(in int value) { }
    static void Spin(Span<int> span) { while (true) span[0] = 1; }

    static float Cast(Span<Vec> places)
    {
        Span<float> numbers = MemoryMarshal.Cast<Vec, float>(places);
        Span<Whole> wholes = MemoryMarshal.Cast<Vec, Whole>(places);
        float sum = 0;
        for (int i = 0; i < 200; i++)
        {
            places[0] = new(0, 0);
            wholes[0].X = BitConverter.SingleToInt32Bits(i);
            numbers[1] = 1;
            sum += places[0].X + places[0].Y;
        }
        return sum + MemoryMarshal.AsBytes(places).Length + MemoryMarshal.Cast<Vec, Vector2>(places).Length;
    }
    static int CastToReferences(Span<long> numbers) => MemoryMarshal.Cast<long, Named>(numbers).Length;
    static int CastToHandles(Span<long> numbers) => MemoryMarshal.Cast<long, RuntimeTypeHandle>(numbers).Length;

    static extern void Scale(Span<int> values, int factor, out int sum);
    static extern void Fill([Out] int[] values);
    static extern void Copy(ReadOnlySpan<int> from, Span<int> to);
    static extern void Rename(ref string name, in Vec place, out Vec twice);
    static extern void Look(ReadOnlySpan<int> values);

    static string Ask()
    {
        int[] array = [1, 2, 3, 4];
        Scale(array.AsSpan(1), 10, out int sum);
        var filled = new int[2];
        Fill(filled);
        Copy(array.AsSpan(0, 2), array.AsSpan(2));
        string name = "a";
        Rename(ref name, new(1, 2), out Vec twice);
        Scale(default, 1, out int none);
        return $"{string.Join(",", array)} {sum} {string.Join(",", filled)} {name} {twice.Y} {none}";
    }
    static int Unaligned()
    {
        var bytes = new byte[9];
        bytes[1] = 3;
        Scale(MemoryMarshal.Cast<byte, int>(bytes.AsSpan(1)), 2, out _);
        return bytes[1];
    }
    static void Overlap() { var array = new int[3]; Copy(array.AsSpan(0, 2), array.AsSpan(1)); }
    static void Show() => Look([1, 2]);

    static extern void Both(ref int a, ref int b);
    static extern void Regrow(ref int[] array, Span<int> values);
    static extern void Describe(out string text);
    static extern void Spoil(Span<int> values, ref char letter, ref string text);
    static void SumIntoSpan() { int[] array = [1, 2]; Scale(array, 10, out array[1]); }
    static void SameVariable() { int x = 0; Both(ref x, ref x); }
    static void SameArray() { int[] array = [1]; Regrow(ref array, array); }
    static string Neighbours()
    {
        int[] array = [0, 0], other = [5];
        Both(ref array[0], ref array[1]);
        Regrow(ref other, array.AsSpan(1));
        Describe(out string text);
        return $"{string.Join(",", array)} {string.Join(",", other)} {text}";
    }
    static string AfterFailure()
    {
        (byte[] bytes, char letter, string text) = (new byte[5], 'a', "old");
        try { Spoil(MemoryMarshal.Cast<byte, int>(bytes.AsSpan(1)), ref letter, ref text); }
        catch (ExternalException) { return $"{bytes[1]} {letter} {text}"; }
        return "no failure";
    }
    static void SetAndThrow(ref string lost, ref bool flag, ref string text) { (lost, flag, text) = (null, true, "new"); throw new FormatException(); }
    static void SetAndStop(ref bool flag) { flag = true; Slow.Stop(); while (true) { } }

    delegate void Filler([Out] int[] values);
    delegate void Summing(Span<int> values, out int sum);
    static int FillBy(Action<int[]> fill) { var array = new int[2]; fill(array); return array[1]; }
    static void FillOut(Filler fill) => fill(new int[1]);
    static int SumBy(Summing sum) { int[] array = [1, 2]; sum(array, out int total); return total + array[0]; }
    static int TotalBy(Total total) => total([1, 2]);
    static Action<int[]> Ignorer() => _ => { };

    static void ShowBesideWriter()
    {
        var shared = new int[1];
        var writer = new Thread(() => { while (!isDone) { shared[0] = ++beats; Thread.Yield(); } });
        var shower = new Thread(() => Look(shared));
        writer.Start();
        while (beats == 0) Thread.Yield();
        Look(shared);
        shower.Start();
        shower.Join();
        isDone = true;
        writer.Join();
    }
}

interface ICounted { int Count { get; } }

class Bag : ICounted
{
    static Bag kept;

    public extern Bag(string first);
    public extern int Count { get; }
    public extern void Add(string item);
    public extern void Visit();

    static int Fill(Bag bag) { bag.Add("x"); bag.Add("y"); return ((ICounted)bag).Count; }
    static Bag Make() => new("made");
    static void MakeMany(int count) { for (int i = 0; i < count; i++) { new Bag("lost"); if (i % 50 == 0) GC.Collect(); } }
    static void CollectYoung() => GC.Collect(0);
    static void Keep(Bag bag) => kept = bag;
    static int CountKept() => kept.Count;
    static int CountClone(Bag bag) => ((Bag)bag.MemberwiseClone()).Count;
    static int CountElsewhere(Bag bag) => Task.Factory.StartNew(() => bag.Count, TaskCreationOptions.LongRunning).Result;
}

class Failure : Exception { public extern Failure(int code); }

delegate Vec Steer(Vec from);
delegate int Total(ReadOnlySpan<int> values);

static class Events
{
    static event Action<int> Hit;

    static void Add(Action<int> handler) => Hit += handler;
    static void Remove(Action<int> handler) => Hit -= handler;
    static void Raise(int times) { for (int i = 0; i < times; i++) Hit?.Invoke(i); }
    static float Twice(Steer steer) => steer(steer(new(1, 0))).X;
    static Func<int, int> Adder(int amount) => value => value + amount;
    static Func<string, object> Variant() => new Func<object, string>(value => $"<{value}>");
    static Total Summer() => values => values.ToArray().Sum();
    static int Apply(Func<int, int> function) => function(1);
    static extern Func<int, int> Supply();
    static extern int Roll();
    static int UseSupplied() => Supply()(20);
    static int RollTwice() => Roll() + Roll();
}

class MarkAttribute : Attribute;
class BossAttribute : MarkAttribute;
interface IActor;
abstract class Actor : IActor { protected int health = 10; public virtual string Show<T>(T value) => "actor"; }
[Boss] class Dragon : Actor
{
    static int speed = 1;
    static readonly int Limit = 3;
    const int Fixed = 1;
    static string Title { get; set; } = "wyrm";

    public Vec Place;
    public string Name { get; set; }
    public int Twice => 2 * health;
    public override string Show<T>(T value) => $"{typeof(T).Name} {value}";

    static long Run(int count) { long sum = 0; for (int i = 0; i < count; i++) sum += speed; return sum; }
    static T Make<T>() where T : Actor, new() => new();
    [Mark] class Egg : IActor;
}
class Pack<T> : Actor where T : struct { public T First; }

static class Coroutines
{
    static readonly List<string> log = [];
    static readonly AsyncLocal<string> local = new();

    static extern Task<int> Input();
    static string Log() { string text = string.Join(" ", log); log.Clear(); return text; }
    static int NextThreadId() => new Thread(() => { }).ManagedThreadId;

    static async Task<string> Story()
    {
        int thread = Environment.CurrentManagedThreadId;
        local.Value = "kept";
        for (int i = 0; i < 2; i++) { log.Add($"step{i}"); await Task.Yield(); }
        int input = await Input();
        log.Add($"input{input}");
        await Task.WhenAll(Task.Delay(1), Task.Delay(2));
        using var source = new CancellationTokenSource(1);
        try { await Task.Delay(3_600_000, source.Token); } catch (OperationCanceledException) { log.Add("canceled"); }
        return $"{local.Value} {thread == Environment.CurrentManagedThreadId}";
    }
    static async Task<float> Await(Task<Vec> task) => (await task).Y;
    static async Task Follow(Task task) { await task; log.Add("followed"); }
    static async void Throw() { await Task.Yield(); throw new FormatException("late"); }
    static async Task Spin() { await Task.Yield(); Slow.Stop(); while (true) { } }
    static async Task Nap() { await Task.Yield(); await Task.Delay(1); log.Add("woke"); }
    static void Block() => Task.Delay(1).Wait();
    static void LetOthersRun() { for (long end = Environment.TickCount64 + 30; Environment.TickCount64 < end;) Thread.Yield(); }
    static void BlockLate() { Task delay = Task.Delay(1); LetOthersRun(); delay.Wait(); }
    static Timer timer;
    static void StartTimer()
    {
        int thread = Environment.CurrentManagedThreadId;
        timer = new Timer(_ => log.Add($"tick{thread == Environment.CurrentManagedThreadId}"), null, 1, 1);
        LetOthersRun();
    }
    static async Task<bool> Offload()
    {
        int thread = Environment.CurrentManagedThreadId;
        return await Task.Run(() => Environment.CurrentManagedThreadId) != thread && thread == Environment.CurrentManagedThreadId;
    }
}

static class Slow
{
    public static extern void Stop();

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Inner(bool stops) { if (stops) Stop(); }
    static void Outer() { for (int i = 0; i < 100; i++) Inner(i == 99); }
    static void Spin()
    {
        int count = 0;
        while (true) count++; // The line that spins.
    }
    static void Throw() => throw new FormatException();
}

class Entity { protected long _entityId; }
record Item(string Name, int Count);
class Save : Entity
{
    public string PlayerName { get; set; }
    public float MaxHP;
    public Team Team;
    public char Grade;
    public int? Best;
    public Vector2 Place;
    public Item[] Items;
    public List<sbyte> Steps;
    public Stack<int> Undo;
    public IReadOnlyDictionary<int, bool> Seen;
    public int Lives = 3;
    public Action OnChange = () => { };
    [NonSerialized] public DateTime Loaded;

    string Show() => $"{_entityId} {PlayerName} {MaxHP} {Team} {Grade} {Best} {Place} {Items[0]} {Steps[0]} {Undo.Peek()} {Seen[7]} {Lives}";
}
class NewSave { public double MaxHp; public List<Item> Items; public string Added = "new"; string Show() => $"{MaxHp} {Items[0].Name} {Added}"; }
class Ring { public Ring Next; public Ring() { } static Ring Make() { var ring = new Ring(); return ring.Next = ring; } }
class Dated { public DateTime When; }

static class Disk
{
    static string Try(string action, string path, string other)
    {
        try
        {
            switch (action)
            {
                case "read": return File.ReadAllText(path);
                case "open": File.OpenRead(path).Dispose(); break;
                case "list": return string.Join(",", Directory.GetFileSystemEntries(path).Order());
                case "drives": return Directory.GetLogicalDrives()[0];
                case "exists": return Path.Exists(path).ToString();
                case "write": File.WriteAllText(path, other); break;
                case "append": File.AppendAllText(path, other); break;
                case "create": new FileStream(path, FileMode.OpenOrCreate, FileAccess.Read).Dispose(); break;
                case "make": Directory.CreateDirectory(path); break;
                case "move": File.Move(path, other); break;
                case "rename": Directory.Move(path, other); break;
                case "copy": File.Copy(path, other); break;
                case "delete": File.Delete(path); break;
                case "remove": Directory.Delete(path, recursive: true); break;
                case "link": File.CreateSymbolicLink(path, other); break;
                case "mode": File.SetUnixFileMode(path, UnixFileMode.UserRead | UnixFileMode.UserWrite | UnixFileMode.SetUser); break;
                case "touch": File.SetLastWriteTimeUtc(path, DateTime.UnixEpoch.AddDays(1)); break;
            }
            return "done";
        }
        catch (UnauthorizedAccessException) { return "denied"; }
        catch (IOException) { return "failed"; }
    }
}
