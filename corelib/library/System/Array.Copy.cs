using System.Runtime.InteropServices;

namespace System;

// Copying, clearing and filling.
public abstract partial class Array
{
    public static void Copy(Array sourceArray, Array destinationArray, int length) => Copy(sourceArray, 0, destinationArray, 0, length);
    public static void Copy(Array sourceArray, Array destinationArray, long length) => Copy(sourceArray, destinationArray, Narrow(length));

    public static void Copy(Array sourceArray, long sourceIndex, Array destinationArray, long destinationIndex, long length) =>
        Copy(sourceArray, Narrow(sourceIndex), destinationArray, Narrow(destinationIndex), Narrow(length));

    public static void Copy(Array sourceArray, int sourceIndex, Array destinationArray, int destinationIndex, int length)
    {
        if (sourceArray is null || destinationArray is null || (sourceIndex | destinationIndex | length) < 0
            || sourceArray.length - sourceIndex < length || destinationArray.length - destinationIndex < length)
        {
            RejectCopy(sourceArray, sourceIndex, destinationArray, destinationIndex, length);
        }
        if (!Intrinsics.SameClass(sourceArray, destinationArray) && !HoldSameIntegers(sourceArray, destinationArray))
        {
            CopyConverting(sourceArray, sourceIndex, destinationArray, destinationIndex, length);
            return;
        }
        nint size = Natives.ArrayElementSize(sourceArray);
        ref byte from = ref Unsafe.Add(ref Natives.ArrayData(sourceArray), sourceIndex * size);
        ref byte to = ref Unsafe.Add(ref Natives.ArrayData(destinationArray), destinationIndex * size);
        if (Natives.ArrayHoldsReferences(sourceArray)) Natives.MoveReferences(ref to, ref from, (nuint)(length * size));
        else Natives.MoveBytes(ref to, ref from, (nuint)(length * size));
    }

    public static void ConstrainedCopy(Array sourceArray, int sourceIndex, Array destinationArray, int destinationIndex, int length) =>
        Copy(sourceArray, sourceIndex, destinationArray, destinationIndex, length);

    public void CopyTo(Array array, int index)
    {
        if (array != null && array.Rank != 1) Fail.Argument("Only single dimensional arrays are supported for the requested action.");
        Copy(this, 0, array, index, length);
    }

    public void CopyTo(Array array, long index) => CopyTo(array, Narrow(index));

    public static void Clear(Array array) => Clear(array, 0, NotNull(array).length);

    public static void Clear(Array array, int index, int length)
    {
        if (array is null) Fail.Null(nameof(array));
        if ((index | length) < 0 || array.length - index < length) throw new IndexOutOfRangeException();
        nint size = Natives.ArrayElementSize(array);
        Natives.FillBytes(ref Unsafe.Add(ref Natives.ArrayData(array), index * size), 0, (nuint)(length * size));
    }

    public static void Fill<T>(T[] array, T value) => Fill(array, value, 0, NotNull(array).Length);

    public static void Fill<T>(T[] array, T value, int startIndex, int count)
    {
        CheckForward(array, startIndex, count);
        if (Intrinsics.IsValueType<T>()) new Span<T>(array, startIndex, count).Fill(value);
        else for (int i = startIndex; i < startIndex + count; i++) array[i] = value;
    }

    public static void Resize<T>(ref T[] array, int newSize)
    {
        if (newSize < 0) Fail.OutOfRange(nameof(newSize), Fail.NegativeNumber);
        T[] old = array;
        if (old != null && old.Length == newSize) return;
        var resized = new T[newSize];
        if (old != null)
        {
            int kept = Math.Min(old.Length, newSize);
            Elements.Move(ref MemoryMarshal.GetArrayDataReference(resized), ref MemoryMarshal.GetArrayDataReference(old), kept);
        }
        array = resized;
    }

    public static TOutput[] ConvertAll<TInput, TOutput>(TInput[] array, Converter<TInput, TOutput> converter)
    {
        var converted = new TOutput[NotNull(array).Length];
        if (converter is null) Fail.Null(nameof(converter));
        for (int i = 0; i < array.Length; i++) converted[i] = converter(array[i]);
        return converted;
    }

    private static void RejectCopy(Array sourceArray, int sourceIndex, Array destinationArray, int destinationIndex, int length)
    {
        ArgumentNullException.ThrowIfNull(sourceArray);
        ArgumentNullException.ThrowIfNull(destinationArray);
        ArgumentOutOfRangeException.ThrowIfNegative(length);
        ArgumentOutOfRangeException.ThrowIfLessThan(sourceIndex, 0);
        ArgumentOutOfRangeException.ThrowIfLessThan(destinationIndex, 0);
        if (sourceArray.length - sourceIndex < length)
        {
            Fail.Argument(
                "Source array was not long enough. Check the source index, length, and the array's lower bounds.", nameof(sourceArray));
        }
        Fail.Argument(
            "Destination array was not long enough. Check the destination index, length, and the array's lower bounds.",
            nameof(destinationArray));
    }

    /// <summary>Arrays of same-sized integers and enums can be cast to each other, so their bits can be copied.</summary>
    private static bool HoldSameIntegers(Array a, Array b) =>
        (a is int[] && b is int[]) || (a is byte[] && b is byte[]) || (a is long[] && b is long[]) || (a is short[] && b is short[]);

    private static void CopyConverting(Array source, int sourceIndex, Array destination, int destinationIndex, int length)
    {
        if (source.Rank != destination.Rank) throw new RankException("The specified arrays must have the same number of dimensions.");
        bool unboxes = source is object[] && destination is not object[];
        for (int i = 0; i < length; i++)
        {
            object item = Natives.ArrayGetBoxed(source, sourceIndex + i);
            if (!(unboxes && item is null) && Natives.ArraySetBoxed(destination, destinationIndex + i, item)) continue;
            if (source is object[])
                throw new InvalidCastException(
                    "At least one element in the source array could not be cast down to the destination array type.");
            if (!destination.TryStoreWidened(destinationIndex + i, item))
                throw new ArrayTypeMismatchException("Source array type cannot be assigned to destination array type.");
        }
    }
}
