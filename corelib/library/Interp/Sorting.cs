namespace Interp;

/// <summary>Sorts and reverses spans in place.</summary>
[Preemptible]
internal static class Sorting
{
    private const int LargestMovedByFields = 64;

    internal static void Sort<T>(Span<T> keys, Comparison<T> comparison) =>
        new Introsort<T, NoItems, ByDelegate<T>>(keys, default, new(comparison)).Run();

    internal static void Sort<T>(Span<T> keys, IComparer<T> comparer) => Sort(keys, default(Span<NoItems>), comparer);

    /// <summary>Sorts the keys, and moves each item with its key. A null comparer means the default order.</summary>
    internal static void Sort<TKey, TItem>(Span<TKey> keys, Span<TItem> items, IComparer<TKey> comparer)
    {
        if (comparer is null or DefaultOrder<TKey>) new Introsort<TKey, TItem, ByDefault<TKey>>(keys, items, default).Run();
        else new Introsort<TKey, TItem, ByComparer<TKey>>(keys, items, new(comparer)).Run();
    }

    internal static void Reverse<T>(Span<T> items)
    {
        if (Runs.Suit<T>(items.Length))
        {
            Runs.Reverse(items);
            return;
        }
        for (int low = 0, high = items.Length - 1; low < high; low++, high--) Exchange(ref items[low], ref items[high]);
    }

    internal static Exception ComparerFailed(Exception cause) =>
        new InvalidOperationException("Failed to compare two elements in the array.", cause);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static void Move<T>(ref T to, ref T from)
    {
        if (Unsafe.SizeOf<T>() > LargestMovedByFields) Unsafe.As<T, Block<T>>(ref to) = Unsafe.As<T, Block<T>>(ref from);
        else to = from;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static void Exchange<T>(ref T a, ref T b)
    {
        if (Unsafe.SizeOf<T>() > LargestMovedByFields) ExchangeValues(ref Unsafe.As<T, Block<T>>(ref a), ref Unsafe.As<T, Block<T>>(ref b));
        else ExchangeValues(ref a, ref b);
    }

    /// <summary>Assigning a tuple would make one more copy.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static void ExchangeValues<T>(ref T a, ref T b)
    {
        T first = a;
        a = b;
        b = first;
    }

    /// <summary>A large inline array is copied as a block, even where its element would be split into its fields.</summary>
    [InlineArray(1)]
    private struct Block<T>
    {
        private T element;
    }

    /// <summary>The item type of a sort that has only keys.</summary>
    private struct NoItems;

    /// <summary>Each order is a struct, so that the sort is specialized for it.</summary>
    private interface IOrder<T>
    {
        int Compare(T x, T y);
    }

    private readonly struct ByDefault<T> : IOrder<T>
    {
        public int Compare(T x, T y) => DefaultOrder<T>.Of(x, y);
    }

    private readonly struct ByComparer<T>(IComparer<T> comparer) : IOrder<T>
    {
        public int Compare(T x, T y) => comparer.Compare(x, y);
    }

    private readonly struct ByDelegate<T>(Comparison<T> comparison) : IOrder<T>
    {
        public int Compare(T x, T y) => comparison(x, y);
    }

    /// <summary>
    /// Quicksort on a median of three, with insertion sort for short runs and heapsort once the recursion is too deep.
    /// The sort is unstable, and programs print its results, so the cut-offs and pivots leave equal keys as .NET does.
    /// </summary>
    private readonly ref struct Introsort<TKey, TItem, TOrder>(Span<TKey> keys, Span<TItem> items, TOrder order)
        where TOrder : struct, IOrder<TKey>
    {
        private const int ShortRun = 16;

        private readonly Span<TKey> keys = keys;
        private readonly Span<TItem> items = items;

        private static bool HasItems => !Intrinsics.Is<TItem, NoItems>();

        internal void Run()
        {
            int depthLimit = 0;
            for (int rest = keys.Length; rest > 0; rest >>= 1) depthLimit += 2;
            try
            {
                SortRun(0, keys.Length - 1, depthLimit);
            }
            catch (IndexOutOfRangeException)
            {
                Fail.Argument("Unable to sort because the IComparer.Compare() method returns inconsistent results. Either a value does "
                    + "not compare equal to itself, or one value repeatedly compared to another value yields different results.");
            }
            catch (Exception cause)
            {
                throw ComparerFailed(cause);
            }
        }

        private void SortRun(int first, int last, int depthLeft)
        {
            for (; last - first >= ShortRun; depthLeft--)
            {
                if (depthLeft == 0)
                {
                    Heapsort(first, last - first + 1);
                    return;
                }
                int split = Partition(first, last);
                SortRun(split + 1, last, depthLeft - 1);
                last = split - 1;
            }
            if (last - first == 1) OrderPair(first, last);
            else if (last - first == 2) OrderThree(first, first + 1, last);
            else InsertionSort(first, last);
        }

        /// <summary>Returns the pivot's final place. The median step leaves a sentinel at each end for the two scans.</summary>
        private int Partition(int first, int last)
        {
            int middle = (first + last) >>> 1, parked = last - 1;
            OrderThree(first, middle, last);
            TKey pivot = keys[middle];
            Swap(middle, parked);
            int up = first, down = parked;
            while (true)
            {
                do up++; while (order.Compare(keys[up], pivot) < 0);
                do down--; while (order.Compare(pivot, keys[down]) < 0);
                if (up >= down) break;
                Swap(up, down);
            }
            Swap(up, parked);
            return up;
        }

        private void InsertionSort(int first, int last)
        {
            for (int next = first + 1; next <= last; next++)
            {
                TKey key = keys[next];
                TItem item = HasItems ? items[next] : default;
                int hole = next;
                for (; hole > first && order.Compare(key, keys[hole - 1]) < 0; hole--)
                {
                    Move(ref keys[hole], ref keys[hole - 1]);
                    if (HasItems) Move(ref items[hole], ref items[hole - 1]);
                }
                keys[hole] = key;
                if (HasItems) items[hole] = item;
            }
        }

        private void Heapsort(int first, int count)
        {
            for (int node = count / 2 - 1; node >= 0; node--) SiftDown(first, node, count);
            while (--count > 0)
            {
                Swap(first, first + count);
                SiftDown(first, 0, count);
            }
        }

        private void SiftDown(int first, int node, int count)
        {
            while (node < count / 2)
            {
                int child = 2 * node + 1;
                if (child + 1 < count && order.Compare(keys[first + child], keys[first + child + 1]) < 0) child++;
                if (order.Compare(keys[first + node], keys[first + child]) >= 0) return;
                Swap(first + node, first + child);
                node = child;
            }
        }

        private void OrderThree(int a, int b, int c)
        {
            OrderPair(a, b);
            OrderPair(a, c);
            OrderPair(b, c);
        }

        private void OrderPair(int a, int b)
        {
            if (order.Compare(keys[a], keys[b]) > 0) Swap(a, b);
        }

        private void Swap(int a, int b)
        {
            Exchange(ref keys[a], ref keys[b]);
            if (HasItems) Exchange(ref items[a], ref items[b]);
        }
    }
}
