using System.Linq;

namespace System.Threading.Tasks;

public class ParallelOptions
{
    public CancellationToken CancellationToken { get; set; }
    public TaskScheduler TaskScheduler { get; set; } = TaskScheduler.Default;

    public int MaxDegreeOfParallelism { get; set =>
        field = value is 0 or < -1 ? throw CollectionErrors.OutOfRange(nameof(MaxDegreeOfParallelism)) : value; } = -1;
}

public struct ParallelLoopResult
{
    public bool IsCompleted { get; internal set; }
    public long? LowestBreakIteration { get; internal set; }
}

public class ParallelLoopState
{
    internal long index;

    internal ParallelLoopState() { }

    public bool IsExceptional => false;
    public bool IsStopped { get; private set; }
    public long? LowestBreakIteration { get; private set; }
    public bool ShouldExitCurrentIteration => IsStopped;

    public void Break() => LowestBreakIteration = index;
    public void Stop() => IsStopped = true;
}

/// <summary>Runs the iterations one after another, in order.</summary>
public static partial class Parallel
{
    public static ParallelLoopResult For(int fromInclusive, int toExclusive, Action<int> body) =>
        For(fromInclusive, toExclusive, new ParallelOptions(), body);

    public static ParallelLoopResult For(int fromInclusive, int toExclusive, ParallelOptions parallelOptions, Action<int> body) =>
        Loop(Between(fromInclusive, toExclusive), fromInclusive, parallelOptions, body);

    public static ParallelLoopResult For(int fromInclusive, int toExclusive, Action<int, ParallelLoopState> body) =>
        For(fromInclusive, toExclusive, new ParallelOptions(), body);

    public static ParallelLoopResult For(
        int fromInclusive, int toExclusive, ParallelOptions parallelOptions, Action<int, ParallelLoopState> body) =>
        Loop(Between(fromInclusive, toExclusive), fromInclusive, parallelOptions, body);

    public static ParallelLoopResult For<TLocal>(
        int fromInclusive, int toExclusive, Func<TLocal> localInit, Func<int, ParallelLoopState, TLocal, TLocal> body,
        Action<TLocal> localFinally) =>
        For(fromInclusive, toExclusive, new ParallelOptions(), localInit, body, localFinally);

    public static ParallelLoopResult For<TLocal>(
        int fromInclusive, int toExclusive, ParallelOptions parallelOptions, Func<TLocal> localInit,
        Func<int, ParallelLoopState, TLocal, TLocal> body, Action<TLocal> localFinally) =>
        Loop(Between(fromInclusive, toExclusive), fromInclusive, parallelOptions, localInit, body, localFinally);

    public static ParallelLoopResult For(long fromInclusive, long toExclusive, Action<long> body) =>
        For(fromInclusive, toExclusive, new ParallelOptions(), body);

    public static ParallelLoopResult For(long fromInclusive, long toExclusive, ParallelOptions parallelOptions, Action<long> body) =>
        Loop(Between(fromInclusive, toExclusive), fromInclusive, parallelOptions, body);

    public static ParallelLoopResult For(long fromInclusive, long toExclusive, Action<long, ParallelLoopState> body) =>
        For(fromInclusive, toExclusive, new ParallelOptions(), body);

    public static ParallelLoopResult For(
        long fromInclusive, long toExclusive, ParallelOptions parallelOptions, Action<long, ParallelLoopState> body) =>
        Loop(Between(fromInclusive, toExclusive), fromInclusive, parallelOptions, body);

    public static ParallelLoopResult For<TLocal>(
        long fromInclusive, long toExclusive, Func<TLocal> localInit, Func<long, ParallelLoopState, TLocal, TLocal> body,
        Action<TLocal> localFinally) =>
        For(fromInclusive, toExclusive, new ParallelOptions(), localInit, body, localFinally);

    public static ParallelLoopResult For<TLocal>(
        long fromInclusive, long toExclusive, ParallelOptions parallelOptions, Func<TLocal> localInit,
        Func<long, ParallelLoopState, TLocal, TLocal> body, Action<TLocal> localFinally) =>
        Loop(Between(fromInclusive, toExclusive), fromInclusive, parallelOptions, localInit, body, localFinally);

    public static ParallelLoopResult ForEach<TSource>(IEnumerable<TSource> source, Action<TSource> body) =>
        ForEach(source, new ParallelOptions(), body);

    public static ParallelLoopResult ForEach<TSource>(IEnumerable<TSource> source, ParallelOptions parallelOptions, Action<TSource> body) =>
        Loop(source, 0, parallelOptions, body);

    public static ParallelLoopResult ForEach<TSource>(IEnumerable<TSource> source, Action<TSource, ParallelLoopState> body) =>
        ForEach(source, new ParallelOptions(), body);

    public static ParallelLoopResult ForEach<TSource>(
        IEnumerable<TSource> source, ParallelOptions parallelOptions, Action<TSource, ParallelLoopState> body) =>
        Loop(source, 0, parallelOptions, body);

    public static ParallelLoopResult ForEach<TSource, TLocal>(
        IEnumerable<TSource> source, Func<TLocal> localInit, Func<TSource, ParallelLoopState, TLocal, TLocal> body,
        Action<TLocal> localFinally) =>
        ForEach(source, new ParallelOptions(), localInit, body, localFinally);

    public static ParallelLoopResult ForEach<TSource, TLocal>(
        IEnumerable<TSource> source, ParallelOptions parallelOptions, Func<TLocal> localInit,
        Func<TSource, ParallelLoopState, TLocal, TLocal> body, Action<TLocal> localFinally) =>
        Loop(source, 0, parallelOptions, localInit, body, localFinally);

    public static ParallelLoopResult ForEach<TSource>(IEnumerable<TSource> source, Action<TSource, ParallelLoopState, long> body) =>
        ForEach(source, new ParallelOptions(), body);

    public static ParallelLoopResult ForEach<TSource>(
        IEnumerable<TSource> source, ParallelOptions parallelOptions, Action<TSource, ParallelLoopState, long> body) =>
        Loop(source, 0, parallelOptions, body == null ? null : (item, state) => body(item, state, state.index));

    public static ParallelLoopResult ForEach<TSource, TLocal>(
        IEnumerable<TSource> source, Func<TLocal> localInit, Func<TSource, ParallelLoopState, long, TLocal, TLocal> body,
        Action<TLocal> localFinally) =>
        ForEach(source, new ParallelOptions(), localInit, body, localFinally);

    public static ParallelLoopResult ForEach<TSource, TLocal>(
        IEnumerable<TSource> source, ParallelOptions parallelOptions, Func<TLocal> localInit,
        Func<TSource, ParallelLoopState, long, TLocal, TLocal> body, Action<TLocal> localFinally) =>
        Loop(source, 0, parallelOptions, localInit,
            body == null ? null : (item, state, local) => body(item, state, state.index, local), localFinally);

    private static IEnumerable<int> Between(int from, int to)
    {
        for (int index = from; index < to; index++) yield return index;
    }

    private static IEnumerable<long> Between(long from, long to)
    {
        for (long index = from; index < to; index++) yield return index;
    }

    private static ParallelLoopResult Loop<T>(IEnumerable<T> source, long first, ParallelOptions parallelOptions, Action<T> body) =>
        Loop(source, first, parallelOptions, body == null ? null : (T item, ParallelLoopState _) => body(item));

    private static ParallelLoopResult Loop<T, TLocal>(
        IEnumerable<T> source, long first, ParallelOptions parallelOptions, Func<TLocal> localInit,
        Func<T, ParallelLoopState, TLocal, TLocal> body, Action<TLocal> localFinally)
    {
        ArgumentNullException.ThrowIfNull(localInit);
        ArgumentNullException.ThrowIfNull(body);
        ArgumentNullException.ThrowIfNull(localFinally);
        (bool Created, TLocal Value) local = default;
        try
        {
            return Loop(source, first, parallelOptions, (item, state) =>
            {
                if (!local.Created) local = (true, localInit());
                local.Value = body(item, state, local.Value);
            });
        }
        finally
        {
            if (local.Created) localFinally(local.Value);
        }
    }

    private static ParallelLoopResult Loop<T>(
        IEnumerable<T> source, long first, ParallelOptions parallelOptions, Action<T, ParallelLoopState> body)
    {
        ArgumentNullException.ThrowIfNull(source);
        ArgumentNullException.ThrowIfNull(parallelOptions);
        ArgumentNullException.ThrowIfNull(body);
        CancellationToken token = parallelOptions.CancellationToken;
        var state = new ParallelLoopState { index = first };
        try
        {
            foreach (T item in source)
            {
                token.ThrowIfCancellationRequested();
                body(item, state);
                if (state.IsStopped || state.LowestBreakIteration != null) return new() { LowestBreakIteration = state.LowestBreakIteration };
                state.index++;
            }
        }
        catch (Exception error) when (!(token.IsCancellationRequested && (error as OperationCanceledException)?.CancellationToken == token))
        {
            throw new AggregateException(error);
        }
        token.ThrowIfCancellationRequested();
        return new() { IsCompleted = true };
    }

    public static void Invoke(params Action[] actions) => Invoke(new ParallelOptions(), actions);

    public static void Invoke(ParallelOptions parallelOptions, params Action[] actions)
    {
        ArgumentNullException.ThrowIfNull(parallelOptions);
        ArgumentNullException.ThrowIfNull(actions);
        CancellationToken token = parallelOptions.CancellationToken;
        token.ThrowIfCancellationRequested();
        if (Array.IndexOf(actions, null) >= 0) Fail.Argument("One of the actions was null.");
        Task.WaitAll(actions.Select(action => Task.Run(action, token)), token);
    }
}
