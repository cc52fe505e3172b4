using System.Diagnostics.CodeAnalysis;

namespace Interp;

/// <summary>Throws the library's common exceptions, out of line so that hot callers stay small.</summary>
internal static partial class Fail
{
    internal const string IndexNotBelowCount = "Index was out of range. Must be non-negative and less than the size of the collection.";
    internal const string IndexAboveCount =
        "Index was out of range. Must be non-negative and less than or equal to the size of the collection.";
    internal const string CountOutsideCollection =
        "Count must be positive and count must refer to a location within the string/array/collection.";
    internal const string NegativeNumber = "Non-negative number required.";
    internal const string RangeOutsideArray =
        "Offset and length were out of bounds for the array or count is greater than the number of elements from index to the end "
        + "of the source collection.";

    /// <summary>For what .NET can do and we cannot. The user is told too, since the program may swallow the exception.</summary>
    internal static NotSupportedException Lacking(string message)
    {
        Natives.AnnounceMissing(message);
        return new NotSupportedException(message);
    }

    [DoesNotReturn] internal static void Null(string name) => throw new ArgumentNullException(name);
    [DoesNotReturn] internal static void Argument(string message, string name = null) => throw new ArgumentException(message, name);
    [DoesNotReturn] internal static void OutOfRange(string name = null) => throw new ArgumentOutOfRangeException(name);
    [DoesNotReturn] internal static void OutOfRange(string name, string message) => throw new ArgumentOutOfRangeException(name, message);
    [DoesNotReturn] internal static void Index(string name = "index") => throw new ArgumentOutOfRangeException(name, IndexNotBelowCount);
    [DoesNotReturn] internal static void InvalidOperation(string message) => throw new InvalidOperationException(message);
    [DoesNotReturn] internal static void Overflow() => throw new OverflowException();
    [DoesNotReturn] internal static void ArrayTypeMismatch() => throw new ArrayTypeMismatchException();
    [DoesNotReturn] internal static void ShortDestination() => throw new ArgumentException("Destination is too short.", "destination");

    /// <summary>Throws unless the range lies inside a collection of the given size.</summary>
    internal static void UnlessInside(int size, int index, int count, string indexName = "index", string countName = "count")
    {
        if (index < 0) OutOfRange(indexName, NegativeNumber);
        if (count < 0) OutOfRange(countName, NegativeNumber);
        if (size - index < count) Argument(RangeOutsideArray);
    }
}
