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
