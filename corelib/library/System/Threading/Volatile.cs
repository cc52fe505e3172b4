namespace System.Threading;

/// <summary>Threads take turns, so plain reads and writes are already ordered.</summary>
public static class Volatile
{
    public static bool Read(ref readonly bool location) => location;
    public static void Write(ref bool location, bool value) => location = value;
    public static sbyte Read(ref readonly sbyte location) => location;
    public static void Write(ref sbyte location, sbyte value) => location = value;
    public static byte Read(ref readonly byte location) => location;
    public static void Write(ref byte location, byte value) => location = value;
    public static short Read(ref readonly short location) => location;
    public static void Write(ref short location, short value) => location = value;
    public static ushort Read(ref readonly ushort location) => location;
    public static void Write(ref ushort location, ushort value) => location = value;
    public static int Read(ref readonly int location) => location;
    public static void Write(ref int location, int value) => location = value;
    public static uint Read(ref readonly uint location) => location;
    public static void Write(ref uint location, uint value) => location = value;
    public static long Read(ref readonly long location) => location;
    public static void Write(ref long location, long value) => location = value;
    public static ulong Read(ref readonly ulong location) => location;
    public static void Write(ref ulong location, ulong value) => location = value;
    public static nint Read(ref readonly nint location) => location;
    public static void Write(ref nint location, nint value) => location = value;
    public static nuint Read(ref readonly nuint location) => location;
    public static void Write(ref nuint location, nuint value) => location = value;
    public static float Read(ref readonly float location) => location;
    public static void Write(ref float location, float value) => location = value;
    public static double Read(ref readonly double location) => location;
    public static void Write(ref double location, double value) => location = value;
    public static T Read<T>(ref readonly T location) where T : class => location;
    public static void Write<T>(ref T location, T value) where T : class => location = value;
    public static void ReadBarrier() { }
    public static void WriteBarrier() { }
}
