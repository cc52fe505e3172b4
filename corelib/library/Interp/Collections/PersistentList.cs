namespace Interp;

/// <summary>An AVL tree addressed by position. A change copies one path and shares the rest.</summary>
internal sealed class PersistentList<T>
{
    internal static readonly PersistentList<T> Empty = new();

    internal readonly PersistentList<T> Left, Right;
    internal readonly T Element;
    internal readonly int Count;
    private readonly int height;

    private PersistentList() { }

    private PersistentList(PersistentList<T> left, T item, PersistentList<T> right)
    {
        (Left, Element, Right) = (left, item, right);
        Count = checked(left.Count + 1 + right.Count);
        height = 1 + Math.Max(left.height, right.height);
    }

    internal static PersistentList<T> From(ReadOnlySpan<T> items)
    {
        int middle = items.Length / 2;
        return items.Length == 0 ? Empty : new(From(items.Slice(0, middle)), items[middle], From(items.Slice(middle + 1)));
    }

    internal ref readonly T this[int index]
    {
        get
        {
            PersistentList<T> node = (uint)index < (uint)Count ? this : throw CollectionErrors.OutOfRange(nameof(index));
            while (index != node.Left.Count)
            {
                if (index < node.Left.Count) node = node.Left;
                else (index, node) = (index - node.Left.Count - 1, node.Right);
            }
            return ref node.Element;
        }
    }

    internal PersistentList<T> Insert(int index, T item)
    {
        if (Count == 0) return new(this, item, this);
        return index <= Left.Count
            ? Balanced(Left.Insert(index, item), Element, Right)
            : Balanced(Left, Element, Right.Insert(index - Left.Count - 1, item));
    }

    internal PersistentList<T> Replace(int index, T item) => index == Left.Count ? new(Left, item, Right)
        : index < Left.Count ? new(Left.Replace(index, item), Element, Right)
        : new(Left, Element, Right.Replace(index - Left.Count - 1, item));

    internal PersistentList<T> RemoveAt(int index)
    {
        if (index < Left.Count) return Balanced(Left.RemoveAt(index), Element, Right);
        if (index > Left.Count) return Balanced(Left, Element, Right.RemoveAt(index - Left.Count - 1));
        return Right.Count == 0 ? Left : Balanced(Left, Right[0], Right.RemoveAt(0));
    }

    internal PersistentList<T> Concat(ReadOnlySpan<T> items) => items.IsEmpty ? this : Join(this, items[0], From(items[1..]));

    internal PersistentList<T> Concat(PersistentList<T> other) =>
        other.Count == 0 ? this : Count == 0 ? other : Join(this, other[0], other.RemoveAt(0));

    internal PersistentList<T> Take(int count) => count == Count ? this
        : count <= Left.Count ? Left.Take(count) : Join(Left, Element, Right.Take(count - Left.Count - 1));

    internal PersistentList<T> Skip(int count) => count == 0 ? this
        : count > Left.Count ? Right.Skip(count - Left.Count - 1) : Join(Left.Skip(count), Element, Right);

    /// <summary>Fills the span with the items from <paramref name="start"/> on.</summary>
    internal void CopyTo(int start, Span<T> into)
    {
        for (PersistentList<T> node = this; !into.IsEmpty; node = node.Right)
        {
            int before = node.Left.Count - start;
            start = Math.Max(-before - 1, 0);
            if (before < 0) continue;
            if (before > 0) node.Left.CopyTo(node.Left.Count - before, into[..Math.Min(before, into.Length)]);
            if (before >= into.Length) return;
            into[before] = node.Element;
            into = into[(before + 1)..];
        }
    }

    /// <summary>The position of the first match from <paramref name="start"/> up to <paramref name="end"/>, or -1. Either may lie outside.</summary>
    internal int FindFirst(int start, int end, Predicate<T> match)
    {
        if (start >= Count || end <= 0 || Count == 0) return -1;
        int own = Left.Count, found = Left.FindFirst(start, end, match);
        if (found >= 0) return found;
        if (start <= own && own < end && match(Element)) return own;
        found = Right.FindFirst(start - own - 1, end - own - 1, match);
        return found < 0 ? -1 : own + 1 + found;
    }

    internal int FindLast(int start, int end, Predicate<T> match)
    {
        if (start >= Count || end <= 0 || Count == 0) return -1;
        int own = Left.Count, found = Right.FindLast(start - own - 1, end - own - 1, match);
        if (found >= 0) return own + 1 + found;
        return start <= own && own < end && match(Element) ? own : Left.FindLast(start, end, match);
    }

    /// <summary>Takes trees of any heights. The lower goes down the near edge of the higher, until it meets its like.</summary>
    private static PersistentList<T> Join(PersistentList<T> left, T item, PersistentList<T> right)
    {
        if (left.height > right.height + 1) return Balanced(left.Left, left.Element, Join(left.Right, item, right));
        if (right.height > left.height + 1) return Balanced(Join(left, item, right.Left), right.Element, right.Right);
        return new(left, item, right);
    }

    /// <summary>The heights differ by at most two.</summary>
    private static PersistentList<T> Balanced(PersistentList<T> left, T item, PersistentList<T> right)
    {
        if (left.height > right.height + 1)
        {
            PersistentList<T> inner = left.Right;
            if (inner.height <= left.Left.height) return new(left.Left, left.Element, new(inner, item, right));
            return new(new(left.Left, left.Element, inner.Left), inner.Element, new(inner.Right, item, right));
        }
        if (right.height > left.height + 1)
        {
            PersistentList<T> inner = right.Left;
            if (inner.height <= right.Right.height) return new(new(left, item, inner), right.Element, right.Right);
            return new(new(left, item, inner.Left), inner.Element, new(inner.Right, right.Element, right.Right));
        }
        return new(left, item, right);
    }

    public Cursor GetEnumerator() => new(this);

    internal struct Cursor(PersistentList<T> root)
    {
        /// <summary>The ancestors whose own items are still to come.</summary>
        private readonly Stack<PersistentList<T>> path = new(root.height);
        private PersistentList<T> node;
        private bool isOnItem, isDisposed;

        /// <summary>Set when a builder is enumerated, which must not change meanwhile.</summary>
        internal Func<bool> HasChanged;

        public readonly T Current => isOnItem ? node.Element : throw (IsClosed ? Closed() : new InvalidOperationException());

        private readonly bool IsClosed => root == null || isDisposed;

        private static ObjectDisposedException Closed() => new("Enumerator");

        public bool MoveNext()
        {
            if (IsClosed) throw Closed();
            if (HasChanged != null && HasChanged()) throw CollectionErrors.Modified();
            if (node != null && !isOnItem) return false;
            for (PersistentList<T> next = node == null ? root : node.Right; next.Count > 0; next = next.Left) path.Push(next);
            isOnItem = path.Count > 0;
            if (isOnItem) node = path.Pop();
            return isOnItem;
        }

        internal void Close() => (isDisposed, isOnItem) = (true, false);
        internal void Reset() => this = IsClosed ? throw Closed() : new(root) { HasChanged = HasChanged };
    }
}
