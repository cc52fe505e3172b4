namespace System.Buffers;

public class SearchValues<T> where T : IEquatable<T>
{
    internal SearchValues(ReadOnlySpan<T> values) => Values = values.ToArray();

    internal T[] Values { get; }

    public bool Contains(T value) => Has(value);

    internal virtual bool Has(T value) => Array.IndexOf(Values, value) >= 0;

    /// <summary>How many elements a search may skip, in a span that suits <see cref="Runs"/>.</summary>
    internal virtual int Before(ReadOnlySpan<T> span, bool among, bool isBackward) => 0;
}

public static class SearchValues
{
    public static SearchValues<byte> Create(params ReadOnlySpan<byte> values) => new UnitSearchValues<byte>(values);
    public static SearchValues<char> Create(params ReadOnlySpan<char> values) => new UnitSearchValues<char>(values);

    public static SearchValues<string> Create(ReadOnlySpan<string> values, StringComparison comparisonType)
    {
        if (comparisonType is not (StringComparison.Ordinal or StringComparison.OrdinalIgnoreCase))
            Fail.Argument("SearchValues<string> supports only Ordinal and OrdinalIgnoreCase.", nameof(comparisonType));
        foreach (string value in values) ArgumentNullException.ThrowIfNull(value, nameof(values));
        return new StringSearchValues(values, comparisonType);
    }
}

/// <summary>Bytes or characters, with a flag for each value up to the greatest.</summary>
internal sealed class UnitSearchValues<T> : SearchValues<T> where T : IEquatable<T>
{
    private readonly bool[] flags;
    private byte[] table;
    private bool isAscii;

    internal UnitSearchValues(ReadOnlySpan<T> values) : base(values)
    {
        int greatest = 0;
        foreach (T value in values) greatest = Math.Max(greatest, Units.ValueOf(value));
        flags = new bool[greatest + 1];
        foreach (T value in values) flags[Units.ValueOf(value)] = true;
    }

    internal override bool Has(T value) => Units.ValueOf(value) < flags.Length && flags[Units.ValueOf(value)];

    internal override int Before(ReadOnlySpan<T> span, bool among, bool isBackward)
    {
        const int MostCompared = 5;
        if (Values.Length <= MostCompared) return Runs.BeforeAny(span, Values, among, isBackward);
        table ??= Runs.AsciiTable<T>(Values, out isAscii);
        return Runs.BeforeTable(span, table, isAscii, among, isBackward);
    }
}

internal sealed class StringSearchValues(ReadOnlySpan<string> values, StringComparison comparison) : SearchValues<string>(values)
{
    private readonly StringComparison comparison = comparison;

    internal override bool Has(string value) => Array.Exists(Values, known => known.Equals(value, comparison));

    internal int IndexIn(ReadOnlySpan<char> text)
    {
        for (int at = 0; at <= text.Length; at++)
        {
            foreach (string value in Values)
            {
                if (text[at..].StartsWith(value, comparison)) return at;
            }
        }
        return -1;
    }
}
