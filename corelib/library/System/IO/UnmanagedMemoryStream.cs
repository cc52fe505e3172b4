using System.Runtime.InteropServices;

namespace System.IO;

/// <summary>A stream over memory that its maker vouches for, or over the bytes of a resource.</summary>
public unsafe class UnmanagedMemoryStream : Stream
{
    private readonly byte[] resource;
    private SafeBuffer owner;
    private byte* start;
    private long length, capacity, position;
    private FileAccess access;
    private bool isOpen;

    protected UnmanagedMemoryStream() { }
    public UnmanagedMemoryStream(byte* pointer, long length) : this(pointer, length, length, FileAccess.Read) { }
    public UnmanagedMemoryStream(byte* pointer, long length, long capacity, FileAccess access) => Initialize(pointer, length, capacity, access);
    public UnmanagedMemoryStream(SafeBuffer buffer, long offset, long length) : this(buffer, offset, length, FileAccess.Read) { }
    public UnmanagedMemoryStream(SafeBuffer buffer, long offset, long length, FileAccess access) => Initialize(buffer, offset, length, access);

    internal UnmanagedMemoryStream(byte[] resource) =>
        (this.resource, length, capacity, access, isOpen) = (resource, resource.Length, resource.Length, FileAccess.Read, true);

    public override bool CanRead => isOpen && (access & FileAccess.Read) != 0;
    public override bool CanWrite => isOpen && (access & FileAccess.Write) != 0;
    public override bool CanSeek => isOpen;
    public override long Length => Open.length;
    public long Capacity => Open.capacity;

    public override long Position
    {
        get => Open.position;
        set
        {
            ArgumentOutOfRangeException.ThrowIfNegative(value);
            Open.position = value;
        }
    }

    public byte* PositionPointer
    {
        get => Position <= capacity ? Start + position : throw new IndexOutOfRangeException("The position is beyond the stream's capacity.");
        set => Seek(value - Start, SeekOrigin.Begin);
    }

    private UnmanagedMemoryStream Open => isOpen ? this : throw new ObjectDisposedException(null, "Cannot access a closed Stream.");

    private byte* Start
    {
        get
        {
            if (owner != null) throw new NotSupportedException("A stream over a SafeBuffer gives no pointer.");
            return resource is null ? start : throw Fail.Lacking("A resource's stream has no fixed address.");
        }
    }

    /// <summary>The memory, unless the buffer that owns it has released it.</summary>
    private byte* Memory => owner is { IsClosed: true } ? throw new ObjectDisposedException(owner.GetType().FullName) : start;

    public override void Flush() => _ = Open;

    public override int Read(byte[] buffer, int offset, int count)
    {
        ValidateBufferArguments(buffer, offset, count);
        return Take(buffer.AsSpan(offset, count));
    }

    public override int Read(Span<byte> buffer) => GetType() == typeof(UnmanagedMemoryStream) ? Take(buffer) : base.Read(buffer);

    public override int ReadByte()
    {
        byte value = 0;
        return Take(new Span<byte>(ref value)) == 0 ? -1 : value;
    }

    public override void Write(byte[] buffer, int offset, int count)
    {
        ValidateBufferArguments(buffer, offset, count);
        Put(buffer.AsSpan(offset, count));
    }

    public override void Write(ReadOnlySpan<byte> buffer)
    {
        if (GetType() == typeof(UnmanagedMemoryStream)) Put(buffer);
        else base.Write(buffer);
    }

    public override void WriteByte(byte value) => Put([value]);

    public override long Seek(long offset, SeekOrigin loc)
    {
        _ = Open;
        long target = offset + loc switch
        {
            SeekOrigin.Begin => 0,
            SeekOrigin.Current => position,
            SeekOrigin.End => length,
            _ => throw new ArgumentException("Invalid seek origin."),
        };
        return position = target >= 0 ? target : throw new IOException("An attempt was made to move the position before the beginning of the stream.");
    }

    public override void SetLength(long value)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(value);
        if (!Open.Allows(FileAccess.Write)) throw new NotSupportedException("Stream does not support writing.");
        if (value > capacity) throw new IOException("Unable to expand length of this stream beyond its capacity.");
        GrowTo(value);
        (length, position) = (value, Math.Min(position, value));
    }

    protected void Initialize(byte* pointer, long length, long capacity, FileAccess access)
    {
        if (pointer is null) Fail.Null(nameof(pointer));
        ArgumentOutOfRangeException.ThrowIfNegative(length);
        ArgumentOutOfRangeException.ThrowIfLessThan(capacity, length, nameof(length));
        if (access is < FileAccess.Read or > FileAccess.ReadWrite) Fail.OutOfRange(nameof(access));
        if (isOpen) Fail.InvalidOperation("The method cannot be called twice on the same instance.");
        start = pointer;
        (this.length, this.capacity, this.access, isOpen) = (length, capacity, access, true);
    }

    protected void Initialize(SafeBuffer buffer, long offset, long length, FileAccess access)
    {
        ArgumentNullException.ThrowIfNull(buffer);
        ArgumentOutOfRangeException.ThrowIfNegative(offset);
        ArgumentOutOfRangeException.ThrowIfNegative(length);
        Initialize(buffer.StartOfView(offset, length), length, length, access);
        owner = buffer;
    }

    protected override void Dispose(bool disposing) => isOpen = false;

    private protected override bool FailsInTasks => true;
    internal override bool MayBlock => false;

    private bool Allows(FileAccess wanted) => (access & wanted) != 0;

    private int Take(Span<byte> buffer)
    {
        if (!Open.Allows(FileAccess.Read)) throw new NotSupportedException("Stream does not support reading.");
        int count = (int)Math.Clamp(length - position, 0, buffer.Length);
        if (count > 0) (resource is null ? new Span<byte>(Memory + position, count) : resource.AsSpan((int)position, count)).CopyTo(buffer);
        position += count;
        return count;
    }

    private void Put(ReadOnlySpan<byte> bytes)
    {
        if (!Open.Allows(FileAccess.Write)) throw new NotSupportedException("Stream does not support writing.");
        if (bytes.Length > capacity - position) throw new NotSupportedException("Unable to expand length of this stream beyond its capacity.");
        GrowTo(position);
        bytes.CopyTo(new Span<byte>(Memory + position, bytes.Length));
        position += bytes.Length;
        length = Math.Max(length, position);
    }

    private void GrowTo(long size)
    {
        if (size > length) NativeMemory.Clear(Memory + length, (nuint)(size - length));
    }
}
