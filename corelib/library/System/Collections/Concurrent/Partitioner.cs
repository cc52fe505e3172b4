using System.Linq;

namespace System.Collections.Concurrent;

[Flags]
public enum EnumerablePartitionerOptions { None = 0, NoBuffering = 1 }

public abstract class Partitioner<TSource>
{
    public virtual bool SupportsDynamicPartitions => false;

    public abstract IList<IEnumerator<TSource>> GetPartitions(int partitionCount);
    public virtual IEnumerable<TSource> GetDynamicPartitions() => throw Partitioner.NotDynamic();
}

public abstract class OrderablePartitioner<TSource> : Partitioner<TSource>
{
    protected OrderablePartitioner(bool keysOrderedInEachPartition, bool keysOrderedAcrossPartitions, bool keysNormalized) =>
        (KeysOrderedInEachPartition, KeysOrderedAcrossPartitions, KeysNormalized) =
            (keysOrderedInEachPartition, keysOrderedAcrossPartitions, keysNormalized);

    public bool KeysOrderedInEachPartition { get; }
    public bool KeysOrderedAcrossPartitions { get; }
    public bool KeysNormalized { get; }

    public abstract IList<IEnumerator<KeyValuePair<long, TSource>>> GetOrderablePartitions(int partitionCount);
    public virtual IEnumerable<KeyValuePair<long, TSource>> GetOrderableDynamicPartitions() => throw Partitioner.NotDynamic();
    public override IEnumerable<TSource> GetDynamicPartitions() => GetOrderableDynamicPartitions().Select(pair => pair.Value);

    public override IList<IEnumerator<TSource>> GetPartitions(int partitionCount)
    {
        IList<IEnumerator<KeyValuePair<long, TSource>>> partitions = GetOrderablePartitions(partitionCount);
        if (partitions.Count != partitionCount) Fail.InvalidOperation("GetPartitions returned an incorrect number of partitions.");
        return partitions.Select(Values).ToArray();

        static IEnumerator<TSource> Values(IEnumerator<KeyValuePair<long, TSource>> pairs)
        {
            using (pairs)
            {
                while (pairs.MoveNext()) yield return pairs.Current.Value;
            }
        }
    }
}

public static class Partitioner
{
    private const int RangesPerProcessor = 3;

    public static OrderablePartitioner<TSource> Create<TSource>(IEnumerable<TSource> source) => Create(source, EnumerablePartitionerOptions.None);

    public static OrderablePartitioner<TSource> Create<TSource>(IEnumerable<TSource> source, EnumerablePartitionerOptions partitionerOptions)
    {
        ArgumentNullException.ThrowIfNull(source);
        if ((partitionerOptions & ~EnumerablePartitionerOptions.NoBuffering) != 0) Fail.OutOfRange(nameof(partitionerOptions));
        return new OnDemand<TSource>(source);
    }

    public static OrderablePartitioner<TSource> Create<TSource>(TSource[] array, bool loadBalance) =>
        Create((IList<TSource>)array ?? throw new ArgumentNullException(nameof(array)), loadBalance);

    public static OrderablePartitioner<TSource> Create<TSource>(IList<TSource> list, bool loadBalance)
    {
        ArgumentNullException.ThrowIfNull(list);
        return loadBalance ? new OnDemand<TSource>(list) : new EvenShares<TSource>(list);
    }

    public static OrderablePartitioner<Tuple<int, int>> Create(int fromInclusive, int toExclusive) =>
        Create(fromInclusive, toExclusive, (int)UsualRangeSize(fromInclusive, toExclusive));

    public static OrderablePartitioner<Tuple<long, long>> Create(long fromInclusive, long toExclusive) =>
        Create(fromInclusive, toExclusive, UsualRangeSize(fromInclusive, toExclusive));

    public static OrderablePartitioner<Tuple<int, int>> Create(int fromInclusive, int toExclusive, int rangeSize) =>
        Create(Ranges(fromInclusive, toExclusive, rangeSize).Select(range => Tuple.Create((int)range.Item1, (int)range.Item2)));

    public static OrderablePartitioner<Tuple<long, long>> Create(long fromInclusive, long toExclusive, long rangeSize) =>
        Create(Ranges(fromInclusive, toExclusive, rangeSize));

    internal static NotSupportedException NotDynamic() => new("Dynamic partitions are not supported by this partitioner.");

    private static long UsualRangeSize(long from, long to) =>
        Math.Max(1, (long)((ulong)(to - from) / (ulong)(Environment.ProcessorCount * RangesPerProcessor)));

    private static IEnumerable<Tuple<long, long>> Ranges(long fromInclusive, long toExclusive, long rangeSize)
    {
        ArgumentOutOfRangeException.ThrowIfLessThanOrEqual(toExclusive, fromInclusive);
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(rangeSize);
        return Iterate();

        IEnumerable<Tuple<long, long>> Iterate()
        {
            for (long start = fromInclusive, end; start < toExclusive; start = end)
            {
                end = (ulong)(toExclusive - start) > (ulong)rangeSize ? start + rangeSize : toExclusive;
                yield return Tuple.Create(start, end);
            }
        }
    }

    /// <summary>Each item goes to whichever partition asks next.</summary>
    private sealed class OnDemand<T>(IEnumerable<T> source) : OrderablePartitioner<T>(true, false, true)
    {
        public override bool SupportsDynamicPartitions => true;

        public override IList<IEnumerator<KeyValuePair<long, T>>> GetOrderablePartitions(int partitionCount)
        {
            ArgumentOutOfRangeException.ThrowIfNegativeOrZero(partitionCount);
            IEnumerable<KeyValuePair<long, T>> shared = GetOrderableDynamicPartitions();
            return Enumerable.Range(0, partitionCount).Select(_ => shared.GetEnumerator()).ToArray();
        }

        public override IEnumerable<KeyValuePair<long, T>> GetOrderableDynamicPartitions() => new SharedEnumerator<T>(source.GetEnumerator());
    }

    private sealed class EvenShares<T>(IList<T> list) : OrderablePartitioner<T>(true, true, true)
    {
        public override IList<IEnumerator<KeyValuePair<long, T>>> GetOrderablePartitions(int partitionCount)
        {
            ArgumentOutOfRangeException.ThrowIfNegativeOrZero(partitionCount);
            (int size, int longer) = Math.DivRem(list.Count, partitionCount);
            return Enumerable.Range(0, partitionCount).Select(Share).ToArray();

            IEnumerator<KeyValuePair<long, T>> Share(int part)
            {
                for (int index = Start(part); index < Start(part + 1); index++) yield return new(index, list[index]);
            }

            int Start(int part) => part * size + Math.Min(part, longer);
        }
    }
}
