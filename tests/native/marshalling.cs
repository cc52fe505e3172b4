// Each kind of value crosses to marshalling.c and back, and that calls back: nested, and from threads of its own.
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;
using Microsoft.Win32.SafeHandles;

static unsafe class Program
{
    const string C = "partner";

    [DllImport(C, CharSet = CharSet.Unicode)] static extern int wide_length(string text);
    [DllImport(C)] static extern string joined(string[] words, int count);
    [DllImport(C)] static extern void replace(ref string text);
    [DllImport(C)] static extern void append(StringBuilder text);
    [DllImport(C)] static extern void negate([In, Out] bool[] flags, int count);
    [DllImport(C, EntryPoint = "negate")] static extern void NegateCopy(bool[] flags, int count);
    [DllImport(C)] static extern void squares([MarshalAs(UnmanagedType.LPArray, SizeParamIndex = 1)] out int[] made, out int count);
    [DllImport(C)] static extern int weigh(Record record);
    [DllImport(C)] static extern void change(ref Record record);
    [DllImport(C)] static extern void swap(PointClass point);
    [DllImport(C)] static extern double odd_ones(Packed packed, Either either);
    [DllImport(C, PreserveSig = false)] static extern int halve(int number);
    [DllImport(C, SetLastError = true)] static extern int fail_with(int error);
    [DllImport(C)] static extern Owner same(Owner handle);
    [DllImport(C, EntryPoint = "same")] static extern Step SameStep(Step step);
    [DllImport(C)] static extern void open_into(out Owner handle);
    [DllImport(C)] static extern int describe(Describer callback);
    [DllImport(C)] static extern int descend(Step callback, int depth);
    [DllImport(C)] static extern int on_threads(delegate* unmanaged<int, int> callback);
    [DllImport("alias", EntryPoint = "abs")] static extern int Resolved(int value);
    [DllImport(C)] static extern void absent();
    [DllImport(C, EntryPoint = "same")] static extern void Unfit(List<int> list);

    delegate int Step(int depth);
    delegate int Describer(string text, [MarshalAs(UnmanagedType.LPArray, SizeParamIndex = 2)] int[] numbers, int count, ref int x, out string answer);

    static void Show(Func<object> work)
    {
        try { Console.WriteLine(work()); }
        catch (Exception e) { Console.WriteLine(e.GetType().Name); }
    }

    static int Deeper(int depth)
    {
        int[] kept = [depth];
        GC.Collect();
        return descend(Deeper, depth - 1) + kept[0];
    }

    [UnmanagedCallersOnly]
    static int Visited(int number) => Thread.CurrentThread.IsBackground ? descend(Deeper, 1) * number : 0;

    static void Main()
    {
        NativeLibrary.SetDllImportResolver(typeof(Program).Assembly, (name, _, _) => name == "alias" ? NativeLibrary.Load("libc.so.6") : 0);
        (string text, var builder) = ("old", new StringBuilder("some", 20));
        replace(ref text);
        append(builder);
        Console.WriteLine($"{wide_length("é€")} {joined(["a", "ñ", "c"], 3)} {text} {builder} {Resolved(-4)}");

        bool[] flags = [true, false];
        negate(flags, 2);
        NegateCopy(flags, 2);
        squares(out int[] made, out _);
        Console.WriteLine($"{string.Join(' ', flags)} {string.Join(' ', made)}");

        var record = new Record { Name = "too long", IsSet = true, Initial = 'A', Marks = [1, 2, 3], Note = "note" };
        Console.WriteLine($"{weigh(record)} {Marshal.SizeOf<Record>()} {Marshal.OffsetOf<Record>("Marks")}");
        change(ref record);
        nint block = Marshal.AllocHGlobal(Marshal.SizeOf(record));
        Marshal.StructureToPtr(record, block, fDeleteOld: false);
        record = Marshal.PtrToStructure<Record>(block);
        Marshal.DestroyStructure<Record>(block);
        Console.WriteLine($"{record.Name} {record.IsSet} {record.Initial} {string.Join(' ', record.Marks)} {record.Note}");
        Show(() => weigh(new Record { Marks = [1] }));

        var point = new PointClass { X = 1, Y = 2 };
        swap(point);
        Console.WriteLine($"{point.X} {point.Y} {odd_ones(new() { Tag = 1, Weight = 0.5 }, new() { Real = 0.25f })}");
        Show(() => halve(10));
        Show(() => halve(11));
        Show(() => (fail_with(13), Marshal.GetLastPInvokeError(), fail_with(0), Marshal.GetLastPInvokeError()));

        open_into(out Owner owner);
        using (owner) same(owner).Dispose();
        Show(() => same(owner));
        Show(() => same(null));
        Show(() => { absent(); return 0; });
        Show(() => { Unfit([]); return 0; });

        Console.WriteLine(describe((string said, int[] numbers, int count, ref int x, out string answer) =>
        {
            (x, answer) = (100 * x, said + "!");
            return 1000 * numbers.Sum();
        }));
        Step step = Deeper;
        Console.WriteLine($"{descend(step, 5)} {ReferenceEquals(SameStep(step), step)} {on_threads(&Visited)}");
        nint abs = NativeLibrary.GetExport(NativeLibrary.Load("libc.so.6"), "abs");
        Step native = Marshal.GetDelegateForFunctionPointer<Step>(abs);
        Console.WriteLine($"{native(-8)} {((delegate* unmanaged<int, int>)abs)(-9)} {Marshal.GetFunctionPointerForDelegate(native) == abs}");

        var import = new Func<int, int>(Resolved).Method.GetCustomAttribute<DllImportAttribute>();
        Console.WriteLine($"{import.Value} {import.EntryPoint} {import.CharSet} {import.CallingConvention} {import.PreserveSig}");
    }
}

struct Record
{
    [MarshalAs(UnmanagedType.ByValTStr, SizeConst = 6)] public string Name;
    public bool IsSet;
    public char Initial;
    [MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] public short[] Marks;
    public string Note;
}

[StructLayout(LayoutKind.Sequential)] class PointClass { public int X, Y; }
[StructLayout(LayoutKind.Sequential, Pack = 1)] struct Packed { public byte Tag; public double Weight; }
[StructLayout(LayoutKind.Explicit)] struct Either { [FieldOffset(0)] public float Real; [FieldOffset(0)] public int Bits; }

class Owner() : SafeHandleZeroOrMinusOneIsInvalid(ownsHandle: true)
{
    protected override bool ReleaseHandle()
    {
        Console.WriteLine($"released {handle}");
        return true;
    }
}
