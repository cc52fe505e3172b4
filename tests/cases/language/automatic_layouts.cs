// A struct that holds a reference, or leaves its layout open, has its fields where .NET puts them.
using System.Runtime.InteropServices;

[StructLayout(LayoutKind.Auto)] struct Small { public byte A; public short B; }
[StructLayout(LayoutKind.Auto, Pack = 2, Size = 40)] struct Loose { public Half A; public byte B; public double C; }
struct Named { public short A; public Guid B; public string C; public long D; }
[StructLayout(LayoutKind.Sequential, Pack = 2, Size = 3)] struct Overfull { public int A; public byte B; }

static unsafe class Program
{
    static long At(void* field, void* start) => (byte*)field - (byte*)start;

    static void Main()
    {
        Small small;
        Loose loose;
        Named named;
        Console.WriteLine($"{sizeof(Small)} {sizeof(Small?)} {At(&small.A, &small)}");
        Console.WriteLine($"{sizeof(Loose)} {At(&loose.A, &loose)} {At(&loose.B, &loose)} {At(&loose.C, &loose)}");
        Console.WriteLine($"{sizeof(Named)} {At(&named.A, &named)} {At(&named.B, &named)} {At(&named.D, &named)}");
        Console.WriteLine($"{sizeof(Overfull)} {sizeof((byte, long, byte))} {sizeof((int, int, int))} {sizeof((byte, byte, byte))}");
        var guid = new Guid("01020304-0506-0708-090a-0b0c0d0e0f10");
        Console.WriteLine(Convert.ToHexString(new ReadOnlySpan<byte>(&guid, 16)));
    }
}
