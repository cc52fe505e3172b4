namespace System.Buffers;

public interface IBufferWriter<T>
{
    void Advance(int count);
    Memory<T> GetMemory(int sizeHint = 0);
    Span<T> GetSpan(int sizeHint = 0);
}

public sealed class ArrayBufferWriter<T> : IBufferWriter<T>
{
    private const int FirstCapacity = 256;

    private T[] items = [];

    public ArrayBufferWriter() { }

    public ArrayBufferWriter(int initialCapacity) =>
        items = initialCapacity > 0 ? new T[initialCapacity] : throw new ArgumentException(null, nameof(initialCapacity));

    public int WrittenCount { get; private set; }
    public int Capacity => items.Length;
    public int FreeCapacity => items.Length - WrittenCount;
    public ReadOnlyMemory<T> WrittenMemory => items.AsMemory(0, WrittenCount);
    public ReadOnlySpan<T> WrittenSpan => items.AsSpan(0, WrittenCount);

    public void ResetWrittenCount() => WrittenCount = 0;
    public Span<T> GetSpan(int sizeHint = 0) => GetMemory(sizeHint).Span;

    public Memory<T> GetMemory(int sizeHint = 0)
    {
        if (sizeHint < 0) Fail.Argument(null, nameof(sizeHint));
        if (Math.Max(sizeHint, 1) > FreeCapacity)
        {
            long wanted = (long)Capacity + Math.Max(sizeHint, Capacity == 0 ? FirstCapacity : Capacity);
            if ((long)WrittenCount + Math.Max(sizeHint, 1) > Array.MaxLength) throw new OutOfMemoryException();
            Array.Resize(ref items, (int)Math.Min(wanted, Array.MaxLength));
        }
        return items.AsMemory(WrittenCount);
    }

    public void Advance(int count)
    {
        if (count < 0) Fail.Argument(null, nameof(count));
        if (count > FreeCapacity) Fail.InvalidOperation($"Cannot advance past the end of the buffer, which has a size of {Capacity}.");
        WrittenCount += count;
    }

    public void Clear()
    {
        Array.Clear(items, 0, WrittenCount);
        WrittenCount = 0;
    }
}

public static class BuffersExtensions
{
    public static void Write<T>(this IBufferWriter<T> writer, ReadOnlySpan<T> value)
    {
        do
        {
            Span<T> room = writer.GetSpan();
            int count = Math.Min(room.Length, value.Length);
            if (count == 0 && !value.IsEmpty) Fail.OutOfRange(nameof(writer));
            value[..count].CopyTo(room);
            writer.Advance(count);
            value = value[count..];
        }
        while (!value.IsEmpty);
    }
}
