namespace System.Threading;

// What .NET keeps for old programs.
public sealed partial class Thread
{
    private static Dictionary<string, LocalDataStoreSlot> NamedSlots => field ??= [];

    public static LocalDataStoreSlot AllocateDataSlot() => new();
    public static void FreeNamedDataSlot(string name) => NamedSlots.Remove(name);
    public static object GetData(LocalDataStoreSlot slot) => CollectionErrors.NotNull(slot).Data.Value;
    public static void SetData(LocalDataStoreSlot slot, object data) => CollectionErrors.NotNull(slot).Data.Value = data;

    public static LocalDataStoreSlot GetNamedDataSlot(string name) =>
        NamedSlots.TryGetValue(name, out LocalDataStoreSlot slot) ? slot : AllocateNamedDataSlot(name);

    public static LocalDataStoreSlot AllocateNamedDataSlot(string name)
    {
        LocalDataStoreSlot slot = AllocateDataSlot();
        NamedSlots.Add(name, slot);
        return slot;
    }

    public void Abort() => ResetAbort();
    public void Abort(object stateInfo) => ResetAbort();
    public static void ResetAbort() => throw new PlatformNotSupportedException("Thread abort is not supported on this platform.");
    public void Suspend() => throw new PlatformNotSupportedException("A thread cannot be suspended.");
    public void Resume() => Suspend();
    public CompressedStack GetCompressedStack() => throw new InvalidOperationException("A thread has no compressed stack of its own.");
    public void SetCompressedStack(CompressedStack stack) => GetCompressedStack();

    // These are hints to a kind of host that .NET no longer has.
    public static void BeginCriticalRegion() { }
    public static void EndCriticalRegion() { }
    public static void BeginThreadAffinity() { }
    public static void EndThreadAffinity() { }

    // Apartments are COM's, so as on .NET for Linux there are none.
    public ApartmentState ApartmentState { get => GetApartmentState(); set => TrySetApartmentState(value); }
    public ApartmentState GetApartmentState() => ApartmentState.Unknown;
    public void DisableComObjectEagerCleanup() { }

    public bool TrySetApartmentState(ApartmentState state) =>
        Enum.IsDefined(state) ? state == ApartmentState.Unknown : throw new ArgumentOutOfRangeException(nameof(state));

    public void SetApartmentState(ApartmentState state)
    {
        if (!TrySetApartmentState(state)) throw new PlatformNotSupportedException("A thread has no COM apartment on this system.");
    }

    public static sbyte VolatileRead(ref sbyte address) => address;
    public static void VolatileWrite(ref sbyte address, sbyte value) => address = value;
    public static byte VolatileRead(ref byte address) => address;
    public static void VolatileWrite(ref byte address, byte value) => address = value;
    public static short VolatileRead(ref short address) => address;
    public static void VolatileWrite(ref short address, short value) => address = value;
    public static ushort VolatileRead(ref ushort address) => address;
    public static void VolatileWrite(ref ushort address, ushort value) => address = value;
    public static int VolatileRead(ref int address) => address;
    public static void VolatileWrite(ref int address, int value) => address = value;
    public static uint VolatileRead(ref uint address) => address;
    public static void VolatileWrite(ref uint address, uint value) => address = value;
    public static long VolatileRead(ref long address) => address;
    public static void VolatileWrite(ref long address, long value) => address = value;
    public static ulong VolatileRead(ref ulong address) => address;
    public static void VolatileWrite(ref ulong address, ulong value) => address = value;
    public static nint VolatileRead(ref nint address) => address;
    public static void VolatileWrite(ref nint address, nint value) => address = value;
    public static nuint VolatileRead(ref nuint address) => address;
    public static void VolatileWrite(ref nuint address, nuint value) => address = value;
    public static float VolatileRead(ref float address) => address;
    public static void VolatileWrite(ref float address, float value) => address = value;
    public static double VolatileRead(ref double address) => address;
    public static void VolatileWrite(ref double address, double value) => address = value;
    public static object VolatileRead(ref object address) => address;
    public static void VolatileWrite(ref object address, object value) => address = value;
}

/// <summary>As on .NET, it holds nothing, since code has no permissions to capture.</summary>
public sealed class CompressedStack : Runtime.Serialization.ISerializable
{
    private CompressedStack() { }

    public static CompressedStack Capture() => new();
    public static CompressedStack GetCompressedStack() => new();
    public CompressedStack CreateCopy() => this;

    public static void Run(CompressedStack compressedStack, ContextCallback callback, object state)
    {
        ArgumentNullException.ThrowIfNull(compressedStack);
        callback(state);
    }

    public void GetObjectData(Runtime.Serialization.SerializationInfo info, Runtime.Serialization.StreamingContext context) =>
        throw new PlatformNotSupportedException();
}
