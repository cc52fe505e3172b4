namespace System.Buffers;

public interface IMemoryOwner<T> : IDisposable
{
    Memory<T> Memory { get; }
}

public abstract class MemoryPool<T> : IDisposable
{
    public static MemoryPool<T> Shared { get; } = new OverArrayPool();

    public abstract int MaxBufferSize { get; }

    public abstract IMemoryOwner<T> Rent(int minBufferSize = -1);
    public void Dispose() => Dispose(true);

    protected abstract void Dispose(bool disposing);

    private sealed class OverArrayPool : MemoryPool<T>
    {
        private const int UsualBytes = 4096;

        public override int MaxBufferSize => Array.MaxLength;

        public override IMemoryOwner<T> Rent(int minBufferSize = -1)
        {
            ArgumentOutOfRangeException.ThrowIfGreaterThan(minBufferSize, MaxBufferSize);
            return new Lease(ArrayPool<T>.Shared.Rent(minBufferSize == -1 ? (UsualBytes - 1) / Unsafe.SizeOf<T>() + 1 : minBufferSize));
        }

        protected override void Dispose(bool disposing) { }
    }

    private sealed class Lease(T[] array) : IMemoryOwner<T>
    {
        public Memory<T> Memory => array ?? throw new ObjectDisposedException(nameof(IMemoryOwner<>));

        public void Dispose()
        {
            if (array != null) ArrayPool<T>.Shared.Return(array);
            array = null;
        }
    }
}
