using System.Linq;

namespace Interp;

/// <summary>One level of an ordering: an OrderBy or a ThenBy.</summary>
[Preemptible]
internal abstract class SortKey<T>
{
    internal abstract Sorter Evaluate(T[] items);
}

[Preemptible]
internal sealed class SortKey<T, TKey>(Func<T, TKey> selector, IComparer<TKey> comparer, bool descending) : SortKey<T>
{
    internal override Sorter Evaluate(T[] items)
    {
        var keys = new TKey[items.Length];
        for (int index = 0; index < keys.Length; index++) keys[index] = selector(items[index]);
        return new Sorter<TKey>(keys, comparer, descending);
    }
}

[Preemptible]
internal sealed class OrderedIterator<T>(IEnumerable<T> source, SortKey<T>[] levels) : Stage<T, T>(source), IOrderedEnumerable<T>
{
    protected override Iterator<T> Clone() => new OrderedIterator<T>(source, levels);

    private OrderedIterator<T> Then(SortKey<T> level)
    {
        var longer = new SortKey<T>[levels.Length + 1];
        for (int index = 0; index < levels.Length; index++) longer[index] = levels[index];
        longer[levels.Length] = level;
        return new OrderedIterator<T>(source, longer);
    }

    public IOrderedEnumerable<T> CreateOrderedEnumerable<TKey>(Func<T, TKey> keySelector, IComparer<TKey> comparer, bool descending) =>
        Then(new SortKey<T, TKey>(keySelector ?? throw new ArgumentNullException(nameof(keySelector)), comparer, descending));

    internal override IEnumerable<T> Leading(int count) => Smallest(count);
    internal override int CountItems() => source.Count();
    internal override bool HasItem(T value) => source.Contains(value);

    internal override IEnumerable<T> Ending
    {
        get
        {
            T[] items = source.ToArray();
            if (items.Length == 0) return items;
            Sorter sorter = SorterOf(items);
            int last = 0;
            for (int index = 1; index < items.Length; index++)
            {
                if (sorter.Precedes(last, index)) last = index;
            }
            return new[] { items[last] };
        }
    }

    private Sorter SorterOf(T[] items)
    {
        Sorter first = levels[0].Evaluate(items), last = first;
        for (int index = 1; index < levels.Length; index++) last = last.TieBreaker = levels[index].Evaluate(items);
        return first;
    }

    /// <summary>The first items in order, at most <paramref name="limit"/> of them. The rest are not sorted.</summary>
    private T[] Smallest(int limit)
    {
        T[] items = source.ToArray();
        if (items.Length == 0) return items;
        var sorted = new T[Math.Min(limit, items.Length)];
        int[] order = SorterOf(items).Order(sorted.Length);
        for (int index = 0; index < sorted.Length; index++) sorted[index] = items[order[index]];
        return sorted;
    }

    public override bool MoveNext()
    {
        if (!started)
        {
            started = true;
            input = new Walker<T>(Smallest(int.MaxValue));
        }
        return input.Next(out current);
    }

    internal override List<T> ToList()
    {
        T[] sorted = Smallest(int.MaxValue);
        return new List<T> { items = sorted, size = sorted.Length };
    }
}
