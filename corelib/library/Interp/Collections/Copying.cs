using System.Collections.ObjectModel;
using System.Linq;

namespace Interp;

/// <summary>.NET's collections disagree on what CopyTo throws, and on which arrays it accepts.</summary>
internal enum CopyRules
{
    /// <summary>An index past the end of the array is out of range.</summary>
    Strict,

    /// <summary>An index past the end only leaves too little room.</summary>
    Lenient,

    /// <summary>Numbers may widen, as in Array.Copy.</summary>
    Widening,

    /// <summary>The same, but an index past the end only leaves too little room.</summary>
    LenientWidening,

    /// <summary>Array.Copy decides, and its exceptions pass through.</summary>
    AsArray,

    /// <summary>Too little room is out of range, and each item is stored as by Array.SetValue.</summary>
    Immutable,
}

internal static class Copying
{
    internal static void Check(CopyRules rules, Array array, int index, int count)
    {
        ArgumentNullException.ThrowIfNull(array);
        bool isStrict = rules is CopyRules.Strict or CopyRules.Widening;
        if (index < 0 || (isStrict && index > array.Length)) throw CollectionErrors.Negative(nameof(index));
        if (array.Length - index >= count) return;
        throw rules == CopyRules.Immutable ? CollectionErrors.OutOfRange("arrayIndex") : CollectionErrors.ShortDestination();
    }

    internal static void ToAnyArray<T>(IEnumerable<T> items, CopyRules rules, int count, Array array, int index)
    {
        ArgumentNullException.ThrowIfNull(array);
        if (rules == CopyRules.AsArray)
        {
            if (items is not IFixed or IFrozen) CheckRank(array);

            // A concurrent collection may have changed since it was counted.
            T[] snapshot = items.ToArray();
            Array.Copy(snapshot, 0, array, index, snapshot.Length);
            return;
        }
        if (rules != CopyRules.Immutable) CheckRank(array);
        Check(rules, array, index, count);
        try
        {
            if (array is T[] typed) items.ToArray().CopyTo(typed, index);
            else if (rules is CopyRules.Widening or CopyRules.LenientWidening) items.ToArray().CopyTo(array, index);
            else StoreEach(items, rules, array, index);
        }
        catch (ArrayTypeMismatchException)
        {
            throw WrongType();
        }
    }

    internal static void CheckRank(Array array)
    {
        if (array is { Rank: not 1 }) Fail.Argument("Only single dimensional arrays are supported for the requested action.", nameof(array));
    }

    private static void StoreEach<T>(IEnumerable<T> items, CopyRules rules, Array array, int index)
    {
        if (rules == CopyRules.Immutable)
        {
            foreach (T item in items) array.SetValue(item, index++);
            return;
        }
        object[] objects = array as object[] ?? throw WrongType();

        // These two go by the types, so they refuse even when they are empty.
        if (items is ReadOnlyCollection<T> or Collection<T> && array.GetType().GetElementType() is var element
            && !element.IsAssignableFrom(typeof(T)) && !typeof(T).IsAssignableFrom(element)) throw WrongType();
        foreach (T item in items) objects[index++] = item;
    }

    private static ArgumentException WrongType() => new("Target array type is not compatible with the type of items in the collection.");
}
