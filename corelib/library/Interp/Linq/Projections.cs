using System.Linq;

namespace Interp;

[Preemptible]
internal sealed class WhereIterator<T>(IEnumerable<T> source, Func<T, bool> predicate) : Stage<T, T>(source)
{
    internal readonly Func<T, bool> predicate = predicate;

    protected override Iterator<T> Clone() => new WhereIterator<T>(source, predicate);

    internal override IEnumerable<T> Ending => !Sequences.TryGetSpan(source, out _) ? this
        : Enumerable.TryFindLast(source, predicate, out T last) ? new[] { last } : Array.Empty<T>();

    public override bool MoveNext()
    {
        if (!started) Start();
        while (input.Next(out T item))
        {
            if (!predicate(item)) continue;
            current = item;
            return true;
        }
        return Finish();
    }

    internal override List<T> ToList()
    {
        var list = new List<T>();
        using var items = new Walker<T>(source);
        while (items.Next(out T item))
        {
            if (predicate(item)) list.Add(item);
        }
        return list;
    }
}

[Preemptible]
internal sealed class SelectIterator<TSource, T>(IEnumerable<TSource> source, Func<TSource, T> selector) : Stage<TSource, T>(source)
{
    internal override int IndexedCount => Sequences.IndexedCount(source);

    internal override T At(int index) => selector(Sequences.At(source, index));

    protected override Iterator<T> Clone() => new SelectIterator<TSource, T>(source, selector);

    public override bool MoveNext()
    {
        if (!started) Start();
        if (!input.Next(out TSource item)) return Finish();
        current = selector(item);
        return true;
    }

    internal override List<T> ToList()
    {
        var list = new List<T>(Math.Max(IndexedCount, 0));
        using var items = new Walker<TSource>(source);
        while (items.Next(out TSource item)) list.Add(selector(item));
        return list;
    }
}

[Preemptible]
internal sealed class WhereSelectIterator<TSource, T>(IEnumerable<TSource> source, Func<TSource, bool> predicate, Func<TSource, T> selector)
    : Stage<TSource, T>(source)
{
    protected override Iterator<T> Clone() => new WhereSelectIterator<TSource, T>(source, predicate, selector);

    internal override IEnumerable<T> Ending => !Sequences.TryGetSpan(source, out _) ? this
        : Enumerable.TryFindLast(source, predicate, out TSource last) ? new[] { selector(last) } : Array.Empty<T>();

    public override bool MoveNext()
    {
        if (!started) Start();
        while (input.Next(out TSource item))
        {
            if (!predicate(item)) continue;
            current = selector(item);
            return true;
        }
        return Finish();
    }
}

[Preemptible]
internal sealed class SelectManyIterator<TSource, T>(IEnumerable<TSource> source, Func<TSource, IEnumerable<T>> selector)
    : Stage<TSource, T>(source)
{
    private Walker<T> inner;

    protected override Iterator<T> Clone() => new SelectManyIterator<TSource, T>(source, selector);

    internal override int CountItems()
    {
        int count = 0;
        foreach (TSource item in source) count = checked(count + selector(item).Count());
        return count;
    }

    internal override List<T> ToList()
    {
        var list = new List<T>();
        using var items = new Walker<TSource>(source);
        while (items.Next(out TSource item))
        {
            IEnumerable<T> part = selector(item);
            if (part is ICollection<T>)
            {
                list.AddRange(part);
                continue;
            }
            using var partItems = new Walker<T>(part);
            while (partItems.Next(out T next)) list.Add(next);
        }
        return list;
    }

    public override bool MoveNext()
    {
        if (!started) Start();
        while (!inner.Next(out current))
        {
            inner.Dispose();
            if (!input.Next(out TSource item)) return Finish();
            inner = new Walker<T>(selector(item));
        }
        return true;
    }

    public override void Dispose()
    {
        inner.Dispose();
        base.Dispose();
    }
}
