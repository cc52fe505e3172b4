namespace System.Collections;

[Serializable]
public sealed class BitArray : ICollection, ICloneable
{
    /// <summary>Bits past the length are always zero.</summary>
    private int[] words;
    private int length;
    private int version;

    public BitArray(int length)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(length);
        (words, this.length) = (new int[WordsFor(length)], length);
    }

    public BitArray(int length, bool defaultValue) : this(length) => SetAll(defaultValue);
    public BitArray(BitArray bits) : this(NotNull(bits).length) => bits.words.CopyTo(words, 0);
    public BitArray(int[] values) : this(checked(NotNull(values).Length * 32)) => values.CopyTo(words, 0);

    public BitArray(byte[] bytes) : this(checked(NotNull(bytes).Length * 8))
    {
        for (int index = 0; index < bytes.Length; index++) words[index / 4] |= bytes[index] << index * 8;
    }

    public BitArray(bool[] values) : this(NotNull(values).Length)
    {
        for (int index = 0; index < values.Length; index++) this[index] = values[index];
    }

    public int Count => length;
    public bool IsReadOnly => false;
    public bool IsSynchronized => false;
    public object SyncRoot => this;

    internal Span<byte> Bytes => Runtime.InteropServices.MemoryMarshal.AsBytes(words.AsSpan())[..(int)(((uint)length + 7) / 8)];

    public int Length
    {
        get => length;
        set
        {
            ArgumentOutOfRangeException.ThrowIfNegative(value);
            Array.Resize(ref words, WordsFor(value));
            length = value;
            Changed();
        }
    }

    public bool this[int index]
    {
        get => (uint)index < (uint)length ? (words[index >> 5] >> index & 1) != 0 : throw Outside(index);
        set
        {
            if ((uint)index >= (uint)length) throw Outside(index);
            if (value) words[index >> 5] |= 1 << index;
            else words[index >> 5] &= ~(1 << index);
            version++;
        }
    }

    public bool Get(int index) => this[index];
    public void Set(int index, bool value) => this[index] = value;

    public void SetAll(bool value)
    {
        Array.Fill(words, value ? -1 : 0);
        Changed();
    }

    public bool HasAnySet() => Array.Exists(words, word => word != 0);
    public bool HasAllSet() => !new BitArray(this).Not().HasAnySet();

    public BitArray And(BitArray value) => Combine(value, (left, right) => left & right);
    public BitArray Or(BitArray value) => Combine(value, (left, right) => left | right);
    public BitArray Xor(BitArray value) => Combine(value, (left, right) => left ^ right);
    public BitArray Not() => Combine(this, (word, _) => ~word);

    private BitArray Combine(BitArray value, Func<int, int, int> operation)
    {
        if (NotNull(value).length != length) throw new ArgumentException("Array lengths must be the same.");
        for (int index = 0; index < words.Length; index++) words[index] = operation(words[index], value.words[index]);
        return Changed();
    }

    public BitArray LeftShift(int count)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(count);
        for (int index = words.Length - 1; index >= 0; index--) words[index] = WordAt(index * 32L - count);
        return Changed();
    }

    public BitArray RightShift(int count)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(count);
        for (int index = 0; index < words.Length; index++) words[index] = WordAt(index * 32L + count);
        return Changed();
    }

    /// <summary>The 32 bits from any position on, with zeros outside the array.</summary>
    private int WordAt(long bit)
    {
        return (int)((Word(bit >> 5) | Word((bit >> 5) + 1) << 32) >> (int)(bit & 31));

        ulong Word(long index) => index >= 0 && index < words.Length ? (uint)words[index] : 0;
    }

    private BitArray Changed()
    {
        if (length % 32 != 0) words[^1] &= (1 << length) - 1;
        version++;
        return this;
    }

    public void CopyTo(Array array, int index)
    {
        ArgumentNullException.ThrowIfNull(array);
        ArgumentOutOfRangeException.ThrowIfNegative(index);
        if (array is int[] ints) Export(ints, index, 32, word => word);
        else if (array is byte[] bytes) Export(bytes, index, 8, word => (byte)word);
        else if (array is bool[] flags) Export(flags, index, 1, word => (word & 1) != 0);
        else throw new ArgumentException("Only supported array types for CopyTo on BitArrays are Boolean[], Int32[] and Byte[].", nameof(array));
    }

    private void Export<T>(T[] array, int index, int width, Func<int, T> narrow)
    {
        if (array.Length - index < (length + width - 1L) / width) throw CollectionErrors.PastTheEnd();
        for (long bit = 0; bit < length; bit += width) array[index++] = narrow(WordAt(bit));
    }

    public object Clone() => new BitArray(this);

    public IEnumerator GetEnumerator()
    {
        for (int index = 0, expected = version; index < length; index++)
        {
            yield return this[index];
            if (version != expected) throw CollectionErrors.Modified();
        }
    }

    private static int WordsFor(int bits) => (int)(((uint)bits + 31) / 32);
    private static Exception Outside(int index) => new ArgumentOutOfRangeException(nameof(index), index, Fail.IndexNotBelowCount);

    private static T NotNull<T>(T value, [CallerArgumentExpression(nameof(value))] string name = null) where T : class =>
        value ?? throw new ArgumentNullException(name);
}
