using System.Threading;
using System.Threading.Tasks;

namespace System.IO;

public class MemoryStream : Stream
{
    private readonly int origin;
    private readonly bool grows, writable, exposed;
    private byte[] store;
    private int position, length, capacity;
    private bool closed;

    public MemoryStream() : this(0) { }

    public MemoryStream(int capacity)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(capacity);
        (store, this.capacity) = (new byte[capacity], capacity);
        grows = writable = exposed = true;
    }

    public MemoryStream(byte[] buffer) : this(buffer, true) { }
    public MemoryStream(byte[] buffer, bool writable) : this(buffer, 0, Segment.Of(buffer).Length, writable, false) { }
    public MemoryStream(byte[] buffer, int index, int count) : this(buffer, index, count, true, false) { }
    public MemoryStream(byte[] buffer, int index, int count, bool writable) : this(buffer, index, count, writable, false) { }

    public MemoryStream(byte[] buffer, int index, int count, bool writable, bool publiclyVisible)
    {
        length = capacity = Segment.Indexed(buffer, index, count).Length;
        (store, origin, this.writable, exposed) = (buffer, index, writable, publiclyVisible);
    }

    public override bool CanRead => !closed;
    public override bool CanSeek => !closed;
    public override bool CanWrite => !closed && writable;
    public override long Length => Open.length;

    public override long Position
    {
        get => Open.position;
        set => Open.position = Size(value);
    }

    public virtual int Capacity
    {
        get => Open.capacity;
        set
        {
            if (value < Length) Fail.OutOfRange(nameof(value), "capacity was less than the current size.");
            if (value == capacity) return;
            if (!grows) throw new NotSupportedException("Memory stream is not expandable.");
            Array.Resize(ref store, capacity = value);
        }
    }

    private MemoryStream Open => closed ? throw Closed() : this;
    private Span<byte> Content => store.AsSpan(origin, length);

    /// <summary>A subclass may have overridden only the methods that take arrays, so spans must go through those.</summary>
    private bool IsSubclass => GetType() != typeof(MemoryStream);

    public override void Flush() { }
    public virtual byte[] ToArray() => Content.ToArray();
    public virtual byte[] GetBuffer() =>
        exposed ? store : throw new UnauthorizedAccessException("MemoryStream's internal buffer cannot be accessed.");
    public virtual void WriteTo(Stream stream) =>
        (stream ?? throw new ArgumentNullException(nameof(stream))).Write(store, origin, Open.length);
    public override int Read(byte[] buffer, int offset, int count) => Take(Segment.Of(buffer, offset, count));
    public override int Read(Span<byte> buffer) => IsSubclass ? base.Read(buffer) : Take(buffer);
    public override int ReadByte() => Open.position < length ? store[origin + position++] : -1;
    public override void Write(byte[] buffer, int offset, int count) => Segment.Of(buffer, offset, count).CopyTo(Advance(count));
    public override void WriteByte(byte value) => Advance(1)[0] = value;

    public override void Write(ReadOnlySpan<byte> buffer)
    {
        if (IsSubclass) base.Write(buffer);
        else buffer.CopyTo(Advance(buffer.Length));
    }

    public override void CopyTo(Stream destination, int bufferSize)
    {
        ValidateCopyToArguments(destination, bufferSize);
        if (IsSubclass) base.CopyTo(destination, bufferSize);
        else if (TakeRest() is { Count: > 0 } rest) destination.Write(store, rest.Offset, rest.Count);
    }

    public override Task CopyToAsync(Stream destination, int bufferSize, CancellationToken cancellationToken)
    {
        if (IsSubclass || closed) return base.CopyToAsync(destination, bufferSize, cancellationToken);
        ValidateCopyToArguments(destination, bufferSize);
        if (cancellationToken.IsCancellationRequested) return Task.FromCanceled(cancellationToken);
        return TakeRest() is { Count: > 0 } rest
            ? destination.WriteAsync(store, rest.Offset, rest.Count, cancellationToken) : Task.CompletedTask;
    }

    public virtual bool TryGetBuffer(out ArraySegment<byte> buffer)
    {
        buffer = exposed ? new ArraySegment<byte>(store, origin, length) : default;
        return exposed;
    }

    public override long Seek(long offset, SeekOrigin loc)
    {
        if (closed) throw Closed();
        long target = offset + loc switch
        {
            SeekOrigin.Begin => 0,
            SeekOrigin.Current => position,
            SeekOrigin.End => length,
            _ => throw new ArgumentException("Invalid seek origin."),
        };
        Size(Math.Max(offset, 0));
        if (target < 0) throw new IOException("An attempt was made to move the position before the beginning of the stream.");
        return Open.position = Size(target);
    }

    public override void SetLength(long value)
    {
        int size = Size(value);
        if (!CanWrite) throw Unwritable();
        Extend(size, clearedEnd: size);
        length = size;
        position = Math.Min(position, length);
    }

    protected override void Dispose(bool disposing) => closed |= disposing;

    private protected override bool FailsInTasks => true;
    internal override bool MayBlock => false;

    private static int Size(long value)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(value);
        ArgumentOutOfRangeException.ThrowIfGreaterThan(value, int.MaxValue);
        return (int)value;
    }

    private int Take(Span<byte> buffer)
    {
        int count = Math.Clamp(Open.length - position, 0, buffer.Length);
        if (count > 0) Content.Slice(position, count).CopyTo(buffer);
        position += count;
        return count;
    }

    private (int Offset, int Count) TakeRest()
    {
        int start = position, count = Math.Max(Open.length - position, 0);
        position += count;
        return (origin + start, count);
    }

    /// <summary>Moves past the bytes about to be written, and returns their place.</summary>
    private Span<byte> Advance(int count)
    {
        if (position + count < 0) throw new IOException("Stream was too long.");
        Extend(position + count, clearedEnd: position);
        position += count;
        return store.AsSpan(origin + position - count, count);
    }

    /// <summary>Clears only the new bytes before <paramref name="clearedEnd"/>, since the caller writes the others.</summary>
    private void Extend(int end, int clearedEnd)
    {
        if (!Open.writable) throw Unwritable();
        if (end > capacity) Capacity = Math.Max(Math.Max(end, 256), 2 * capacity);
        if (end <= length) return;
        if (clearedEnd > length) store.AsSpan(origin + length, clearedEnd - length).Clear();
        length = end;
    }
}
