namespace Interp;

[Preemptible]
internal sealed class DistinctIterator<T>(IEnumerable<T> source, IEqualityComparer<T> comparer) : Stage<T, T>(source)
{
    private HashTable<T, NoValue> seen = new(0, comparer);

    internal IEqualityComparer<T> Comparer => seen.Comparer;

    protected override Iterator<T> Clone() => new DistinctIterator<T>(source, seen.Comparer);

    public override bool MoveNext()
    {
        if (!started) Start();
        while (input.Next(out T item))
        {
            seen.FindOrAdd(item, out bool repeated);
            if (repeated) continue;
            current = item;
            return true;
        }
        seen = new(0, seen.Comparer);
        return Finish();
    }
}
