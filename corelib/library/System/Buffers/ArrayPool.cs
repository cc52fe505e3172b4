using System.Numerics;

namespace System.Buffers;

public abstract class ArrayPool<T>
{
    public static ArrayPool<T> Shared { get; } = Create();

    public static ArrayPool<T> Create() => new BySize();
    public static ArrayPool<T> Create(int maxArrayLength, int maxArraysPerBucket) => Create();

    public abstract T[] Rent(int minimumLength);
    public abstract void Return(T[] array, bool clearArray = false);

    /// <summary>Hands out arrays whose lengths are powers of two, and keeps one spare of each length.</summary>
    private sealed class BySize : ArrayPool<T>
    {
        private const int Smallest = 16, Largest = 1 << 30;

        private readonly T[][] spares = new T[31][];

        public override T[] Rent(int minimumLength)
        {
            ArgumentOutOfRangeException.ThrowIfNegative(minimumLength);
            if (minimumLength is 0 or > Largest) return new T[minimumLength];
            int power = BitOperations.Log2((uint)Math.Max(minimumLength, Smallest) - 1) + 1;
            return Threading.Interlocked.Exchange(ref spares[power], null) ?? new T[1 << power];
        }

        public override void Return(T[] array, bool clearArray = false)
        {
            ArgumentNullException.ThrowIfNull(array);
            if (array.Length is 0 or > Largest) return;
            if (array.Length < Smallest || !int.IsPow2(array.Length))
                Fail.Argument("The buffer is not associated with this pool and may not be returned to it.", nameof(array));
            if (clearArray) Array.Clear(array);
            spares[int.Log2(array.Length)] = array;
        }
    }
}
