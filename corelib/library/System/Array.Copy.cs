using System.Runtime.InteropServices;
using Interp.Reflection;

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
            CheckCopy(sourceArray, sourceIndex, destinationArray, destinationIndex, length);
        }
        if (!Intrinsics.SameClass(sourceArray, destinationArray) && !CanShareBits(sourceArray, destinationArray))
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

    public static void ConstrainedCopy(Array sourceArray, int sourceIndex, Array destinationArray, int destinationIndex, int length)
    {
        CheckCopy(sourceArray, sourceIndex, destinationArray, destinationIndex, length);
        if (!CanShareBits(sourceArray, destinationArray))
        {
            throw new ArrayTypeMismatchException("Array.ConstrainedCopy will only work on array types that are provably compatible, "
                + "without any form of boxing, unboxing, widening, or casting of each array element.  Change the array types "
                + "(i.e., copy a Derived[] to a Base[]), or use a mitigation strategy in the CER for Array.Copy's less powerful "
                + "reliability contract, such as cloning the array or throwing away the potentially corrupt destination array.");
        }
        Copy(sourceArray, sourceIndex, destinationArray, destinationIndex, length);
    }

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
        if (old != null) Copy(old, 0, resized, 0, Math.Min(old.Length, newSize));
        array = resized;
    }

    public static TOutput[] ConvertAll<TInput, TOutput>(TInput[] array, Converter<TInput, TOutput> converter)
    {
        var converted = new TOutput[NotNull(array).Length];
        if (converter is null) Fail.Null(nameof(converter));
        for (int i = 0; i < array.Length; i++) converted[i] = converter(array[i]);
        return converted;
    }

    private static void CheckCopy(Array sourceArray, int sourceIndex, Array destinationArray, int destinationIndex, int length)
    {
        ArgumentNullException.ThrowIfNull(sourceArray);
        ArgumentNullException.ThrowIfNull(destinationArray);
        if (sourceArray.Rank != destinationArray.Rank) throw DifferentRanks();
        ArgumentOutOfRangeException.ThrowIfNegative(length);
        ArgumentOutOfRangeException.ThrowIfLessThan(sourceIndex, 0);
        if (sourceArray.length - sourceIndex < length)
        {
            Fail.Argument(
                "Source array was not long enough. Check the source index, length, and the array's lower bounds.", nameof(sourceArray));
        }
        ArgumentOutOfRangeException.ThrowIfLessThan(destinationIndex, 0);
        if (destinationArray.length - destinationIndex >= length) return;
        Fail.Argument(
            "Destination array was not long enough. Check the destination index, length, and the array's lower bounds.",
            nameof(destinationArray));
    }

    private static RankException DifferentRanks() => new("The specified arrays must have the same number of dimensions.");

    /// <summary>Whether the elements need no conversion or check: they are references to a subtype, or integers of the same size.</summary>
    private static bool CanShareBits(Array source, Array destination)
    {
        if (source.Rank != destination.Rank) throw DifferentRanks();
        RuntimeType from = source.Element, to = destination.Element;
        if (from.IsValueType || to.IsValueType) return from == to || (Signless(from) is { } integer && integer == Signless(to));
        return from.CastsTo(to) && from.IsBoxable == to.IsBoxable;

        static Type Signless(Type type) => Type.GetTypeCode(type) switch
        {
            TypeCode.SByte or TypeCode.Byte => typeof(byte),
            TypeCode.Int16 or TypeCode.UInt16 => typeof(short),
            TypeCode.Int32 or TypeCode.UInt32 => typeof(int),
            TypeCode.Int64 or TypeCode.UInt64 => typeof(long),
            _ => type == typeof(nint) || type == typeof(nuint) ? typeof(nint) : null,
        };
    }

    /// <summary>Widens, boxes, unboxes or casts each element. The element types alone decide whether that is tried.</summary>
    private static void CopyConverting(Array source, int sourceIndex, Array destination, int destinationIndex, int length)
    {
        RuntimeType from = source.Element, to = destination.Element;
        bool mayConvert = from.IsBoxable && to.IsBoxable && (from.IsValueType, to.IsValueType) switch
        {
            (true, true) => Coercion.Widens(from, to),
            (true, false) => to.IsAssignableFrom(from),
            (false, true) => from.IsAssignableFrom(to),
            (false, false) => from.IsAssignableFrom(to) || from.IsInterface || to.IsInterface,
        };
        if (!mayConvert) throw new ArrayTypeMismatchException("Source array type cannot be assigned to destination array type.");
        bool widens = from.IsValueType && to.IsValueType, takesNull = !to.IsValueType || Nullable.GetUnderlyingType(to) is not null;
        for (int i = 0; i < length; i++)
        {
            object item = source.LoadExactly(sourceIndex + i, from);
            if (widens) item = Coercion.To(to, item);
            else if (item is null ? !takesNull : !to.IsInstanceOfType(item))
            {
                throw new InvalidCastException(
                    "At least one element in the source array could not be cast down to the destination array type.");
            }
            destination.StoreExactly(destinationIndex + i, item, to);
        }
    }
}
