// Handles that count their users, buffers and their views, typed GC handles, and error codes.
using System.Runtime.InteropServices;
using Microsoft.Win32.SafeHandles;

var shared = new Numbered(7, owns: true);
bool added = false;
shared.DangerousAddRef(ref added);
shared.Dispose();
shared.Dispose();
Show("in use", () => (added, shared.IsClosed, shared.DangerousGetHandle()));
Marshal.SetLastPInvokeError(2);
shared.DangerousRelease();
Show("released", () => (shared.IsClosed, Marshal.GetLastWin32Error(), Marshal.GetHRForLastWin32Error()));
Try("used late", () => shared.DangerousAddRef(ref added));
Try("released twice", shared.DangerousRelease);
new Numbered(8, owns: false).Dispose();
new Numbered(-1, owns: true).Dispose();
using (var given = new Numbered(9, owns: true)) given.SetHandleAsInvalid();
using (var critical = new Critical()) critical.Close();

var block = new Block();
Show("no size yet", () => block.ByteLength);
block.Initialize<Triple>(8);
block.WriteArray(0, [new Triple(1, 2, 3), new Triple(4, 5, 6)], 0, 2);
Show("elements are aligned", () => (block.ByteLength, block.Read<ulong>(0).ToString("x"), block.Read<Triple>(4)));
Show("past the end", () => block.Read<long>(25));
Show("far past the end", () => block.Read<long>(ulong.MaxValue));
Show("references", () => block.Read<KeyValuePair<string, int>>(0));

var accessor = new UnmanagedMemoryAccessor(block, 8, 24, FileAccess.ReadWrite);
accessor.Write(0, -1.5m);
accessor.Write(16, true);
accessor.Write(17, 'x');
Show("accessor", () => (accessor.ReadDecimal(0), accessor.ReadInt32(0), accessor.ReadInt32(12), accessor.ReadBoolean(16), block.Read<char>(25)));
Show("as many as fit", () => accessor.ReadArray(12, new int[9], 0, 9));
Show("too few bytes", () => accessor.ReadInt64(20));
Show("outside", () => accessor.ReadByte(24));
Show("before", () => accessor.ReadByte(-1));
Show("too long", () => new UnmanagedMemoryAccessor(block, 8, 25));
Try("read-only", () => new UnmanagedMemoryAccessor(block, 0, 8).Write(0, 1));
var stream = new UnmanagedMemoryStream(block, 4, 3, FileAccess.ReadWrite);
stream.WriteByte(40);
Show("stream", () => (stream.ReadByte(), stream.Length, block.Read<Triple>(4)));
unsafe
{
    Show("its pointer", () => (nint)stream.PositionPointer);
    byte* start = null;
    block.AcquirePointer(ref start);
    block.Dispose();
    Console.WriteLine($"acquired: {start[4]}");
    block.ReleasePointer();
}
Show("accessor after release", () => accessor.ReadByte(0));
Show("stream after release", () => stream.ReadByte());

int[] numbers = [1, 2, 3];
var pinned = new PinnedGCHandle<int[]>(numbers);
unsafe
{
    int* data = pinned.GetAddressOfArrayData();
    GC.Collect();
    data[1] = 20;
    Console.WriteLine($"pinned: {numbers[1]} {Marshal.UnsafeAddrOfPinnedArrayElement(numbers, 2) - (nint)data}");
}
pinned.Dispose();
pinned.Dispose();
Show("disposed", () => pinned.Target);
Show("pinned references", () => new PinnedGCHandle<string[]>(["text"]).Target[0]);
Show("through a number", () => GCHandle<int[]>.FromIntPtr(GCHandle<int[]>.ToIntPtr(new(numbers))).Target == numbers);
Show("weak", () => new WeakGCHandle<int[]>(numbers).TryGetTarget(out int[] target) && target == numbers);

var secret = new System.Security.SecureString();
foreach (char letter in "sécret") secret.AppendChar(letter);
nint wide = Marshal.SecureStringToGlobalAllocUnicode(secret), narrow = Marshal.SecureStringToCoTaskMemAnsi(secret);
Show("revealed", () => (Marshal.PtrToStringUni(wide), Marshal.PtrToStringAuto(narrow)));
Marshal.ZeroFreeGlobalAllocUnicode(wide);
Marshal.ZeroFreeCoTaskMemAnsi(narrow);

foreach (uint code in new uint[] { 0, 1, 0x80070057, 0x80070002, 0x80131509, 0x80001234 })
{
    Show($"{code:x}", () => Marshal.GetExceptionForHR((int)code) is { } e ? (e.GetType(), (uint)Marshal.GetHRForException(e) == code) : null);
}
Try("thrown", () => Marshal.ThrowExceptionForHR(unchecked((int)0x80004001), -1));

static void Show(string label, Func<object> compute)
{
    try { Console.WriteLine($"{label}: {compute() ?? "null"}"); }
    catch (Exception e) { Console.WriteLine($"{label}: {e.GetType().Name} {(e as ArgumentException)?.ParamName}".TrimEnd()); }
}

static void Try(string label, Action act) => Show(label, () => { act(); return "done"; });

record struct Triple(byte A, byte B, byte C);

class Numbered : SafeHandleZeroOrMinusOneIsInvalid
{
    public Numbered(nint number, bool owns) : base(owns) => SetHandle(number);

    protected override bool ReleaseHandle()
    {
        Console.WriteLine($"releasing {handle}");
        Marshal.SetLastPInvokeError(99);
        return true;
    }
}

class Critical : CriticalHandleMinusOneIsInvalid
{
    public Critical() => SetHandle(0);

    protected override bool ReleaseHandle()
    {
        Console.WriteLine($"releasing a critical handle: {IsClosed}");
        return true;
    }
}

unsafe class Block : SafeBuffer
{
    public Block() : base(ownsHandle: true) => SetHandle((nint)NativeMemory.AllocZeroed(32));

    protected override bool ReleaseHandle()
    {
        Console.WriteLine("freeing the block");
        NativeMemory.Free((void*)handle);
        return true;
    }
}
