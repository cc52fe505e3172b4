// Safe C# that reaches for memory by way of the library. Each attempt ends in an exception.
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

Show("span over null", () => { new Span<long>(ref default(Holder<long>).Target).Clear(); return null; });
Show("read-only span over null", () => new ReadOnlySpan<long>(in default(Holder<long>).Target).ToArray());
Show("part of a null vector", () => default(Holder<Vector4>).Target[3] = 1);
Show("row of a null matrix", () => default(Holder<Matrix4x4>).Target[3] = default);
Show("vector from one float", () =>
    typeof(Vector4).GetMethod("LoadUnsafe", [typeof(float).MakeByRefType()]).Invoke(null, [1f]));
Show("union written", () => { typeof(Union).GetField("Text").SetValue(new Union(), "text"); return null; });
Show("union read", () => typeof(Union).GetField("Bytes").GetValue(new Union()));
Show("boxed pointer", () => Array.CreateInstance(typeof(int).MakePointerType(), 1).GetValue(0).ToString());
Show("array of byrefs", () => Array.CreateInstance(typeof(int).MakeByRefType(), 1));
Show("array of spans", () => Array.CreateInstance(typeof(Span<int>), 1));
Show("blank weak reference", () => ((Weak)RuntimeHelpers.GetUninitializedObject(typeof(Weak))).Target = "text");
Show("weak reference before its constructor", () => new Early("text"));
Show("list constructed again", () =>
{
    Numbers numbers = [1, 2, 3];
    typeof(Numbers).GetConstructor([]).Invoke(numbers, null);
    return CollectionsMarshal.AsSpan(numbers)[2];
});
Show("buffer at any address", () => new Anywhere(8).Read<long>(0));
Show("buffer sized by reflection", () =>
    typeof(SafeBuffer).GetMethod("Initialize", [typeof(ulong)]).CreateDelegate<Action<SafeBuffer, ulong>>());
Show("accessor over a buffer", () => new UnmanagedMemoryAccessor(null, 0, 8));
Show("stream over a buffer", () => new UnmanagedMemoryStream((SafeBuffer)null, 0, 8));
Show("accessor by reflection", () => Activator.CreateInstance(typeof(UnmanagedMemoryAccessor), null, 0L, 8L));
Show("struct from an accessor", () => { new Unopened().Read(0, out RuntimeMethodHandle forged); return forged; });
Show("handle replaced", () => { Marshal.InitHandle(null, 8); return null; });
Show("handle of another type", () => GCHandle<string>.FromIntPtr((nint)GCHandle.Alloc(new byte[1])).Target);

static void Show(string label, Func<object> compute)
{
    try { Console.WriteLine($"{label}: {compute() ?? "null"}"); }
    catch (Exception e) { Console.WriteLine($"{label}: {e.GetBaseException().GetType().Name}"); }
}

ref struct Holder<T>
{
    public ref T Target;
}

[StructLayout(LayoutKind.Explicit)]
struct Union
{
    [FieldOffset(0)] public string Text;
    [FieldOffset(0)] public byte[] Bytes;
}

class Weak() : WeakReference(null);

class Early(string text) : WeakReference(((Early)new Func<string>(() => text).Target).Target = "text")
{
    public string Text => text;
}

class Numbers : List<int>;

class Anywhere : SafeBuffer
{
    public Anywhere(nint address) : base(ownsHandle: false)
    {
        SetHandle(address);
        Initialize(8);
    }

    protected override bool ReleaseHandle() => true;
}

class Unopened : UnmanagedMemoryAccessor;
