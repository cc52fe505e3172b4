// Calls each function until its call is direct, then leaves that path in the way that the argument names.
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading;

static class Program
{
    internal const int Rounds = 3000;

    [DllImport("partner")] static extern int is_direct();
    [DllImport("partner")] static extern int is_aligned();
    [DllImport("partner", EntryPoint = "same")] static extern sbyte AsSByte(long value);
    [DllImport("partner", EntryPoint = "same")] static extern byte AsByte(long value);
    [DllImport("partner", EntryPoint = "same")] static extern short AsShort(long value);
    [DllImport("partner", EntryPoint = "same")] static extern ushort AsUShort(long value);
    [DllImport("partner", EntryPoint = "same")] static extern uint AsUInt(long value);
    [DllImport("partner", EntryPoint = "same")] static extern DayOfWeek AsDay(long value);
    [DllImport("partner", EntryPoint = "same")] static extern bool AsBool(long value);
    [DllImport("partner", EntryPoint = "same")] static extern long AsLong(long value);
    [DllImport("partner")] static extern float halve(float value);
    [DllImport("partner")] static extern void store(nint place, int value);
    [DllImport("partner")] static extern void say(int length);
    [DllImport("partner")] static extern double mixed(sbyte a, float b, ushort c, double d, int e, long f, short g, byte h);
    [DllImport("partner")] static extern int seven(int a, int b, int c, int d, int e, int f, int g);
    [DllImport("partner")] static extern int swap_errno(int error);
    [DllImport("partner", EntryPoint = "swap_errno", SetLastError = true)] static extern int SwapAndSet(int error);
    [DllImport("partner")] static extern int call_if_given(nint function);
    [DllImport("partner")] static extern int take(int descriptor);
    [DllImport("partner")] static extern int give(int descriptor, byte value);
    [DllImport("libc")] static extern int pipe(int[] descriptors);

    delegate int Answer();

    // Only a call in compiled code is direct, so the cold code below calls these, once they are hot.
    [MethodImpl(MethodImplOptions.NoInlining)] static int Say(int length) { say(length); return length; }
    [MethodImpl(MethodImplOptions.NoInlining)] static int Take(int descriptor) => take(descriptor);
    [MethodImpl(MethodImplOptions.NoInlining)] internal static int CallIfGiven(nint function) => call_if_given(function);

    static void Main(string[] args)
    {
        Show("direct", () => (is_direct(), is_aligned()));
        const long Bits = 0x1234_5678_ffff_fffe;
        Show("narrow", () => ((int)AsSByte(Bits), (int)AsByte(Bits), (int)AsShort(Bits), (int)AsUShort(Bits), (long)AsUInt(Bits)));
        Show("others", () => (AsLong(Bits), AsDay(0x1_0000_0002), AsBool(256), halve(3)));
        Show("mixed", () => (mixed(-1, 2, 3, 4, 5, 6, 7, 8), seven(1, 2, 3, 4, 5, 6, 7)));
        nint place = Marshal.AllocHGlobal(sizeof(int));
        Show("pointer", () =>
        {
            Marshal.WriteInt32(place, 0);
            store(place, 42);
            return Marshal.ReadInt32(place);
        });
        Show("errno", () => Errors(error => swap_errno(error)));
        Show("SetLastError", () => Errors(error => SwapAndSet(error)));

        Show("after output", () => is_direct());
        Repeat(() => Say(0));
        Console.WriteLine("managed");
        Say("native\n".Length);

        Console.WriteLine($"failed constructor: {Fails(Doomed.Touch)} {Fails(() => Outsider.Same(1))}");

        Repeat(() => Take(-1) + CallIfGiven(0));
        Console.WriteLine($"left with: {(args[0] == "thread" ? BlockBesideThread() : CallBack())}");
        Show("direct", () => is_direct());
    }

    static (int, int, int) Errors(Func<int, int> swap)
    {
        Marshal.SetLastSystemError(5);
        Marshal.SetLastPInvokeError(6);
        return (swap(13), Marshal.GetLastSystemError(), Marshal.GetLastPInvokeError());
    }

    // This would never end if the call kept the turn.
    static int BlockBesideThread()
    {
        var ends = new int[2];
        pipe(ends);
        new Thread(() => give(ends[1], 7)).Start();
        return Take(ends[0]);
    }

    static int CallBack()
    {
        Answer answer = () => { GC.Collect(); return 7; };
        int given = CallIfGiven(Marshal.GetFunctionPointerForDelegate(answer));
        GC.KeepAlive(answer);
        return given;
    }

    static bool Fails(Action action)
    {
        try { action(); }
        catch (TypeInitializationException) { return true; }
        return false;
    }

    static void Show<T>(string name, Func<T> call) => Console.WriteLine($"{name}: {Repeat(call)}");

    static T Repeat<T>(Func<T> call)
    {
        for (int i = 0; i < Rounds; i++) call();
        return call();
    }
}

static class Outsider
{
    [MethodImpl(MethodImplOptions.NoInlining)] internal static long Same(long value) => Doomed.same(value);
}

static class Doomed
{
    [DllImport("partner")] internal static extern long same(long value);

    static Doomed()
    {
        for (int i = 0; i < 100; i++) Outsider.Same(i);
        throw new FormatException();
    }

    internal static void Touch() { }
}

// What direct.rs calls in a Vm.
public static class Hosted
{
    [DllImport("partner")] public static extern int is_direct();

    public static int CountDirect() => Enumerable.Range(0, Program.Rounds).Sum(_ => is_direct());

    public static string BeDisturbed(long function)
    {
        for (int i = 0; i < Program.Rounds; i++) Program.CallIfGiven(0);
        int given = Program.CallIfGiven((nint)function);
        return $"direct: {given / 1000}, refused: {given % 1000}";
    }
}
