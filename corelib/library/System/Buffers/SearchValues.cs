namespace System.Buffers;

public class SearchValues<T> where T : IEquatable<T>
{
    internal SearchValues(ReadOnlySpan<T> values) => Values = values.ToArray();

    internal T[] Values { get; }

    public bool Contains(T value) => Array.IndexOf(Values, value) >= 0;
}

public static class SearchValues
{
    public static SearchValues<byte> Create(params ReadOnlySpan<byte> values) => new(values);
    public static SearchValues<char> Create(params ReadOnlySpan<char> values) => new(values);
}
