using System.Numerics;

namespace System.Buffers;

public abstract class ArrayPool<T>
{
    public static ArrayPool<T> Shared { get; } = new BySize(int.MaxValue);

    public static ArrayPool<T> Create() => new BySize(1 << 20);

    public static ArrayPool<T> Create(int maxArrayLength, int maxArraysPerBucket)
    {
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(maxArrayLength);
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(maxArraysPerBucket);
        return new BySize(maxArrayLength);
    }

    public abstract T[] Rent(int minimumLength);
    public abstract void Return(T[] array, bool clearArray = false);

    /// <summary>Hands out arrays whose lengths are powers of two, and keeps one spare of each length.</summary>
    private sealed class BySize(int longest) : ArrayPool<T>
    {
        private const int Smallest = 16;

        private readonly int largest = (int)BitOperations.RoundUpToPowerOf2((uint)Math.Clamp(longest, Smallest, 1 << 30));
        private readonly T[][] spares = new T[31][];

        public override T[] Rent(int minimumLength)
        {
            ArgumentOutOfRangeException.ThrowIfNegative(minimumLength);
            if (minimumLength == 0 || minimumLength > largest) return new T[minimumLength];
            int power = BitOperations.Log2((uint)Math.Max(minimumLength, Smallest) - 1) + 1;
            return Threading.Interlocked.Exchange(ref spares[power], null) ?? new T[1 << power];
        }

        public override void Return(T[] array, bool clearArray = false)
        {
            ArgumentNullException.ThrowIfNull(array);
            if (array.Length == 0 || array.Length > largest) return;
            if (array.Length < Smallest || !int.IsPow2(array.Length))
                Fail.Argument("The buffer is not associated with this pool and may not be returned to it.", nameof(array));
            if (clearArray) Array.Clear(array);
            spares[int.Log2(array.Length)] = array;
        }
    }
}
