namespace System.Collections.ObjectModel;

[Serializable]
public class ReadOnlyCollection<T> : IList<T>, IList, IReadOnlyList<T>, IFixedList<T>
{
    private readonly IList<T> list;

    public ReadOnlyCollection(IList<T> list) => this.list = list ?? throw new ArgumentNullException(nameof(list));

    public static ReadOnlyCollection<T> Empty => field ??= new(Array.Empty<T>());

    public int Count => list.Count;
    CopyRules IUntypedCollection<T>.Rules => CopyRules.Lenient;
    protected IList<T> Items => list;

    public T this[int index] => list[index];

    public bool Contains(T value) => list.Contains(value);
    public int IndexOf(T value) => list.IndexOf(value);
    public void CopyTo(T[] array, int index) => list.CopyTo(array, index);
    public IEnumerator<T> GetEnumerator() => list.GetEnumerator();
}

public static class ReadOnlyCollection
{
    public static ReadOnlyCollection<T> CreateCollection<T>(params ReadOnlySpan<T> values) => new(values.ToArray());
    public static ReadOnlySet<T> CreateSet<T>(params ReadOnlySpan<T> values) => new(new HashSet<T>(values.ToArray()));
}
