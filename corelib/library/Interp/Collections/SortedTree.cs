namespace Interp;

/// <summary>The AVL tree inside SortedSet and SortedDictionary. Nodes know their parents, so an enumerator needs no stack.</summary>
internal sealed class SortedTree<TKey, TValue>(IComparer<TKey> comparer)
{
    internal sealed class Node
    {
        internal Node Left, Right, Parent;
        internal int Height = 1;
        internal TKey Key;
        internal TValue Value;

        /// <summary>The neighbour in key order, or null.</summary>
        internal Node Step(bool forward)
        {
            if ((forward ? Right : Left) is { } child) return child.Outermost(last: !forward);
            Node node = this;
            while (node.Parent != null && node == (forward ? node.Parent.Right : node.Parent.Left)) node = node.Parent;
            return node.Parent;
        }

        internal Node Outermost(bool last)
        {
            Node node = this;
            while ((last ? node.Right : node.Left) is { } child) node = child;
            return node;
        }
    }

    private readonly IComparer<TKey> custom = comparer is DefaultOrder<TKey> ? null : comparer;
    private Node root;
    internal int Count;
    internal int Version;

    internal IComparer<TKey> Comparer => custom ?? Comparer<TKey>.Default;
    internal Node First => root?.Outermost(last: false);
    internal Node Last => root?.Outermost(last: true);

    internal int Compare(TKey left, TKey right) => custom == null ? DefaultOrder<TKey>.Of(left, right) : custom.Compare(left, right);

    internal Node Find(TKey key)
    {
        Node node = root;
        while (node != null && Compare(key, node.Key) is not 0 and int order) node = order < 0 ? node.Left : node.Right;
        return node;
    }

    /// <summary>The node with the key, or else the closest one on the given side of it.</summary>
    internal Node Nearest(TKey key, bool above)
    {
        Node best = null;
        for (Node node = root; node != null;)
        {
            int order = Compare(key, node.Key);
            if (order == 0) return node;
            if (order < 0 == above) best = node;
            node = order < 0 ? node.Left : node.Right;
        }
        return best;
    }

    internal Node FindOrAdd(TKey key, out bool existed)
    {
        Version++;
        Node parent = null;
        int order = 0;
        existed = true;
        for (Node node = root; node != null; node = order < 0 ? node.Left : node.Right)
        {
            order = Compare(key, node.Key);
            if (order == 0) return node;
            parent = node;
        }
        existed = false;
        var added = new Node { Key = key, Parent = parent };
        if (parent == null) root = added;
        else if (order < 0) parent.Left = added;
        else parent.Right = added;
        Count++;
        Rebalance(parent);
        return added;
    }

    internal bool Remove(TKey key)
    {
        Version++;
        Node node = Find(key);
        if (node == null) return false;
        if (node.Left != null && node.Right != null)
        {
            Node successor = node.Right.Outermost(last: false);
            (node.Key, node.Value) = (successor.Key, successor.Value);
            node = successor;
        }
        Replace(node, node.Left ?? node.Right);
        Count--;
        Rebalance(node.Parent);
        return true;
    }

    /// <summary>Takes the items of a tree with the same order. This one is empty.</summary>
    internal void CopyFrom(SortedTree<TKey, TValue> other) => (root, Count) = (Copy(other.root, null), other.Count);

    private static Node Copy(Node node, Node parent)
    {
        if (node == null) return null;
        var copy = new Node { Key = node.Key, Value = node.Value, Height = node.Height, Parent = parent };
        (copy.Left, copy.Right) = (Copy(node.Left, copy), Copy(node.Right, copy));
        return copy;
    }

    internal void Clear()
    {
        (root, Count) = (null, 0);
        Version++;
    }

    private void Replace(Node old, Node replacement)
    {
        Node parent = old.Parent;
        if (parent == null) root = replacement;
        else if (parent.Left == old) parent.Left = replacement;
        else parent.Right = replacement;
        replacement?.Parent = parent;
    }

    /// <summary>Restores the balance from the node upward, until a subtree has the height it had before.</summary>
    private void Rebalance(Node node)
    {
        for (; node != null; node = node.Parent)
        {
            int before = node.Height, lean = Lean(node);
            if (lean > 1) node = Lift(Lean(node.Right) < 0 ? Lift(node.Right.Left) : node.Right);
            else if (lean < -1) node = Lift(Lean(node.Left) > 0 ? Lift(node.Left.Right) : node.Left);
            else Measure(node);
            if (node.Height == before) return;
        }
    }

    /// <summary>Rotates the node above its parent.</summary>
    private Node Lift(Node node)
    {
        Node parent = node.Parent, moved;
        Replace(parent, node);
        if (parent.Left == node)
        {
            parent.Left = moved = node.Right;
            node.Right = parent;
        }
        else
        {
            parent.Right = moved = node.Left;
            node.Left = parent;
        }
        moved?.Parent = parent;
        parent.Parent = node;
        Measure(parent);
        Measure(node);
        return node;
    }

    private static int Lean(Node node) => (node.Right?.Height ?? 0) - (node.Left?.Height ?? 0);
    private static void Measure(Node node) => node.Height = 1 + Math.Max(node.Left?.Height ?? 0, node.Right?.Height ?? 0);
}

/// <summary>An enumerator's place in a run of a tree's nodes.</summary>
internal struct TreeCursor<TKey, TValue>(
    SortedTree<TKey, TValue> tree, SortedTree<TKey, TValue>.Node first, SortedTree<TKey, TValue>.Node last)
{
    private readonly int version = tree.Version;
    private bool started;
    private SortedTree<TKey, TValue>.Node node;

    internal TreeCursor(SortedTree<TKey, TValue> tree) : this(tree, tree.First, tree.Last) { }

    internal readonly TKey Key => node == null ? default : node.Key;
    internal readonly TValue Value => node == null ? default : node.Value;

    internal bool Advance(bool forward = true)
    {
        if (version != tree.Version) throw CollectionErrors.ModifiedSinceStart();
        node = !started ? first : node == last ? null : node?.Step(forward);
        started = true;
        return node != null;
    }

    internal readonly T Checked<T>(T current) => node != null ? current : throw CollectionErrors.NoCurrent();

    internal void Reset() =>
        (started, node) = version == tree.Version ? (false, (SortedTree<TKey, TValue>.Node)null) : throw CollectionErrors.ModifiedSinceStart();
}
