using System.Collections;
using System.Linq;

namespace Interp;

/// <summary>A hand-written query operator. It serves as its own first enumerator, and can offer shortcuts to its consumers.</summary>
[Preemptible]
internal abstract class Iterator<T> : IEnumerable<T>, IEnumerator<T>
{
    internal T current;
    private bool claimed;

    public T Current => current;
    object IEnumerator.Current => current;

    /// <summary>The length, if <see cref="At"/> can reach any item without walking to it; or else -1.</summary>
    internal virtual int IndexedCount => -1;

    internal virtual T At(int index) => throw new NotSupportedException();

    /// <summary>What to read for the first so many items. It may go on beyond them.</summary>
    internal virtual IEnumerable<T> Leading(int count) => this;

    /// <summary>What to read for the last item.</summary>
    internal virtual IEnumerable<T> Ending => this;

    // By default a query is run, even if its length is known, because programs count on their selectors being called.
    internal virtual int CountItems() => checked((int)this.LongCount());

    internal virtual bool HasItem(T value) => this.Contains(value, null);

    /// <summary>The same query, not yet started.</summary>
    protected abstract Iterator<T> Clone();

    public abstract bool MoveNext();

    public virtual void Dispose() { }

    internal Iterator<T> Begin()
    {
        Iterator<T> iterator = claimed ? Clone() : this;
        iterator.claimed = true;
        return iterator;
    }

    internal virtual List<T> ToList()
    {
        int count = IndexedCount;
        var list = new List<T>(Math.Max(count, 0));
        using Iterator<T> iterator = Begin();
        while (iterator.MoveNext()) list.Add(iterator.current);
        return list;
    }

    public IEnumerator<T> GetEnumerator() => Begin();
    IEnumerator IEnumerable.GetEnumerator() => Begin();
    void IEnumerator.Reset() => throw new NotSupportedException();
}

/// <summary>An operator that reads one source from start to end.</summary>
[Preemptible]
internal abstract class Stage<TSource, T>(IEnumerable<TSource> source) : Iterator<T>
{
    internal readonly IEnumerable<TSource> source = source;
    protected Walker<TSource> input;
    protected bool started;

    protected void Start()
    {
        started = true;
        input = new Walker<TSource>(source);
    }

    protected bool Finish()
    {
        Dispose();
        return false;
    }

    public override void Dispose()
    {
        started = true;
        current = default;
        input.Dispose();
    }
}
