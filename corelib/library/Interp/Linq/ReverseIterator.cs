using System.Linq;

namespace Interp;

/// <summary>Reads its whole source at the first step, unless a few items are wanted from a list.</summary>
[Preemptible]
internal sealed class ReverseIterator<T>(IEnumerable<T> source) : Iterator<T>
{
    private T[] items;
    private int left;

    internal override IEnumerable<T> Ending => source.Take(1);

    internal override IEnumerable<T> Leading(int count) =>
        source is IList<T> list && count < list.Count ? new ReverseIterator<T>(list.Skip(list.Count - count)) : this;

    internal override int CountItems() => source.Count();
    internal override bool HasItem(T value) => source.Contains(value);

    protected override Iterator<T> Clone() => new ReverseIterator<T>(source);

    public override bool MoveNext()
    {
        if (items is null)
        {
            items = source.ToArray();
            left = items.Length;
        }
        current = left == 0 ? default : items[left - 1];
        if (left == 0) return false;
        left--;
        return true;
    }

    public override void Dispose() => (items, left, current) = ([], 0, default);
}
