// Marshal, GCHandle, and pointers that pass through reflection.
using System.Reflection;
using System.Runtime.InteropServices;

struct Header
{
    public byte Kind;
    public long Length;
    public DayOfWeek Day;
}

[StructLayout(LayoutKind.Sequential, Pack = 2)]
struct Tight
{
    public byte Kind;
    public Header Header;
}

struct Nothing;

static unsafe class Program
{
    public static int* Next(int* pointer) => pointer + 1;

    static void Main()
    {
        Console.WriteLine($"{Marshal.SizeOf<Header>()} {Marshal.SizeOf(new Tight())} {Marshal.SizeOf<Nothing>()} {Marshal.SizeOf<Guid>()}");
        Console.WriteLine($"{Marshal.SizeOf<bool>()} {Marshal.SizeOf<char>()} {Marshal.SizeOf<double>()} {Marshal.SizeOf(typeof(int*))}");
        Console.WriteLine($"{Marshal.OffsetOf<Header>("Day")} {Marshal.OffsetOf<Tight>("Header")}");
        Attempt(() => Marshal.SizeOf<string>());
        Attempt(() => Marshal.OffsetOf<Header>("Missing"));

        nint block = Marshal.AllocHGlobal(64);
        Marshal.StructureToPtr(new Header { Kind = 1, Length = -2, Day = DayOfWeek.Friday }, block, false);
        Marshal.WriteInt32(block, 16, 2);
        Console.WriteLine($"{Marshal.ReadByte(block)} {Marshal.ReadInt64(block, 8)} {Marshal.PtrToStructure<Header>(block).Day}");
        short[] numbers = [1, 2, 3, 4];
        Marshal.Copy(numbers, 2, block, 2);
        Marshal.Copy(block, numbers, 0, 2);
        Console.WriteLine(string.Join(",", numbers));
        Attempt(() => Marshal.Copy(block, numbers, 3, 2));
        Marshal.FreeHGlobal(block);

        (nint narrow, nint wide) = (Marshal.StringToHGlobalAnsi("café"), Marshal.StringToHGlobalUni("thé"));
        Console.WriteLine($"{Marshal.PtrToStringUTF8(narrow)} {Marshal.PtrToStringAnsi(narrow, 2)} {Marshal.PtrToStringUni(wide)}");
        Marshal.FreeHGlobal(narrow);
        Marshal.FreeHGlobal(wide);

        void* aligned = NativeMemory.AlignedAlloc(10, 256);
        Console.WriteLine((nint)aligned % 256);
        NativeMemory.AlignedFree(aligned);
        Attempt(() => NativeMemory.AlignedAlloc(10, 3));
        Attempt(() => NativeMemory.Alloc(nuint.MaxValue, 2));

        GCHandle handle = GCHandle.Alloc(new List<int> { 7 }), weak = GCHandle.Alloc("kept", GCHandleType.Weak);
        GC.Collect();
        Console.WriteLine($"{((List<int>)GCHandle.FromIntPtr((nint)handle).Target)[0]} {weak.Target} {handle == weak}");
        Attempt(() => handle.AddrOfPinnedObject());
        handle.Free();
        Console.WriteLine(handle.IsAllocated);
        Attempt(() => _ = handle.Target);

        GCHandle[] pins = [.. Enumerable.Range(0, 2000).Select(i => GCHandle.Alloc(new[] { i }, GCHandleType.Pinned))];
        GCHandle[] again = [.. pins.Select(pin => GCHandle.Alloc(pin.Target, GCHandleType.Pinned))];
        nint[] addresses = [.. pins.Select(pin => pin.AddrOfPinnedObject())];
        foreach (GCHandle pin in pins) pin.Free();
        GC.Collect();
        Console.WriteLine($"still pinned: {again.Select(pin => pin.AddrOfPinnedObject()).SequenceEqual(addresses)}");
        foreach (GCHandle pin in again) pin.Free();

        MethodInfo next = typeof(Program).GetMethod("Next");
        foreach (object argument in (object[])[Pointer.Box((void*)8, typeof(int*)), (nint)16, null])
            Console.WriteLine((long)Pointer.Unbox(next.Invoke(null, [argument])));

        Console.WriteLine(string.Join(' ', MemoryMarshal.Cast<int, short>(new[] { 1, 3 }.AsSpan()).ToArray()));
    }

    static void Attempt(Action action)
    {
        try { action(); }
        catch (Exception e) { Console.WriteLine(e.GetType().Name); }
    }
}
