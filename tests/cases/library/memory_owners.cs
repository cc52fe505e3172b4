// Memory over arrays, strings and managers: taking it apart, and pinning it.
using System.Buffers;
using System.Runtime.InteropServices;

sealed class Manager(int[] items) : MemoryManager<int>
{
    public override Span<int> GetSpan() => items;
    public override unsafe MemoryHandle Pin(int elementIndex) => new((void*)elementIndex, pinnable: this);
    public override void Unpin() => Console.WriteLine("unpinned");
    protected override void Dispose(bool disposing) { }
}

struct Counted()
{
    public int Value = 7;
}

record Named(string Name);
record Plain(int Number, Counted Inner);

static class Program
{
    static void Show(Func<object> probe)
    {
        try { Console.WriteLine(probe()); }
        catch (Exception e) { Console.WriteLine(e.GetType().Name); }
    }

    static unsafe void Main()
    {
        int[] items = [1, 2, 3, 4];
        Memory<int> managed = new Manager(items).Memory[1..3];
        managed.Span[1] = 30;
        Console.WriteLine($"{string.Join(",", managed.ToArray())} {MemoryMarshal.TryGetArray<int>(managed, out _)}");
        Console.WriteLine($"{MemoryMarshal.TryGetMemoryManager<int, Manager>(managed, out _, out int start, out int length)} {start} {length}");
        Console.WriteLine($"{MemoryMarshal.TryGetString("text".AsMemory(1), out string text, out start, out length)} {text} {start} {length}");
        using (MemoryHandle handle = managed.Pin()) Console.WriteLine((int)handle.Pointer);
        using (MemoryHandle handle = items.AsMemory(2).Pin())
        {
            GC.Collect();
            Console.WriteLine(*(int*)handle.Pointer);
        }
        Show(() => new string[1].AsMemory().Pin());
        foreach (object target in new object[] { new Named("a"), new Plain(1, new()), (1, "a"), 5, new List<int>(), "text" })
            Show(() => GCHandle.Alloc(target, GCHandleType.Pinned).IsAllocated);

        var structs = new Counted[2];
        structs.Initialize();
        Console.WriteLine(structs[1].Value);
        Show(() => Buffer.ByteLength(structs));
        Show(() => Buffer.ByteLength(new DayOfWeek[2]));
        Show(() => Array.CreateInstanceFromArrayType(typeof(long[,]), 2, 3).Length);
    }
}
