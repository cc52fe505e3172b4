using System.Collections.Concurrent;

namespace System.Threading.Tasks;

// Each member of the loop takes a dynamic partition of its own.
public static partial class Parallel
{
    public static ParallelLoopResult ForEach<TSource>(Partitioner<TSource> source, Action<TSource> body) =>
        ForEach(source, new ParallelOptions(), body);

    public static ParallelLoopResult ForEach<TSource>(
        Partitioner<TSource> source, ParallelOptions parallelOptions, Action<TSource> body) =>
        Loop(Partitions(source), parallelOptions, body);

    public static ParallelLoopResult ForEach<TSource>(Partitioner<TSource> source, Action<TSource, ParallelLoopState> body) =>
        ForEach(source, new ParallelOptions(), body);

    public static ParallelLoopResult ForEach<TSource>(
        Partitioner<TSource> source, ParallelOptions parallelOptions, Action<TSource, ParallelLoopState> body) =>
        Loop(Partitions(source), parallelOptions, body);

    public static ParallelLoopResult ForEach<TSource, TLocal>(
        Partitioner<TSource> source, Func<TLocal> localInit, Func<TSource, ParallelLoopState, TLocal, TLocal> body,
        Action<TLocal> localFinally) =>
        ForEach(source, new ParallelOptions(), localInit, body, localFinally);

    public static ParallelLoopResult ForEach<TSource, TLocal>(
        Partitioner<TSource> source, ParallelOptions parallelOptions, Func<TLocal> localInit,
        Func<TSource, ParallelLoopState, TLocal, TLocal> body, Action<TLocal> localFinally) =>
        Loop(Partitions(source), parallelOptions, localInit, body, localFinally);

    public static ParallelLoopResult ForEach<TSource>(
        OrderablePartitioner<TSource> source, Action<TSource, ParallelLoopState, long> body) =>
        ForEach(source, new ParallelOptions(), body);

    public static ParallelLoopResult ForEach<TSource>(
        OrderablePartitioner<TSource> source, ParallelOptions parallelOptions, Action<TSource, ParallelLoopState, long> body) =>
        Loop(Keyed(source), parallelOptions, body == null ? null : (item, state) => body(item, state, state.index));

    public static ParallelLoopResult ForEach<TSource, TLocal>(
        OrderablePartitioner<TSource> source, Func<TLocal> localInit, Func<TSource, ParallelLoopState, long, TLocal, TLocal> body,
        Action<TLocal> localFinally) =>
        ForEach(source, new ParallelOptions(), localInit, body, localFinally);

    public static ParallelLoopResult ForEach<TSource, TLocal>(
        OrderablePartitioner<TSource> source, ParallelOptions parallelOptions, Func<TLocal> localInit,
        Func<TSource, ParallelLoopState, long, TLocal, TLocal> body, Action<TLocal> localFinally) =>
        Loop(Keyed(source), parallelOptions, localInit,
            body == null ? null : (item, state, local) => body(item, state, state.index, local), localFinally);

    /// <summary>Items that have no indexes are numbered as they come.</summary>
    private static IEnumerable<KeyValuePair<long, T>> Partitions<T>(Partitioner<T> source)
    {
        if (source is OrderablePartitioner<T> orderable) return Keyed(orderable);
        CheckDynamic(source);
        IEnumerable<T> partitions = source.GetDynamicPartitions() ?? throw NoPartitions();
        long taken = 0;
        return Take();

        IEnumerable<KeyValuePair<long, T>> Take()
        {
            foreach (T item in partitions) yield return new(taken++, item);
        }
    }

    private static IEnumerable<KeyValuePair<long, T>> Keyed<T>(OrderablePartitioner<T> source)
    {
        CheckDynamic(source);
        if (!source.KeysNormalized)
        {
            Fail.InvalidOperation("This method requires the use of an OrderedPartitioner with the KeysNormalized property set to true.");
        }
        return source.GetOrderableDynamicPartitions() ?? throw NoPartitions();
    }

    private static void CheckDynamic<T>(Partitioner<T> source)
    {
        ArgumentNullException.ThrowIfNull(source);
        if (!source.SupportsDynamicPartitions) Fail.InvalidOperation("The Partitioner used here must support dynamic partitioning.");
    }

    private static InvalidOperationException NoPartitions() => new("The Partitioner used here returned a null partitioner source.");
}
