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
    private readonly ParallelLoop loop;

    internal long index;

    internal ParallelLoopState(ParallelLoop loop) => this.loop = loop;

    public bool IsExceptional => loop.IsExceptional;
    public bool IsStopped => loop.IsStopped;
    public long? LowestBreakIteration => loop.LowestBreak;
    public bool ShouldExitCurrentIteration => loop.IsCutShort || index > loop.LowestBreak;

    public void Break()
    {
        if (IsStopped) Fail.InvalidOperation("Break was called after Stop was called.");
        loop.LowestBreak = Math.Min(index, loop.LowestBreak ?? index);
    }

    public void Stop()
    {
        if (LowestBreakIteration != null) Fail.InvalidOperation("Stop was called after Break was called.");
        loop.IsStopped = true;
    }
}

public static partial class Parallel
{
    public static ParallelLoopResult For(int fromInclusive, int toExclusive, Action<int> body) =>
        For(fromInclusive, toExclusive, new ParallelOptions(), body);

    public static ParallelLoopResult For(int fromInclusive, int toExclusive, ParallelOptions parallelOptions, Action<int> body) =>
        Loop(Between(fromInclusive, toExclusive), parallelOptions, body);

    public static ParallelLoopResult For(int fromInclusive, int toExclusive, Action<int, ParallelLoopState> body) =>
        For(fromInclusive, toExclusive, new ParallelOptions(), body);

    public static ParallelLoopResult For(
        int fromInclusive, int toExclusive, ParallelOptions parallelOptions, Action<int, ParallelLoopState> body) =>
        Loop(Between(fromInclusive, toExclusive), parallelOptions, body);

    public static ParallelLoopResult For<TLocal>(
        int fromInclusive, int toExclusive, Func<TLocal> localInit, Func<int, ParallelLoopState, TLocal, TLocal> body,
        Action<TLocal> localFinally) =>
        For(fromInclusive, toExclusive, new ParallelOptions(), localInit, body, localFinally);

    public static ParallelLoopResult For<TLocal>(
        int fromInclusive, int toExclusive, ParallelOptions parallelOptions, Func<TLocal> localInit,
        Func<int, ParallelLoopState, TLocal, TLocal> body, Action<TLocal> localFinally) =>
        Loop(Between(fromInclusive, toExclusive), parallelOptions, localInit, body, localFinally);

    public static ParallelLoopResult For(long fromInclusive, long toExclusive, Action<long> body) =>
        For(fromInclusive, toExclusive, new ParallelOptions(), body);

    public static ParallelLoopResult For(long fromInclusive, long toExclusive, ParallelOptions parallelOptions, Action<long> body) =>
        Loop(Between(fromInclusive, toExclusive), parallelOptions, body);

    public static ParallelLoopResult For(long fromInclusive, long toExclusive, Action<long, ParallelLoopState> body) =>
        For(fromInclusive, toExclusive, new ParallelOptions(), body);

    public static ParallelLoopResult For(
        long fromInclusive, long toExclusive, ParallelOptions parallelOptions, Action<long, ParallelLoopState> body) =>
        Loop(Between(fromInclusive, toExclusive), parallelOptions, body);

    public static ParallelLoopResult For<TLocal>(
        long fromInclusive, long toExclusive, Func<TLocal> localInit, Func<long, ParallelLoopState, TLocal, TLocal> body,
        Action<TLocal> localFinally) =>
        For(fromInclusive, toExclusive, new ParallelOptions(), localInit, body, localFinally);

    public static ParallelLoopResult For<TLocal>(
        long fromInclusive, long toExclusive, ParallelOptions parallelOptions, Func<TLocal> localInit,
        Func<long, ParallelLoopState, TLocal, TLocal> body, Action<TLocal> localFinally) =>
        Loop(Between(fromInclusive, toExclusive), parallelOptions, localInit, body, localFinally);

    public static ParallelLoopResult ForEach<TSource>(IEnumerable<TSource> source, Action<TSource> body) =>
        ForEach(source, new ParallelOptions(), body);

    public static ParallelLoopResult ForEach<TSource>(IEnumerable<TSource> source, ParallelOptions parallelOptions, Action<TSource> body) =>
        Loop(Share(source), parallelOptions, body);

    public static ParallelLoopResult ForEach<TSource>(IEnumerable<TSource> source, Action<TSource, ParallelLoopState> body) =>
        ForEach(source, new ParallelOptions(), body);

    public static ParallelLoopResult ForEach<TSource>(
        IEnumerable<TSource> source, ParallelOptions parallelOptions, Action<TSource, ParallelLoopState> body) =>
        Loop(Share(source), parallelOptions, body);

    public static ParallelLoopResult ForEach<TSource, TLocal>(
        IEnumerable<TSource> source, Func<TLocal> localInit, Func<TSource, ParallelLoopState, TLocal, TLocal> body,
        Action<TLocal> localFinally) =>
        ForEach(source, new ParallelOptions(), localInit, body, localFinally);

    public static ParallelLoopResult ForEach<TSource, TLocal>(
        IEnumerable<TSource> source, ParallelOptions parallelOptions, Func<TLocal> localInit,
        Func<TSource, ParallelLoopState, TLocal, TLocal> body, Action<TLocal> localFinally) =>
        Loop(Share(source), parallelOptions, localInit, body, localFinally);

    public static ParallelLoopResult ForEach<TSource>(IEnumerable<TSource> source, Action<TSource, ParallelLoopState, long> body) =>
        ForEach(source, new ParallelOptions(), body);

    public static ParallelLoopResult ForEach<TSource>(
        IEnumerable<TSource> source, ParallelOptions parallelOptions, Action<TSource, ParallelLoopState, long> body) =>
        Loop(Share(source), parallelOptions, body == null ? null : (item, state) => body(item, state, state.index));

    public static ParallelLoopResult ForEach<TSource, TLocal>(
        IEnumerable<TSource> source, Func<TLocal> localInit, Func<TSource, ParallelLoopState, long, TLocal, TLocal> body,
        Action<TLocal> localFinally) =>
        ForEach(source, new ParallelOptions(), localInit, body, localFinally);

    public static ParallelLoopResult ForEach<TSource, TLocal>(
        IEnumerable<TSource> source, ParallelOptions parallelOptions, Func<TLocal> localInit,
        Func<TSource, ParallelLoopState, long, TLocal, TLocal> body, Action<TLocal> localFinally) =>
        Loop(Share(source), parallelOptions, localInit,
            body == null ? null : (item, state, local) => body(item, state, state.index, local), localFinally);

    public static void Invoke(params Action[] actions) => Invoke(new ParallelOptions(), actions);

    public static void Invoke(ParallelOptions parallelOptions, params Action[] actions)
    {
        ArgumentNullException.ThrowIfNull(parallelOptions);
        ArgumentNullException.ThrowIfNull(actions);
        CancellationToken token = parallelOptions.CancellationToken;
        token.ThrowIfCancellationRequested();
        Action[] all = [.. actions];
        if (Array.IndexOf(all, null) >= 0) Fail.Argument("One of the actions was null.");

        // Unlike a loop's body, an action that fails does not keep the others from running.
        List<Exception> errors = [];
        try
        {
            ForEach(all, parallelOptions, Attempt);
        }
        catch (OperationCanceledException) when (errors.Count > 0) { }
        if (errors.Count > 0) throw new AggregateException(errors);

        void Attempt(Action action)
        {
            try
            {
                action();
            }
            catch (Exception error)
            {
                bool isOwnCancellation = token.IsCancellationRequested && (error as OperationCanceledException)?.CancellationToken == token;
                if (!isOwnCancellation) errors.Add(error);
            }
        }
    }

    // The enumerators of each of these share one counter. Null stands for a range that is empty.

    private static IEnumerable<KeyValuePair<long, int>> Between(int from, int to) => from < to ? Numbered(from, to, index => (int)index) : null;
    private static IEnumerable<KeyValuePair<long, long>> Between(long from, long to) => from < to ? Numbered(from, to, index => index) : null;

    private static IEnumerable<KeyValuePair<long, T>> Numbered<T>(long next, long end, Func<long, T> itemAt)
    {
        return Take();

        IEnumerable<KeyValuePair<long, T>> Take()
        {
            while (next < end)
            {
                long index = next++;
                yield return new(index, itemAt(index));
            }
        }
    }

    private static IEnumerable<KeyValuePair<long, T>> Share<T>(IEnumerable<T> source)
    {
        ArgumentNullException.ThrowIfNull(source);
        return source is IList<T> list ? Numbered(0, list.Count, index => list[(int)index]) : new SharedEnumerator<T>(Deferred());

        // So that the source is not touched before the other arguments are checked.
        IEnumerator<T> Deferred()
        {
            foreach (T item in source) yield return item;
        }
    }

    private static ParallelLoopResult Loop<T>(IEnumerable<KeyValuePair<long, T>> shares, ParallelOptions parallelOptions, Action<T> body)
    {
        ArgumentNullException.ThrowIfNull(body);
        return Run<T, NoValue>(shares, parallelOptions, null, (item, _, none) =>
        {
            body(item);
            return none;
        }, null);
    }

    private static ParallelLoopResult Loop<T>(
        IEnumerable<KeyValuePair<long, T>> shares, ParallelOptions parallelOptions, Action<T, ParallelLoopState> body)
    {
        ArgumentNullException.ThrowIfNull(body);
        return Run<T, NoValue>(shares, parallelOptions, null, (item, state, none) =>
        {
            body(item, state);
            return none;
        }, null);
    }

    private static ParallelLoopResult Loop<T, TLocal>(
        IEnumerable<KeyValuePair<long, T>> shares, ParallelOptions parallelOptions, Func<TLocal> localInit,
        Func<T, ParallelLoopState, TLocal, TLocal> body, Action<TLocal> localFinally)
    {
        ArgumentNullException.ThrowIfNull(body);
        ArgumentNullException.ThrowIfNull(localInit);
        ArgumentNullException.ThrowIfNull(localFinally);
        return Run(shares, parallelOptions, localInit, body, localFinally);
    }

    private static ParallelLoopResult Run<T, TLocal>(
        IEnumerable<KeyValuePair<long, T>> shares, ParallelOptions parallelOptions, Func<TLocal> localInit,
        Func<T, ParallelLoopState, TLocal, TLocal> body, Action<TLocal> localFinally)
    {
        ArgumentNullException.ThrowIfNull(parallelOptions);
        if (shares == null) return new() { IsCompleted = true };
        using (shares as IDisposable) return new ParallelLoop<T, TLocal>(shares, parallelOptions, localInit, body, localFinally).Run();
    }
}
