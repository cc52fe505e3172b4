using System.Linq;

namespace Interp;

[Preemptible]
internal sealed class RangeIterator(int start, int count) : Iterator<int>
{
    private int taken;

    internal override int IndexedCount => count;

    internal override int At(int index) => start + index;
    internal override int CountItems() => count;
    internal override bool HasItem(int value) => value >= start && (long)value - start < count;

    protected override Iterator<int> Clone() => new RangeIterator(start, count);

    internal override List<int> ToList()
    {
        var items = new int[count];
        for (int index = 0, first = start; index < items.Length; index++) items[index] = first + index;
        return new List<int> { items = items, size = count };
    }

    public override bool MoveNext()
    {
        if (taken == count) return false;
        current = start + taken++;
        return true;
    }
}

[Preemptible]
internal sealed class RepeatIterator<T>(T element, int count) : Iterator<T>
{
    private int taken;

    internal override int IndexedCount => count;

    internal override T At(int index) => element;
    internal override int CountItems() => count;

    protected override Iterator<T> Clone() => new RepeatIterator<T>(element, count);

    internal override List<T> ToList()
    {
        var items = new T[count];
        T repeated = element;
        for (int index = 0; index < items.Length; index++) items[index] = repeated;
        return new List<T> { items = items, size = count };
    }

    public override bool MoveNext()
    {
        if (taken == count) return false;
        taken++;
        current = element;
        return true;
    }
}

/// <summary>One sequence and then another. Nested concatenations are unfolded on a stack, so a long chain costs no recursion.</summary>
[Preemptible]
internal sealed class ConcatIterator<T>(IEnumerable<T> first, IEnumerable<T> second) : Stage<T, T>(first)
{
    private readonly IEnumerable<T> second = second;
    private Stack<IEnumerable<T>> pending;

    protected override Iterator<T> Clone() => new ConcatIterator<T>(source, second);

    internal override int CountItems() => Parts().Sum(part => part.TryGetNonEnumeratedCount(out int count) ? count : part.Count());
    internal override bool HasItem(T value) => Parts().Any(part => part.Contains(value));

    internal override IEnumerable<T> Ending
    {
        get
        {
            foreach (IEnumerable<T> part in Parts().Reverse())
            {
                if (Enumerable.TryGetLast(part, out T last)) return new[] { last };
            }
            return Array.Empty<T>();
        }
    }

    internal override List<T> ToList()
    {
        // The usual case, of two collections, is worth copying whole.
        if (source is not ICollection<T> head || second is not ICollection<T> tail) return base.ToList();
        var list = new List<T>(checked(head.Count + tail.Count));
        list.AddRange(head);
        list.AddRange(tail);
        return list;
    }

    private IEnumerable<IEnumerable<T>> Parts()
    {
        var later = new Stack<IEnumerable<T>>([this]);
        while (later.TryPop(out IEnumerable<T> part))
        {
            for (; part is ConcatIterator<T> pair; part = pair.source) later.Push(pair.second);
            yield return part;
        }
    }

    public override bool MoveNext()
    {
        if (!started)
        {
            started = true;
            pending = new Stack<IEnumerable<T>>();
            Enter(this);
        }
        while (!input.Next(out current))
        {
            input.Dispose();
            if (pending == null || pending.Count == 0) return false;
            Enter(pending.Pop());
        }
        return true;
    }

    private void Enter(IEnumerable<T> part)
    {
        for (; part is ConcatIterator<T> pair; part = pair.source) pending.Push(pair.second);
        input = new Walker<T>(part);
    }

    public override void Dispose()
    {
        pending = null;
        base.Dispose();
    }
}

/// <summary>The items of a source from position <c>start</c> up to <c>end</c>: what Skip and Take give.</summary>
[Preemptible]
internal sealed class SliceIterator<T>(IEnumerable<T> source, long start, long end) : Stage<T, T>(source)
{
    internal const long Unbounded = long.MaxValue / 2;

    private long position;
    private bool byIndex;

    internal override int IndexedCount => Sequences.IndexedCount(source) is >= 0 and int count
        ? (int)Math.Max(Math.Min(count, end) - start, 0)
        : -1;

    internal override T At(int index) => Sequences.At(source, (int)start + index);
    internal override int CountItems() => source is IList<T> ? IndexedCount : base.CountItems();

    internal SliceIterator<T> Narrow(long from, long to) => new(source, start + from, Math.Min(end, start + to));

    protected override Iterator<T> Clone() => new SliceIterator<T>(source, start, end);

    internal override List<T> ToList()
    {
        if (!Sequences.TryGetSpan(source, out ReadOnlySpan<T> span)) return base.ToList();
        int last = (int)Math.Min(end, span.Length);
        T[] items = span[(int)Math.Min(start, last)..last].ToArray();
        return new List<T> { items = items, size = items.Length };
    }

    public override bool MoveNext()
    {
        if (!started) Open();
        if (position >= end) return Finish();
        if (byIndex)
        {
            if (position >= Sequences.IndexedCount(source)) return Finish();
            current = Sequences.At(source, (int)position++);
            return true;
        }
        position++;
        return input.Next(out current) || Finish();
    }

    private void Open()
    {
        started = true;
        position = start;
        byIndex = Sequences.IndexedCount(source) >= 0;
        if (byIndex || start >= end) return;
        input = new Walker<T>(source is Iterator<T> query ? query.Leading((int)Math.Min(end, int.MaxValue)) : source);
        for (long skipped = 0; skipped < start; skipped++)
        {
            if (input.Next(out _)) continue;
            Dispose();
            return;
        }
    }

    public override void Dispose()
    {
        position = end;
        base.Dispose();
    }
}
