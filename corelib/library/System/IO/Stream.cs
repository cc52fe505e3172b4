using System.Runtime.InteropServices;
using System.Threading;
using System.Threading.Tasks;

namespace System.IO;

public abstract class Stream : MarshalByRefObject, IDisposable, IAsyncDisposable
{
    private const int CopyBlockSize = 81920;

    public static readonly Stream Null = new NullStream();

    /// <summary>The last read or write that was given to the pool.</summary>
    private QueuedWork lastQueued;

    public abstract bool CanRead { get; }
    public abstract bool CanWrite { get; }
    public abstract bool CanSeek { get; }
    public abstract long Length { get; }
    public abstract long Position { get; set; }
    public virtual bool CanTimeout => false;
    public virtual int ReadTimeout { get => throw NoTimeouts(); set => throw NoTimeouts(); }
    public virtual int WriteTimeout { get => throw NoTimeouts(); set => throw NoTimeouts(); }

    public abstract void Flush();
    public abstract long Seek(long offset, SeekOrigin origin);
    public abstract void SetLength(long value);
    public abstract int Read(byte[] buffer, int offset, int count);
    public abstract void Write(byte[] buffer, int offset, int count);

    public static Stream Synchronized(Stream stream) => CollectionErrors.NotNull(stream) as SynchronizedStream ?? new SynchronizedStream(stream);
    public void Dispose() => Close();

    public virtual void Close()
    {
        Dispose(true);
        GC.SuppressFinalize(this);
    }

    public virtual void Write(ReadOnlySpan<byte> buffer) => Write(buffer.ToArray(), 0, buffer.Length);
    public virtual void WriteByte(byte value) => Write([value], 0, 1);

    public virtual int Read(Span<byte> buffer)
    {
        var block = new byte[buffer.Length];
        int count = Read(block, 0, block.Length);
        if ((uint)count > (uint)block.Length) throw new IOException("Stream was too long.");
        block.AsSpan(0, count).CopyTo(buffer);
        return count;
    }

    public virtual int ReadByte()
    {
        var one = new byte[1];
        return Read(one, 0, 1) == 0 ? -1 : one[0];
    }

    public void ReadExactly(Span<byte> buffer) => ReadAtLeast(buffer, buffer.Length);
    public void ReadExactly(byte[] buffer, int offset, int count) => ReadExactly(Segment.Of(buffer, offset, count));

    public int ReadAtLeast(Span<byte> buffer, int minimumBytes, bool throwOnEndOfStream = true)
    {
        ValidateMinimum(minimumBytes, buffer.Length);
        int filled = 0;
        while (filled < minimumBytes && Read(buffer[filled..]) is > 0 and var count) filled += count;
        return filled >= minimumBytes || !throwOnEndOfStream ? filled : throw EndOfStreamException.Reached();
    }

    public void CopyTo(Stream destination) => CopyTo(destination, CopyBlockSize);

    public virtual void CopyTo(Stream destination, int bufferSize)
    {
        ValidateCopyToArguments(destination, bufferSize);
        RequireReadable();
        var block = new byte[BlockSize(bufferSize)];
        while (Read(block, 0, block.Length) is > 0 and var count) destination.Write(block, 0, count);
    }

    public Task CopyToAsync(Stream destination) => CopyToAsync(destination, CopyBlockSize, default);
    public Task CopyToAsync(Stream destination, int bufferSize) => CopyToAsync(destination, bufferSize, default);
    public Task CopyToAsync(Stream destination, CancellationToken cancellationToken) =>
        CopyToAsync(destination, CopyBlockSize, cancellationToken);

    public virtual Task CopyToAsync(Stream destination, int bufferSize, CancellationToken cancellationToken)
    {
        ValidateCopyToArguments(destination, bufferSize);
        RequireReadable();
        return Copy();

        async Task Copy()
        {
            var block = new byte[BlockSize(bufferSize)];
            while (await ReadAsync(block, cancellationToken).ConfigureAwait(false) is > 0 and var count)
                await destination.WriteAsync(block.AsMemory(0, count), cancellationToken).ConfigureAwait(false);
        }
    }

    public virtual ValueTask DisposeAsync() => new(AtOnce.Run(Dispose));
    public Task FlushAsync() => FlushAsync(default);
    public Task<int> ReadAsync(byte[] buffer, int offset, int count) => ReadAsync(buffer, offset, count, default);
    public Task WriteAsync(byte[] buffer, int offset, int count) => WriteAsync(buffer, offset, count, default);
    public virtual ValueTask WriteAsync(ReadOnlyMemory<byte> buffer, CancellationToken cancellationToken = default) =>
        new(WriteAsync(buffer.ToArray(), 0, buffer.Length, cancellationToken));

    public virtual Task FlushAsync(CancellationToken cancellationToken)
    {
        if (!cancellationToken.IsCancellationRequested) RequireOpen();
        return AtOnce.Run(Flush, cancellationToken);
    }

    public virtual Task<int> ReadAsync(byte[] buffer, int offset, int count, CancellationToken cancellationToken)
    {
        ValidateBufferArguments(buffer, offset, count);
        if (!cancellationToken.IsCancellationRequested && !FailsInTasks) RequireReadable();
        return Start(() => Read(buffer, offset, count), cancellationToken);
    }

    public virtual Task WriteAsync(byte[] buffer, int offset, int count, CancellationToken cancellationToken)
    {
        ValidateBufferArguments(buffer, offset, count);
        if (!cancellationToken.IsCancellationRequested && !FailsInTasks) RequireWritable();
        return StartWrite(buffer, offset, count, cancellationToken);
    }

    public virtual ValueTask<int> ReadAsync(Memory<byte> buffer, CancellationToken cancellationToken = default)
    {
        if (MemoryMarshal.TryGetArray<byte>(buffer, out var own)) return new(ReadAsync(own.Array, own.Offset, own.Count, cancellationToken));
        var block = new byte[buffer.Length];
        return AtOnce.CopyWhenRead(ReadAsync(block, 0, block.Length, cancellationToken), block, buffer);
    }

    public ValueTask<int> ReadAtLeastAsync(
        Memory<byte> buffer, int minimumBytes, bool throwOnEndOfStream = true, CancellationToken cancellationToken = default)
    {
        ValidateMinimum(minimumBytes, buffer.Length);
        return Fill();

        async ValueTask<int> Fill()
        {
            int filled = 0;
            while (filled < minimumBytes && await ReadAsync(buffer[filled..], cancellationToken).ConfigureAwait(false) is > 0 and var count)
                filled += count;
            return filled >= minimumBytes || !throwOnEndOfStream ? filled : throw EndOfStreamException.Reached();
        }
    }

    public async ValueTask ReadExactlyAsync(Memory<byte> buffer, CancellationToken cancellationToken = default) =>
        await ReadAtLeastAsync(buffer, buffer.Length, true, cancellationToken).ConfigureAwait(false);

    public ValueTask ReadExactlyAsync(byte[] buffer, int offset, int count, CancellationToken cancellationToken = default)
    {
        ValidateBufferArguments(buffer, offset, count);
        return ReadExactlyAsync(buffer.AsMemory(offset, count), cancellationToken);
    }

    public virtual IAsyncResult BeginRead(byte[] buffer, int offset, int count, AsyncCallback callback, object state)
    {
        ValidateBufferArguments(buffer, offset, count);
        RequireOpen();
        if (!CanRead) throw Unreadable();
        return TaskToAsyncResult.Begin(Start(() => Read(buffer, offset, count), default), callback, state);
    }

    public virtual IAsyncResult BeginWrite(byte[] buffer, int offset, int count, AsyncCallback callback, object state)
    {
        ValidateBufferArguments(buffer, offset, count);
        RequireOpen();
        if (!CanWrite) throw Unwritable();
        return TaskToAsyncResult.Begin(StartWrite(buffer, offset, count, default), callback, state);
    }

    public virtual int EndRead(IAsyncResult asyncResult) => TaskToAsyncResult.End<int>(asyncResult);
    public virtual void EndWrite(IAsyncResult asyncResult) => TaskToAsyncResult.End(asyncResult);

    protected virtual void Dispose(bool disposing) { }
    protected virtual void ObjectInvariant() { }
    protected virtual WaitHandle CreateWaitHandle() => new ManualResetEvent(false);
    protected static void ValidateBufferArguments(byte[] buffer, int offset, int count) => Segment.Of(buffer, offset, count);

    protected static void ValidateCopyToArguments(Stream destination, int bufferSize)
    {
        ArgumentNullException.ThrowIfNull(destination);
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(bufferSize);
        if (!destination.CanWrite)
            throw destination.CanRead ? Unwritable()
                : new ObjectDisposedException(destination.GetType().Name, "Cannot access a closed Stream.");
    }

    /// <summary>Whether a stream that is closed, or goes the other way, fails an operation's task rather than its call.</summary>
    private protected virtual bool FailsInTasks => false;

    /// <summary>Only some streams say that they are closed before a flush or a <c>Begin</c> method starts.</summary>
    private protected virtual void RequireOpen() { }

    /// <summary>Whether a read or a write may have to wait for another thread or process, as that of a program's stream may.</summary>
    internal virtual bool MayBlock => !Natives.IsOfLibraryClass(this);

    /// <summary>Work that a halt has cut off never ends, and must not hold up what comes later.</summary>
    private Task LastQueued => lastQueued?.Era == LockHolder.LastGone ? lastQueued.Task : Task.CompletedTask;

    private TTask Remember<TTask>(TTask queued) where TTask : Task
    {
        lastQueued = new(queued, LockHolder.LastGone);
        return queued;
    }

    private sealed class QueuedWork(Task task, long era)
    {
        internal Task Task => task;
        internal long Era => era;
    }

    /// <summary>Work that may block goes to the pool, one piece after another.</summary>
    private Task<T> Start<T>(Func<T> work, CancellationToken token)
    {
        if (token.IsCancellationRequested || !MayBlock) return AtOnce.Run(work, token);
        return Remember(LastQueued.Then(work, null, default, TaskContinuationOptions.DenyChildAttach, TaskScheduler.Default));
    }

    private Task StartWrite(byte[] buffer, int offset, int count, CancellationToken token)
    {
        Action write = () => Write(buffer, offset, count);
        if (token.IsCancellationRequested || !MayBlock) return AtOnce.Run(write, token);
        return Remember(LastQueued.Then(write, null, default, TaskContinuationOptions.DenyChildAttach, TaskScheduler.Default));
    }

    private void RequireReadable()
    {
        if (!CanRead) throw CanWrite ? Unreadable() : Closed();
    }

    private void RequireWritable()
    {
        if (!CanWrite) throw CanRead ? Unwritable() : Closed();
    }

    /// <summary>.NET copies through a pooled array, and a stream can see its size.</summary>
    private static int BlockSize(int bufferSize) =>
        bufferSize > 1 << 30 ? bufferSize : (int)Numerics.BitOperations.RoundUpToPowerOf2((uint)Math.Max(bufferSize, 16));

    private static void ValidateMinimum(int minimumBytes, int length)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(minimumBytes);
        if (minimumBytes > length) Fail.OutOfRange(nameof(minimumBytes), "Must not be greater than the length of the buffer.");
    }

    private protected virtual Exception Closed() => new ObjectDisposedException(null, "Cannot access a closed Stream.");
    private protected static NotSupportedException Unreadable() => new("Stream does not support reading.");
    private protected static NotSupportedException Unwritable() => new("Stream does not support writing.");
    private protected static NotSupportedException Unseekable() => new("Stream does not support seeking.");
    private static InvalidOperationException NoTimeouts() => new("Timeouts are not supported on this stream.");

    private sealed class NullStream : Stream
    {
        public override bool CanRead => true;
        public override bool CanWrite => true;
        public override bool CanSeek => true;
        public override long Length => 0;
        public override long Position { get => 0; set { } }

        public override void Flush() { }
        public override long Seek(long offset, SeekOrigin origin) => 0;
        public override void SetLength(long value) { }
        public override int Read(byte[] buffer, int offset, int count) => 0;
        public override void Write(byte[] buffer, int offset, int count) { }
    }
}
