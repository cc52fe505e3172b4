using System.Collections.Immutable;

namespace Probes;

/// <summary>A binary search has one right answer only if the list is sorted and no item repeats.</summary>
public static class SortedSearch
{
    public static int InList(int[] items, int item) => Sorted(items).BinarySearch(item);
    public static int InBuilder(int[] items, int item) => Sorted(items).ToBuilder().BinarySearch(item);

    public static int InRangeOfDescendingList(int[] items, int item)
    {
        ImmutableList<int> list = Sorted(items).Reverse();
        return list.BinarySearch(list.Count / 3, list.Count / 2, item, Comparer<int>.Create((a, b) => b.CompareTo(a)));
    }

    static ImmutableList<int> Sorted(int[] items) => [.. items.Distinct().Order()];
}
