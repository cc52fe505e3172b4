using System.Runtime.InteropServices;

namespace System.IO;

/// <summary>Reads and writes at any position in part of a buffer, which its maker vouches for.</summary>
public unsafe class UnmanagedMemoryAccessor : IDisposable
{
    private SafeBuffer owner;
    private byte* start;
    private FileAccess access;

    protected UnmanagedMemoryAccessor() { }
    public UnmanagedMemoryAccessor(SafeBuffer buffer, long offset, long capacity) : this(buffer, offset, capacity, FileAccess.Read) { }
    public UnmanagedMemoryAccessor(SafeBuffer buffer, long offset, long capacity, FileAccess access) =>
        Initialize(buffer, offset, capacity, access);

    public long Capacity { get; private set; }
    public bool CanRead => IsOpen && (access & FileAccess.Read) != 0;
    public bool CanWrite => IsOpen && (access & FileAccess.Write) != 0;
    protected bool IsOpen { get; private set; }

    public bool ReadBoolean(long position) => ReadByte(position) != 0;
    public byte ReadByte(long position) => Get<byte>(position);
    public sbyte ReadSByte(long position) => Get<sbyte>(position);
    public char ReadChar(long position) => Get<char>(position);
    public short ReadInt16(long position) => Get<short>(position);
    public ushort ReadUInt16(long position) => Get<ushort>(position);
    public int ReadInt32(long position) => Get<int>(position);
    public uint ReadUInt32(long position) => Get<uint>(position);
    public long ReadInt64(long position) => Get<long>(position);
    public ulong ReadUInt64(long position) => Get<ulong>(position);
    public float ReadSingle(long position) => Get<float>(position);
    public double ReadDouble(long position) => Get<double>(position);
    public decimal ReadDecimal(long position) => new(new ReadOnlySpan<int>(Range(position, sizeof(decimal), FileAccess.Read), 4));
    public void Read<T>(long position, out T structure) where T : struct => structure = Get<T>(position);

    public void Write(long position, bool value) => Put(position, (byte)(value ? 1 : 0));
    public void Write(long position, byte value) => Put(position, value);
    public void Write(long position, sbyte value) => Put(position, value);
    public void Write(long position, char value) => Put(position, value);
    public void Write(long position, short value) => Put(position, value);
    public void Write(long position, ushort value) => Put(position, value);
    public void Write(long position, int value) => Put(position, value);
    public void Write(long position, uint value) => Put(position, value);
    public void Write(long position, long value) => Put(position, value);
    public void Write(long position, ulong value) => Put(position, value);
    public void Write(long position, float value) => Put(position, value);
    public void Write(long position, double value) => Put(position, value);
    public void Write<T>(long position, ref T structure) where T : struct => Put(position, structure);

    public void Write(long position, decimal value) =>
        decimal.GetBits(value, new Span<int>(Range(position, sizeof(decimal), FileAccess.Write), 4));

    /// <summary>Reads as many of the elements as there are.</summary>
    public int ReadArray<T>(long position, T[] array, int offset, int count) where T : struct
    {
        Span<T> elements = SafeBuffer.Part(array, offset, count, nameof(offset));
        byte* first = Range(position, 1, FileAccess.Read);
        int present = (int)Math.Min(count, (Capacity - position) / SafeBuffer.StrideOf<T>());
        SafeBuffer.ReadElements(first, elements[..present]);
        return present;
    }

    public void WriteArray<T>(long position, T[] array, int offset, int count) where T : struct
    {
        Span<T> elements = SafeBuffer.Part(array, offset, count, nameof(offset));
        SafeBuffer.WriteElements<T>(Range(position, count * SafeBuffer.StrideOf<T>(), FileAccess.Write), elements);
    }

    public void Dispose() => Dispose(true);
    protected virtual void Dispose(bool disposing) => IsOpen = false;

    protected void Initialize(SafeBuffer buffer, long offset, long capacity, FileAccess access)
    {
        ArgumentNullException.ThrowIfNull(buffer);
        ArgumentOutOfRangeException.ThrowIfNegative(offset);
        ArgumentOutOfRangeException.ThrowIfNegative(capacity);
        byte* first = buffer.StartOfView(offset, capacity);
        if (access is < FileAccess.Read or > FileAccess.ReadWrite) Fail.OutOfRange(nameof(access));
        if (IsOpen) Fail.InvalidOperation("The accessor is already initialized.");
        start = first;
        (owner, Capacity, this.access, IsOpen) = (buffer, capacity, access, true);
    }

    private T Get<T>(long position) where T : struct => Unsafe.ReadUnaligned<T>(Range(position, SafeBuffer.SizeOf<T>(), FileAccess.Read));

    private void Put<T>(long position, T value) where T : struct =>
        Unsafe.WriteUnaligned(Range(position, SafeBuffer.SizeOf<T>(), FileAccess.Write), value);

    private byte* Range(long position, long length, FileAccess wanted)
    {
        ObjectDisposedException.ThrowIf(!IsOpen, this);
        if ((access & wanted) == 0) throw new NotSupportedException($"The accessor has no {wanted} access.");
        ArgumentOutOfRangeException.ThrowIfNegative(position);
        ArgumentOutOfRangeException.ThrowIfGreaterThanOrEqual(position, Capacity);
        if (length > Capacity - position) Fail.Argument("Too few bytes are left at this position.", nameof(position));
        ObjectDisposedException.ThrowIf(owner.IsClosed, owner);
        return start + position;
    }
}
