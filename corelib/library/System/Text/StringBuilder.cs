using System.Runtime.Serialization;

namespace System.Text;

/// <summary>One growing array of characters. The library's own formatting borrows builders from a small pool.</summary>
[Serializable]
public sealed partial class StringBuilder : ISerializable
{
    private const int DefaultCapacity = 16;
    private const int LargestPooled = 1024;

    private static StringBuilder firstFree;

    private char[] chars;
    private int length;
    private StringBuilder nextFree;

    public StringBuilder() => chars = new char[DefaultCapacity];
    public StringBuilder(int capacity) : this(capacity, int.MaxValue) { }
    public StringBuilder(string value) : this(value, DefaultCapacity) { }
    public StringBuilder(string value, int capacity)
        : this(capacity < 0 ? capacity : Math.Max(capacity == 0 ? DefaultCapacity : capacity, value?.Length ?? 0)) => Append(value);
    public StringBuilder(string value, int startIndex, int length, int capacity)
        : this(value.AsSpan(startIndex, length).ToString(), capacity) { }

    public StringBuilder(int capacity, int maxCapacity)
    {
        if (capacity > maxCapacity) Fail.OutOfRange(nameof(capacity), "Capacity exceeds maximum capacity.");
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(maxCapacity);
        ArgumentOutOfRangeException.ThrowIfNegative(capacity);
        chars = new char[capacity > 0 ? capacity : Math.Min(DefaultCapacity, maxCapacity)];
        MaxCapacity = maxCapacity;
    }

    public int MaxCapacity { get; } = int.MaxValue;

    public int Capacity
    {
        get => chars.Length;
        set
        {
            ArgumentOutOfRangeException.ThrowIfNegative(value);
            if (value > MaxCapacity) Fail.OutOfRange(nameof(value), "Capacity exceeds maximum capacity.");
            if (value < length) Fail.OutOfRange(nameof(value), "capacity was less than the current size.");
            Array.Resize(ref chars, value);
        }
    }

    public int Length
    {
        get => length;
        set
        {
            if (value < 0) ArgumentOutOfRangeException.ThrowIfNegative(value);
            if (value > length) Append('\0', value - length);
            length = value;
        }
    }

    [IndexerName("Chars")]
    public char this[int index]
    {
        get => (uint)index < (uint)length ? chars[index] : throw new IndexOutOfRangeException();
        set
        {
            if ((uint)index >= (uint)length) Fail.Index();
            chars[index] = value;
        }
    }

    internal Span<char> Content => new(ref Runtime.InteropServices.MemoryMarshal.GetArrayDataReference(chars), length);

    public override string ToString() => string.From(Content);

    public string ToString(int startIndex, int length)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(startIndex);
        ArgumentOutOfRangeException.ThrowIfNegative(length);
        if (length > Length - startIndex) Fail.OutOfRange(nameof(length), "Index and length must refer to a location within the string.");
        return string.From(Content.Slice(startIndex, length));
    }

    public bool Equals(StringBuilder sb) => sb != null && Equals(sb.Content);
    public bool Equals(ReadOnlySpan<char> span) => span.SequenceEqual(Content);
    public ChunkEnumerator GetChunks() => new(chars.AsMemory(0, length));

    public void CopyTo(int sourceIndex, char[] destination, int destinationIndex, int count)
    {
        ArgumentNullException.ThrowIfNull(destination);
        ArgumentOutOfRangeException.ThrowIfNegative(destinationIndex);
        if (destinationIndex > destination.Length - count) Fail.Argument(Fail.RangeOutsideArray);
        CopyTo(sourceIndex, destination.AsSpan(destinationIndex), count);
    }

    public void CopyTo(int sourceIndex, Span<char> destination, int count)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(count);
        if ((uint)sourceIndex > (uint)length) Fail.OutOfRange(nameof(sourceIndex), Fail.IndexAboveCount);
        if (count > length - sourceIndex) Fail.Argument("Source string was not long enough. Check sourceIndex and count.");
        Content.Slice(sourceIndex, count).CopyTo(destination);
    }

    public int EnsureCapacity(int capacity)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(capacity);
        return Capacity = Math.Max(Capacity, capacity);
    }

    public StringBuilder Clear()
    {
        length = 0;
        return this;
    }

    public StringBuilder Remove(int startIndex, int length)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(length);
        ArgumentOutOfRangeException.ThrowIfNegative(startIndex);
        if (length > Length - startIndex) Fail.OutOfRange(nameof(length), Fail.IndexAboveCount);
        return Splice(startIndex, length, default);
    }

    public StringBuilder Insert(int index, ReadOnlySpan<char> value)
    {
        if ((uint)index > (uint)length) Fail.OutOfRange(nameof(index), Fail.IndexAboveCount);
        return Splice(index, 0, value);
    }

    public StringBuilder Insert(int index, string value, int count)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(count);
        if ((uint)index > (uint)length) Fail.OutOfRange(nameof(index), Fail.IndexAboveCount);
        if (string.IsNullOrEmpty(value)) return this;
        if ((long)value.Length * count > MaxCapacity - length) throw new OutOfMemoryException();
        var repeated = new StringBuilder(value.Length * count);
        for (; count > 0; count--) repeated.Append(value);
        return Insert(index, repeated.Content);
    }

    public StringBuilder Insert(int index, string value) => Insert(index, value.AsSpan());
    public StringBuilder Insert(int index, char value) => Insert(index, new ReadOnlySpan<char>(in value));
    public StringBuilder Insert(int index, char[] value) => Insert(index, value.AsSpan());

    public StringBuilder Insert(int index, char[] value, int startIndex, int charCount)
    {
        if ((uint)index > (uint)length) Fail.OutOfRange(nameof(index), Fail.IndexAboveCount);
        if (value is null && (startIndex | charCount) != 0) Fail.Null(nameof(value));
        return Insert(index, value.AsSpan(startIndex, charCount));
    }

    public StringBuilder Insert(int index, object value) => value is null ? this : Insert(index, value.ToString());
    public StringBuilder Insert(int index, bool value) => Insert(index, value.ToString());
    public StringBuilder Insert(int index, sbyte value) => Insert(index, value.ToString());
    public StringBuilder Insert(int index, byte value) => Insert(index, value.ToString());
    public StringBuilder Insert(int index, short value) => Insert(index, value.ToString());
    public StringBuilder Insert(int index, ushort value) => Insert(index, value.ToString());
    public StringBuilder Insert(int index, int value) => Insert(index, value.ToString());
    public StringBuilder Insert(int index, uint value) => Insert(index, value.ToString());
    public StringBuilder Insert(int index, long value) => Insert(index, value.ToString());
    public StringBuilder Insert(int index, ulong value) => Insert(index, value.ToString());
    public StringBuilder Insert(int index, float value) => Insert(index, value.ToString());
    public StringBuilder Insert(int index, double value) => Insert(index, value.ToString());
    public StringBuilder Insert(int index, decimal value) => Insert(index, value.ToString());

    public StringBuilder Replace(char oldChar, char newChar) => Replace(oldChar, newChar, 0, length);
    public StringBuilder Replace(string oldValue, string newValue) => Replace(oldValue, newValue, 0, length);
    public StringBuilder Replace(ReadOnlySpan<char> oldValue, ReadOnlySpan<char> newValue) => Replace(oldValue, newValue, 0, length);
    public StringBuilder Replace(ReadOnlySpan<char> oldValue, ReadOnlySpan<char> newValue, int startIndex, int count) =>
        Splice(startIndex, count, ToString(startIndex, count).Replace(oldValue.ToString(), newValue.ToString()));

    public StringBuilder Replace(string oldValue, string newValue, int startIndex, int count)
    {
        ArgumentException.ThrowIfNullOrEmpty(oldValue);
        return Replace(oldValue.AsSpan(), newValue.AsSpan(), startIndex, count);
    }

    public StringBuilder Replace(char oldChar, char newChar, int startIndex, int count)
    {
        Content.Slice(startIndex, count).Replace(oldChar, newChar);
        return this;
    }

    void ISerializable.GetObjectData(SerializationInfo info, StreamingContext context)
    {
        ArgumentNullException.ThrowIfNull(info);
        info.AddValue("m_MaxCapacity", MaxCapacity);
        info.AddValue("Capacity", Capacity);
        info.AddValue("m_StringValue", ToString());
        info.AddValue("m_currentThread", 0);
    }

    /// <summary>An empty builder for one piece of work. One that an exception keeps from its release is simply collected.</summary>
    internal static StringBuilder Rent()
    {
        StringBuilder free = firstFree;
        if (free is null) return new StringBuilder { chars = new char[128] };
        firstFree = free.nextFree;
        return free;
    }

    /// <summary>Returns a rented builder's text, and gives the builder back.</summary>
    internal string Release()
    {
        string text = ToString();
        Return();
        return text;
    }

    /// <summary>Gives a rented builder back.</summary>
    internal void Return()
    {
        length = 0;
        if (chars.Length <= LargestPooled) (nextFree, firstFree) = (firstFree, this);
    }

    /// <summary>Lengthens the text, and returns the first of the new places.</summary>
    private ref char Extend(int count)
    {
        if (count > chars.Length - length) Grow(count);
        ref char start = ref Unsafe.Add(ref Runtime.InteropServices.MemoryMarshal.GetArrayDataReference(chars), length);
        length += count;
        return ref start;
    }

    private void Grow(int valueCount)
    {
        if (valueCount > MaxCapacity - length) Fail.OutOfRange(nameof(valueCount), "The length cannot be greater than the capacity.");
        int doubled = (int)Math.Min(2L * chars.Length, Math.Min(MaxCapacity, Array.MaxLength));
        Array.Resize(ref chars, Math.Max(length + valueCount, doubled));
    }

    private StringBuilder Splice(int start, int removed, ReadOnlySpan<char> inserted)
    {
        int tail = length - start - removed;
        Extend(inserted.Length - removed);
        chars.AsSpan(start + removed, tail).CopyTo(chars.AsSpan(start + inserted.Length));
        inserted.CopyTo(chars.AsSpan(start));
        return this;
    }

    public struct ChunkEnumerator
    {
        private readonly ReadOnlyMemory<char> only;
        private bool isWaiting, started;

        internal ChunkEnumerator(ReadOnlyMemory<char> only) => (this.only, isWaiting) = (only, true);

        public ReadOnlyMemory<char> Current =>
            started ? only : throw new InvalidOperationException("Enumeration has either not started or has already finished.");

        public ChunkEnumerator GetEnumerator() => this;

        public bool MoveNext()
        {
            if (!isWaiting) return false;
            (isWaiting, started) = (false, true);
            return true;
        }
    }
}
