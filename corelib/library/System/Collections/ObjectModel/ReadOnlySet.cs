namespace System.Collections.ObjectModel;

public class ReadOnlySet<T> : ISet<T>, IReadOnlySet<T>, ICollection, IFixedSet<T>
{
    public ReadOnlySet(ISet<T> set) => Set = set ?? throw new ArgumentNullException(nameof(set));

    public static ReadOnlySet<T> Empty => field ??= new(new HashSet<T>());

    public int Count => Set.Count;
    protected ISet<T> Set { get; }

    public bool Contains(T item) => Set.Contains(item);
    public bool IsProperSubsetOf(IEnumerable<T> other) => Set.IsProperSubsetOf(other);
    public bool IsProperSupersetOf(IEnumerable<T> other) => Set.IsProperSupersetOf(other);
    public bool IsSubsetOf(IEnumerable<T> other) => Set.IsSubsetOf(other);
    public bool IsSupersetOf(IEnumerable<T> other) => Set.IsSupersetOf(other);
    public bool Overlaps(IEnumerable<T> other) => Set.Overlaps(other);
    public bool SetEquals(IEnumerable<T> other) => Set.SetEquals(other);
    public IEnumerator<T> GetEnumerator() => Set.GetEnumerator();
    void ICollection<T>.CopyTo(T[] array, int arrayIndex) => Set.CopyTo(array, arrayIndex);
}
