using System.Collections;

namespace Interp;

/// <summary>Numbers a sequence's items, and gives each to whichever of its enumerators asks next, on any thread.</summary>
internal sealed class SharedEnumerator<T>(IEnumerator<T> items) : IEnumerable<KeyValuePair<long, T>>, IDisposable
{
    private readonly Exclusion taking = new();
    private long taken;

    public IEnumerator<KeyValuePair<long, T>> GetEnumerator()
    {
        while (TryTake(out KeyValuePair<long, T> next)) yield return next;
    }

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    public void Dispose()
    {
        (IEnumerator<T> open, items) = (items, null);
        open?.Dispose();
    }

    private bool TryTake(out KeyValuePair<long, T> next)
    {
        using Exclusion.Scope held = taking.Enter();
        bool hasNext = items != null && items.MoveNext();
        next = hasNext ? new(taken++, items.Current) : default;
        if (!hasNext) Dispose();
        return hasNext;
    }
}
