using System.Collections.Concurrent;

namespace System.Threading.Tasks;

// The one worker takes a single dynamic partition, which so has every item.
public static partial class Parallel
{
    public static ParallelLoopResult ForEach<TSource>(Partitioner<TSource> source, Action<TSource> body) =>
        ForEach(source, new ParallelOptions(), body);

    public static ParallelLoopResult ForEach<TSource>(
        Partitioner<TSource> source, ParallelOptions parallelOptions, Action<TSource> body) =>
        ForEach(Whole(source), parallelOptions, body);

    public static ParallelLoopResult ForEach<TSource>(Partitioner<TSource> source, Action<TSource, ParallelLoopState> body) =>
        ForEach(source, new ParallelOptions(), body);

    public static ParallelLoopResult ForEach<TSource>(
        Partitioner<TSource> source, ParallelOptions parallelOptions, Action<TSource, ParallelLoopState> body) =>
        ForEach(Whole(source), parallelOptions, body);

    public static ParallelLoopResult ForEach<TSource, TLocal>(
        Partitioner<TSource> source, Func<TLocal> localInit, Func<TSource, ParallelLoopState, TLocal, TLocal> body,
        Action<TLocal> localFinally) =>
        ForEach(source, new ParallelOptions(), localInit, body, localFinally);

    public static ParallelLoopResult ForEach<TSource, TLocal>(
        Partitioner<TSource> source, ParallelOptions parallelOptions, Func<TLocal> localInit,
        Func<TSource, ParallelLoopState, TLocal, TLocal> body, Action<TLocal> localFinally) =>
        ForEach(Whole(source), parallelOptions, localInit, body, localFinally);

    public static ParallelLoopResult ForEach<TSource>(
        OrderablePartitioner<TSource> source, Action<TSource, ParallelLoopState, long> body) =>
        ForEach(source, new ParallelOptions(), body);

    public static ParallelLoopResult ForEach<TSource>(
        OrderablePartitioner<TSource> source, ParallelOptions parallelOptions, Action<TSource, ParallelLoopState, long> body) =>
        ForEach(Keyed(source), parallelOptions, body == null ? null : (pair, state) => body(pair.Value, state, state.index = pair.Key));

    public static ParallelLoopResult ForEach<TSource, TLocal>(
        OrderablePartitioner<TSource> source, Func<TLocal> localInit, Func<TSource, ParallelLoopState, long, TLocal, TLocal> body,
        Action<TLocal> localFinally) =>
        ForEach(source, new ParallelOptions(), localInit, body, localFinally);

    public static ParallelLoopResult ForEach<TSource, TLocal>(
        OrderablePartitioner<TSource> source, ParallelOptions parallelOptions, Func<TLocal> localInit,
        Func<TSource, ParallelLoopState, long, TLocal, TLocal> body, Action<TLocal> localFinally) =>
        ForEach(Keyed(source), parallelOptions, localInit,
            body == null ? null : (pair, state, local) => body(pair.Value, state, state.index = pair.Key, local), localFinally);

    private static IEnumerable<T> Whole<T>(Partitioner<T> source)
    {
        CheckDynamic(source);
        return source.GetDynamicPartitions() ?? throw NoPartitions();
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
