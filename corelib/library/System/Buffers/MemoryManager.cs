using System.Runtime.InteropServices;

namespace System.Buffers;

public interface IPinnable
{
    MemoryHandle Pin(int elementIndex);
    void Unpin();
}

public unsafe struct MemoryHandle(void* pointer, GCHandle handle = default, IPinnable pinnable = null) : IDisposable
{
    public void* Pointer { get; private set; } = pointer;

    public void Dispose()
    {
        if (handle.IsAllocated) handle.Free();
        pinnable?.Unpin();
        this = default;
    }
}

public abstract class MemoryManager<T> : IMemoryOwner<T>, IPinnable
{
    public virtual Memory<T> Memory => CreateMemory(GetSpan().Length);

    public abstract Span<T> GetSpan();
    public abstract MemoryHandle Pin(int elementIndex = 0);
    public abstract void Unpin();
    void IDisposable.Dispose() => Dispose(true);

    protected abstract void Dispose(bool disposing);
    protected Memory<T> CreateMemory(int length) => CreateMemory(0, length);

    protected Memory<T> CreateMemory(int start, int length)
    {
        if ((start | length) < 0) Fail.OutOfRange();
        return new(new ReadOnlyMemory<T>(this, start, length));
    }

    protected internal virtual bool TryGetArray(out ArraySegment<T> segment)
    {
        segment = default;
        return false;
    }
}
