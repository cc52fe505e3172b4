using System.Collections;

namespace System.Linq;

public interface IGrouping<out TKey, out TElement> : IEnumerable<TElement>
{
    TKey Key { get; }
}

public interface ILookup<TKey, TElement> : IEnumerable<IGrouping<TKey, TElement>>
{
    int Count { get; }
    IEnumerable<TElement> this[TKey key] { get; }

    bool Contains(TKey key);
}

public class Lookup<TKey, TElement> : ILookup<TKey, TElement>
{
    private HashTable<TKey, Grouping<TKey, TElement>> groups;

    internal Lookup(IEqualityComparer<TKey> comparer) => groups = new(0, comparer);

    public int Count => groups.Count;

    public IEnumerable<TElement> this[TKey key] => (IEnumerable<TElement>)Find(key) ?? Array.Empty<TElement>();

    public bool Contains(TKey key) => groups.Find(key) >= 0;

    internal Grouping<TKey, TElement> Find(TKey key) => groups.Find(key) is >= 0 and int index ? groups.Entries[index].Value : null;

    internal Grouping<TKey, TElement> FindOrAdd(TKey key) => groups.FindOrAdd(key, out _).Value ??= new Grouping<TKey, TElement>(key);

    public IEnumerable<TResult> ApplyResultSelector<TResult>(Func<TKey, IEnumerable<TElement>, TResult> resultSelector) =>
        this.Select(group => resultSelector(group.Key, group.ToArray()));

    public IEnumerator<IGrouping<TKey, TElement>> GetEnumerator()
    {
        for (int index = 0; index < groups.Count; index++) yield return groups.Entries[index].Value;
    }

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
}
