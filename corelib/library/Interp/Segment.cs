namespace Interp;

/// <summary>Turns array arguments into spans, blaming the caller's own parameters when they are wrong.</summary>
internal static class Segment
{
    internal static Span<T> Of<T>(T[] array, [CallerArgumentExpression(nameof(array))] string name = null)
    {
        if (array is null) Fail.Null(name);
        return array;
    }

    /// <summary>For the methods that blame no parameter when the range is past the end.</summary>
    internal static Span<T> Indexed<T>(T[] buffer, int index, int count)
    {
        if (buffer is null) Fail.Null(nameof(buffer));
        Fail.UnlessInside(buffer.Length, index, count);
        return new Span<T>(buffer, index, count);
    }

    internal static Span<T> Of<T>(
        T[] array, int start, int length, [CallerArgumentExpression(nameof(array))] string name = null,
        [CallerArgumentExpression(nameof(start))] string startName = null, [CallerArgumentExpression(nameof(length))] string lengthName =
            null)
    {
        if (array is null) Fail.Null(name);
        if (start < 0) Fail.OutOfRange(startName, Fail.NegativeNumber);
        if ((uint)length > array.Length - (long)start) Fail.OutOfRange(lengthName, Fail.RangeOutsideArray);
        return new Span<T>(array, start, length);
    }

    internal static unsafe Span<T> Of<T>(
        T* first, int length, [CallerArgumentExpression(nameof(first))] string name = null,
        [CallerArgumentExpression(nameof(length))] string lengthName = null) where T : unmanaged
    {
        if (first is null) Fail.Null(name);
        if (length < 0) Fail.OutOfRange(lengthName, Fail.NegativeNumber);
        return new Span<T>(first, length);
    }

    /// <summary>For a source, whose length is checked only once its destination is known not to be null.</summary>
    internal static unsafe Span<T> Of<T>(
        T* first, int length, void* destination, [CallerArgumentExpression(nameof(first))] string name = null,
        [CallerArgumentExpression(nameof(length))] string lengthName = null,
        [CallerArgumentExpression(nameof(destination))] string destinationName = null) where T : unmanaged
    {
        if (first is not null && destination is null) Fail.Null(destinationName);
        return Of(first, length, name, lengthName);
    }
}
