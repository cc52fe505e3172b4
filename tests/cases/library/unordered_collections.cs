// Collections that promise no order still show one, for keys whose hash codes are fixed.
using System.Collections;
using System.Collections.Concurrent;
using System.Collections.Frozen;
using System.Collections.Immutable;

Show(5, 3, 9);
Show(50, -3, 900, 7);
Show(3, 1, 0, 2);
Show(5, 3, 9, 1, 20, 2, 8, 7, 6, 4, 10, 11);
Show(500, 3, 90, 1, 20, -2, 8, 77, 6, 4, 1000, 11, 37, 74);
Show(5L, 1L << 32, 1L);
Show(DayOfWeek.Friday, DayOfWeek.Monday);
Show([.. "the quick brown fox".Distinct()]);
Console.WriteLine(string.Join(" ", FrozenSet.Create("pear", "fig", "apple")));
Console.WriteLine(string.Join(" ", FrozenSet.Create<object>(5, 3, 9, 1, 7, 30)));

static void Show<T>(params T[] keys)
{
    var (concurrent, table) = (new ConcurrentDictionary<T, int>(concurrencyLevel: 1, capacity: 31), new Hashtable());
    foreach (T key in keys) table[key] = concurrent[key] = 0;
    IEnumerable<T>[] orders =
        [keys.ToFrozenSet(), keys.ToFrozenDictionary(key => key).Keys, concurrent.Keys, table.Keys.Cast<T>(), keys.ToImmutableHashSet()];
    Console.WriteLine(string.Join(" | ", orders.Select(order => string.Join(" ", order))));
}
