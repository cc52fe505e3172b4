// Pointers, `fixed`, fixed buffers, function pointers and module initializers.
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

static class Startup
{
    public static string Log = "";

    [ModuleInitializer]
    internal static void First() => Log += "first ";

    [ModuleInitializer]
    internal static void Second() => Log += "second ";
}

struct Point
{
    public int X, Y;

    public void Move(int by) => (X, Y) = (X + by, Y + by);
    public override string ToString() => $"({X}, {Y})";
}

unsafe struct Node
{
    public Node* Next;
    public long Value;
}

unsafe struct Packet
{
    public byte Tag;
    public fixed short Samples[5];
    public fixed char Name[3];
    public fixed double Weights[2];
}

[StructLayout(LayoutKind.Sequential, Pack = 1)]
struct Packed
{
    public byte Small;
    public long Large;
    public short Medium;
}

[StructLayout(LayoutKind.Explicit)]
unsafe struct Overlay
{
    [FieldOffset(0)] public uint Whole;
    [FieldOffset(0)] public fixed byte Bytes[4];
}

class Holder
{
    public static int Shared = 5;
    public Packet Packet;
    public Point Point;
    readonly long[] cells = [7, 8, 9];

    public ref long GetPinnableReference() => ref cells[1];
}

interface IScaler
{
    static abstract int Scale(int value);
}

struct Tripler : IScaler
{
    public static int Scale(int value) => value * 3;
}

static class Late
{
    static Late() => Console.WriteLine("Late initialized");

    public static int Answer() => 42;
}

unsafe delegate int* Advance(int* from, int by);

static unsafe class Program
{
    static Program() => Startup.Log += "program";

    static void Main()
    {
        Console.WriteLine(Startup.Log);
        Arithmetic();
        Reinterpreting();
        Structs();
        Pinning();
        Buffers();
        StackAndNativeMemory();
        Containers();
        FunctionPointers();
        Nulls();
    }

    static void Arithmetic()
    {
        int* numbers = stackalloc int[] { 10, 20, 30, 40, 50 };
        int* cursor = numbers + 4;
        (sbyte back, uint forward, long wide) = (-2, 3u, 1L);
        Console.WriteLine($"{*cursor} {cursor[back]} {numbers[forward]} {*(cursor - wide)} {cursor - numbers} {numbers - cursor}");
        Console.WriteLine($"{cursor > numbers} {cursor <= numbers} {cursor == &numbers[4]} {(byte*)cursor - (byte*)numbers}");
        *--cursor += 2;
        (*cursor--)++;
        int** indirect = &cursor;
        **indirect *= 2;
        *indirect = numbers;
        Console.WriteLine($"{numbers[2]} {numbers[3]} {*cursor}");
        Console.WriteLine($"{(long)(byte*)-1} {(ulong)(byte*)uint.MaxValue} {(int)(byte*)0x1_0000_0005} {(byte*)-1 > (byte*)1}");
        Attempt(() => checked((int)(byte*)long.MaxValue));
        Attempt(() => (long)checked((byte*)ulong.MaxValue + 1));
        Console.WriteLine($"{new IntPtr((void*)24) + 8} {(long)new UIntPtr(9).ToPointer()} {sizeof(void*)} {sizeof(nint)}");
    }

    static void Reinterpreting()
    {
        double real = -1.5;
        long bits = 0x0102_0304_8586_8788;
        byte* bytes = (byte*)&bits;
        Console.WriteLine($"{*(long*)&real:x} {*bytes} {*(sbyte*)bytes} {*(short*)bytes} {*(ushort*)bytes} {*(int*)(bytes + 1):x}");
        *(float*)bytes = 1f;
        bytes[7] = 0xff;
        Console.WriteLine($"{bits:x} {Bits<float, int>(2f):x} {Bits<long, Point>(0x2_0000_0001)} {Bits<int, DayOfWeek>(3)}");
        Overlay overlay = new() { Whole = 0x11223344 };
        overlay.Bytes[1]++;
        Console.WriteLine($"{overlay.Whole:x} {overlay.Bytes[3]:x}");

        // A write through a pointer of one type is seen by a read of another, in a hot loop too.
        Point[] points = new Point[1];
        long sum = 0;
        fixed (Point* point = points)
        {
            for (int i = 0; i < 3000; i++)
            {
                points[0].Y = 1;
                *(long*)point += (long)i << 32;
                sum += points[0].Y;
            }
        }
        Console.WriteLine(sum);
    }

    static TTo Bits<TFrom, TTo>(TFrom value) where TFrom : unmanaged where TTo : unmanaged => *(TTo*)&value;

    static void Structs()
    {
        Point point = new() { X = 1, Y = 2 };
        Point* pointer = &point;
        pointer->Move(10);
        Point copy = *pointer;
        *&pointer->Y = 99;
        ref Point alias = ref *pointer;
        alias.X--;
        Console.WriteLine($"{point} {copy} {pointer->ToString()} {pointer->Equals(point)} {pointer->GetType()}");
        *pointer = default;
        Node last = new() { Value = 3 }, first = new() { Next = &last, Value = 4 };
        first.Next->Value += first.Value;
        Console.WriteLine($"{point} {last.Value} {first.Next->Next == null} {first.Equals(first)} {first.Equals(last)}");
        Packed packed = new() { Small = 1, Large = -2, Medium = 3 };
        Console.WriteLine($"{sizeof(Packed)} {(byte*)&packed.Medium - (byte*)&packed} {*&packed.Large} {sizeof(Packet)} {sizeof(decimal)}");
    }

    static void Pinning()
    {
        int[] numbers = [1, 2, 3];
        int[,] grid = { { 1, 2 }, { 3, 4 } };
        Holder holder = new();
        fixed (int* all = numbers, last = &numbers[2], cells = grid, field = &holder.Point.Y, shared = &Holder.Shared)
        {
            GC.Collect();
            (all[1], *last, cells[2], *field) = (20, 30, 33, 44);
            ++*shared;
        }
        Console.WriteLine($"{string.Join(",", numbers)} {grid[1, 0]} {holder.Point} {Holder.Shared}");
        fixed (int* none = (int[])null, empty = new int[0], emptySpan = Span<int>.Empty, tail = numbers.AsSpan(1))
            Console.WriteLine($"{none == null} {empty == null} {emptySpan == null} {*tail}");
        fixed (char* text = "pointer", empty = "", none = (string)null)
            Console.WriteLine($"{text[1]} {(int)text[7]} {(int)*empty} {none == null} {new string(text + 2)} {new string(text, 1, 3)}");
        fixed (byte* text = "bytes"u8)
            Console.WriteLine($"{new string((sbyte*)text)} {new string((sbyte*)text, 1, 2)} {System.Text.Encoding.UTF8.GetString(text, 4)}");
        fixed (long* cell = holder)
            Console.WriteLine(cell[-1] + cell[1]);

        // Only the pin holds each array: the pointer in use lies where the collector does not look.
        fixed (long* start = NewCells()) Console.WriteLine(AfterCollecting(Remember(start)));
        fixed (long* second = &NewCells()[1]) Console.WriteLine(AfterCollecting(Remember(second)));
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static long[] NewCells() => [5, 6];

    [MethodImpl(MethodImplOptions.NoInlining)]
    static long*[] Remember(long* pointer) => [pointer];

    [MethodImpl(MethodImplOptions.NoInlining)]
    static long AfterCollecting(long*[] pointers)
    {
        List<long[]> others = [];
        for (int i = 0; i < 200; i++)
        {
            if (i % 100 == 0) GC.Collect();
            others.Add([-1, -1]);
        }
        return *pointers[0];
    }

    static void Buffers()
    {
        Packet packet = default;
        for (int i = 0; i < 5; i++) packet.Samples[i] = (short)(i * -100);
        "abc".CopyTo(new Span<char>(packet.Name, 3));
        packet.Weights[1] = 0.25;
        Holder holder = new() { Packet = packet };
        holder.Packet.Samples[4]++;
        Packet[] packets = [packet, holder.Packet];
        fixed (short* samples = packets[1].Samples)
            Console.WriteLine($"{samples[4]} {packet.Samples[4]} {packets[0].Name[2]} {holder.Packet.Weights[1]}");
        Packet unboxed = (Packet)(object)packets[1];
        Console.WriteLine($"{unboxed.Samples[3]} {new string(unboxed.Name, 0, 3)} {(byte*)unboxed.Weights - &unboxed.Tag}");
    }

    static void StackAndNativeMemory()
    {
        Node* head = null;
        for (int i = 1; i <= 4; i++)
        {
            Node* node = stackalloc Node[1];
            *node = new Node { Next = head, Value = i };
            head = node;
        }
        long digits = 0;
        for (Node* node = head; node != null; node = node->Next) digits = digits * 10 + node->Value;
        byte* bytes = stackalloc byte[8] { 1, 2, 3, 4, 5, 6, 7, 8 };
        byte* same = stackalloc byte[4] { 9, 9, 9, 9 };
        Buffer.MemoryCopy(same, bytes + 2, 6, 3);
        Console.WriteLine($"{digits} {Convert.ToHexString(new ReadOnlySpan<byte>(bytes, 8))} {Unsafe.ReadUnaligned<short>(bytes + 1)}");

        int* block = (int*)NativeMemory.AllocZeroed(4, sizeof(int));
        block[3] = 12;
        block = (int*)NativeMemory.Realloc(block, 4096);
        Console.WriteLine($"{block[0]} {block[3]} {Marshal.ReadInt32((nint)block, 12)}");
        NativeMemory.Free(block);

        int[] numbers = [4, 5];
        GCHandle pin = GCHandle.Alloc(numbers, GCHandleType.Pinned);
        int* pinned = (int*)pin.AddrOfPinnedObject();
        GC.Collect();
        pinned[1] = 50;
        pin.Free();
        Console.WriteLine(numbers[1]);
    }

    static void Containers()
    {
        int a = 1, b = 2;
        int*[] pointers = [&a, &b];
        int*[,] table = new int*[1, 2];
        table[0, 1] = pointers[1];
        foreach (int* pointer in pointers) *pointer *= 10;
        ref int* slot = ref pointers[0];
        slot = &b;
        Advance advance = (from, by) => from + by;
        Console.WriteLine($"{a} {*table[0, 1]} {*pointers[0]} {advance(&a, 3) - &a} {pointers.GetType()} {(object)pointers is object[]}");
        Console.WriteLine($"{typeof(void**)} {typeof(Point*).IsPointer} {typeof(Point*).GetElementType()}");
    }

    static int Add(int a, int b) => a + b;
    static int Subtract(int a, int b) => a - b;
    static T Identity<T>(T value) => value;
    static Point Flip(Point point, in double scale, out long area)
    {
        area = (long)(point.X * point.Y * scale);
        return new Point { X = point.Y, Y = point.X };
    }
    static ref int Second(int[] numbers) => ref numbers[1];
    static void Fail(string why) => throw new InvalidOperationException(why);
    static delegate*<int, int> ScalerOf<T>() where T : IScaler => &T.Scale;
    static string Overload(delegate*<int, int> function) => "int " + function(1);
    static string Overload(delegate*<string, string> function) => "string " + function("s");

    static void FunctionPointers()
    {
        delegate*<int, int, int>[] operations = [&Add, &Subtract, &Math.Max];
        int total = 0;
        for (int i = 0; i < 3000; i++) total = operations[i % 3](total, i % 7);
        void* erased = operations[1];
        Console.WriteLine($"{total} {((delegate*<int, int, int>)erased)(9, 4)} {erased == operations[1]} {erased == operations[0]}");

        delegate*<Point, in double, out long, Point> flip = &Flip;
        delegate*<int[], ref int> second = &Second;
        int[] numbers = [1, 2];
        second(numbers) += 5;
        Console.WriteLine($"{flip(new Point { X = 2, Y = 3 }, 1.5, out long area)} {area} {numbers[1]}");

        static float Halve(float value) => value / 2;
        delegate*<float, float> halve = &Halve;
        delegate*<double, double> root = &Math.Sqrt;
        delegate*<string, object> covariant = &Identity<string>;
        Console.WriteLine($"{halve(3)} {root(16)} {covariant("same")} {ScalerOf<Tripler>()(5)}");
        Console.WriteLine($"{Overload(&Identity<int>)} {Overload(&Identity<string>)}");

        delegate*<int> answer = &Late.Answer;
        Console.WriteLine("before the call");
        Console.WriteLine(answer());
        Attempt(() =>
        {
            delegate*<string, void> fail = &Fail;
            fail("through a pointer");
            return 0;
        });
    }

    static void Nulls()
    {
        Attempt(() => *Null<int>());
        Attempt(() => Null<Point>()->Y = 1);
        Attempt(() => (*Null<Point>()).X);
    }

    static T* Null<T>() where T : unmanaged => null;

    static void Attempt(Func<long> action)
    {
        try { Console.WriteLine(action()); }
        catch (Exception e) { Console.WriteLine($"{e.GetType().Name}: {e.Message}"); }
    }
}
