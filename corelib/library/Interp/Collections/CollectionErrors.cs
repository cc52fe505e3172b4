namespace Interp;

/// <summary>The exceptions and argument checks that the collections share, kept off their hot paths.</summary>
internal static class CollectionErrors
{
    internal static Exception Modified() => new InvalidOperationException("Collection was modified; enumeration operation may not execute.");

    /// <summary>The wording that stacks and the sorted and linked collections use.</summary>
    internal static Exception ModifiedSinceStart() =>
        new InvalidOperationException("Collection was modified after the enumerator was instantiated.");

    internal static Exception NoCurrent() => new InvalidOperationException("Enumeration has either not started or has already finished.");

    internal static Exception ReadOnly() => new NotSupportedException("Collection is read-only.");

    internal static Exception KeysReadOnly() =>
        new NotSupportedException("Mutating a key collection derived from a dictionary is not allowed.");

    internal static Exception ValuesReadOnly() =>
        new NotSupportedException("Mutating a value collection derived from a dictionary is not allowed.");

    internal static Exception NullKey() => new ArgumentNullException("key");

    internal static Exception NoAlternateKeys() =>
        new InvalidOperationException("The collection's comparer does not support the requested operation.");

    internal static Exception MissingKey(object key) =>
        new KeyNotFoundException("The given key '" + key + "' was not present in the dictionary.");

    internal static Exception DuplicateKey(object key, string name = null) =>
        new ArgumentException("An item with the same key has already been added. Key: " + key, name);

    internal static Exception Negative(string name) => new ArgumentOutOfRangeException(name, Fail.NegativeNumber);

    internal static Exception OutOfRange(string name) => new ArgumentOutOfRangeException(name);

    internal static Exception Index(string name = "index") => new ArgumentOutOfRangeException(name, Fail.IndexNotBelowCount);

    internal static Exception Position(string name = "index") => new ArgumentOutOfRangeException(name, Fail.IndexAboveCount);

    internal static Exception InsertPosition() => new ArgumentOutOfRangeException("index", "Index must be within the bounds of the List.");

    internal static Exception Count() => new ArgumentOutOfRangeException("count", Fail.CountOutsideCollection);

    internal static Exception SmallCapacity() => new ArgumentOutOfRangeException("value", "capacity was less than the current size.");

    internal static Exception PastTheEnd() => new ArgumentException(Fail.RangeOutsideArray);

    internal static Exception ShortDestination() => new ArgumentException(
        "Destination array is not long enough to copy all the items in the collection. Check array index and length.");

    internal static void CheckDestination(Array array, int index, int count)
    {
        ArgumentNullException.ThrowIfNull(array);
        if ((uint)index > (uint)array.Length) throw Negative("index");
        if (array.Length - index < count) throw ShortDestination();
    }

    internal static T NotNull<T>(T value, [CallerArgumentExpression(nameof(value))] string name = null) =>
        value ?? throw new ArgumentNullException(name);

    internal static Exception NoSyncRoot() =>
        new NotSupportedException("The SyncRoot property may not be used for the synchronization of concurrent collections.");
}
