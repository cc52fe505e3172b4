using System.Linq;

namespace Interp;

/// <summary>The order in which .NET's frozen collections are seen to yield their keys. None is promised, but programs print it.</summary>
internal static class FrozenOrder
{
    private const int FewValues = 10, FewReferences = 4;

    /// <summary>The keys, which are distinct and come in order of insertion, as a set or a dictionary yields them.</summary>
    internal static T[] Of<T>(T[] keys, IEqualityComparer<T> comparer, bool isDictionary)
    {
        if (Intrinsics.Is<T, string>()) return keys;
        if (!Intrinsics.IsValueType<T>() || comparer is not DefaultEquality<T>)
        {
            return keys.Length <= FewReferences ? keys : ByBucket(keys, comparer);
        }
        if (isDictionary && keys.Length > 0 && IsNarrowInteger(typeof(T)))
        {
            long[] numbers = Array.ConvertAll(keys, key => ((IConvertible)key).ToInt64(null));
            long least = numbers.Min(), most = numbers.Max();
            if (least == 0 && most == keys.Length - 1) return [.. keys.Order()];
            if (most - least < keys.Length * 10L) return keys;
        }
        if (keys.Length > FewValues) return ByBucket(keys, comparer);
        return HasNaturalOrder(typeof(T)) ? [.. keys.Order()] : keys;
    }

    private static bool IsNarrowInteger(Type type) => Type.GetTypeCode(type) is >= TypeCode.Char and <= TypeCode.Int32;

    private static bool HasNaturalOrder(Type type) =>
        type.IsPrimitive || type.IsEnum || type == typeof(decimal) || type == typeof(Half) || type == typeof(Int128)
        || type == typeof(UInt128) || type == typeof(Guid) || type == typeof(TimeSpan) || type == typeof(DateTime)
        || type == typeof(DateTimeOffset) || type == typeof(DateOnly) || type == typeof(TimeOnly) || type == typeof(System.Text.Rune);

    private static T[] ByBucket<T>(T[] keys, IEqualityComparer<T> comparer)
    {
        uint[] hashes = Array.ConvertAll(keys, key => key is null ? 0 : (uint)comparer.GetHashCode(key));
        uint size = BucketCount([.. hashes.Distinct()]);
        return [.. Enumerable.Range(0, keys.Length).Reverse().OrderBy(index => hashes[index] % size).Select(index => keys[index])];
    }

    /// <summary>The first size at which at most one hash in twenty collides, or failing that the best one.</summary>
    private static uint BucketCount(uint[] hashes)
    {
        int best = 0, fewest = int.MaxValue;
        long limit = hashes.Length * (hashes.Length >= 1000 ? 3L : 16L);
        int size = Capacities.ForHashTable(checked(hashes.Length * 2));
        do
        {
            int collisions = Collisions(hashes, size);
            if (collisions < fewest) (best, fewest) = (size, collisions);
            size = Capacities.ForHashTable(size + 1);
        }
        while (fewest * 20L > hashes.Length && size < limit && size < Capacities.LastHashStep);
        return (uint)best;
    }

    private static int Collisions(uint[] hashes, int size)
    {
        var isTaken = new bool[size];
        int collisions = 0;
        foreach (uint hash in hashes)
        {
            if (isTaken[hash % (uint)size]) collisions++;
            isTaken[hash % (uint)size] = true;
        }
        return collisions;
    }
}
