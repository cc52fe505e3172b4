namespace Interp;

/// <summary>Sorts the positions of items by keys already computed. Full ties keep their original order.</summary>
[Preemptible]
internal abstract class Sorter
{
    internal Sorter TieBreaker;

    internal abstract bool Precedes(int left, int right);

    /// <summary>An array that starts with the positions of the <paramref name="wanted"/> smallest items, in order.</summary>
    internal abstract int[] Order(int wanted);
}

[Preemptible]
internal sealed class Sorter<TKey>(TKey[] keys, IComparer<TKey> comparer, bool descending) : Sorter
{
    private const int ShortRun = 6;

    internal override bool Precedes(int left, int right)
    {
        int order = comparer == null ? DefaultOrder<TKey>.Of(keys[left], keys[right]) : comparer.Compare(keys[left], keys[right]);
        if (order != 0) return order < 0 != descending;
        return TieBreaker == null ? left < right : TieBreaker.Precedes(left, right);
    }

    internal override int[] Order(int wanted)
    {
        if (wanted == 1 || wanted < keys.Length / 8) return SelectSmallest(wanted);
        int[] order = Positions(keys.Length);
        try
        {
            MergeSort(order, new int[order.Length / 2 + 1], 0, order.Length);
        }
        catch (Exception error)
        {
            throw Sorting.ComparerFailed(error);
        }
        return order;
    }

    private static int[] Positions(int count)
    {
        var positions = new int[count];
        for (int index = 0; index < positions.Length; index++) positions[index] = index;
        return positions;
    }

    private void MergeSort(int[] order, int[] spare, int start, int end)
    {
        if (end - start <= ShortRun)
        {
            InsertionSort(order, start, end);
            return;
        }
        int middle = start + (end - start) / 2;
        MergeSort(order, spare, start, middle);
        MergeSort(order, spare, middle, end);
        if (Precedes(order[middle - 1], order[middle])) return;

        int leftCount = middle - start, left = 0, right = middle, write = start;
        for (int index = 0; index < leftCount; index++) spare[index] = order[start + index];
        while (left < leftCount && right < end) order[write++] = Precedes(order[right], spare[left]) ? order[right++] : spare[left++];
        while (left < leftCount) order[write++] = spare[left++];
    }

    private void InsertionSort(int[] order, int start, int end)
    {
        for (int next = start + 1; next < end; next++)
        {
            int moving = order[next], hole = next;
            for (; hole > start && Precedes(moving, order[hole - 1]); hole--) order[hole] = order[hole - 1];
            order[hole] = moving;
        }
    }

    /// <summary>Keeps the smallest items seen so far in a heap with the largest of them on top, then sorts the heap in place.</summary>
    private int[] SelectSmallest(int wanted)
    {
        int[] heap = Positions(wanted);
        for (int parent = wanted / 2 - 1; parent >= 0; parent--) Sink(heap, wanted, parent, heap[parent]);
        for (int candidate = wanted; candidate < keys.Length; candidate++)
        {
            if (Precedes(candidate, heap[0])) Sink(heap, wanted, 0, candidate);
        }
        for (int size = wanted - 1; size > 0; size--)
        {
            int displaced = heap[size];
            heap[size] = heap[0];
            Sink(heap, size, 0, displaced);
        }
        return heap;
    }

    private void Sink(int[] heap, int size, int hole, int moving)
    {
        for (int child = 2 * hole + 1; child < size; child = 2 * hole + 1)
        {
            if (child + 1 < size && Precedes(heap[child], heap[child + 1])) child++;
            if (!Precedes(moving, heap[child])) break;
            heap[hole] = heap[child];
            hole = child;
        }
        heap[hole] = moving;
    }
}
