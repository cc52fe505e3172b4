using System.Linq;
using System.Numerics;

namespace System.Threading.Tasks;

public static partial class Parallel
{
    public static Task ForAsync<T>(
        T fromInclusive, T toExclusive, Func<T, CancellationToken, ValueTask> body) where T : IBinaryInteger<T> =>
        ForAsync(fromInclusive, toExclusive, new ParallelOptions(), body);

    public static Task ForAsync<T>(
        T fromInclusive, T toExclusive, CancellationToken cancellationToken,
        Func<T, CancellationToken, ValueTask> body) where T : IBinaryInteger<T> =>
        ForAsync(fromInclusive, toExclusive, new ParallelOptions { CancellationToken = cancellationToken }, body);

    public static Task ForAsync<T>(
        T fromInclusive, T toExclusive, ParallelOptions parallelOptions,
        Func<T, CancellationToken, ValueTask> body) where T : IBinaryInteger<T>
    {
        return ForEachAsync(Count(), parallelOptions, body);

        IEnumerable<T> Count()
        {
            for (T index = fromInclusive; index < toExclusive; index++) yield return index;
        }
    }

    public static Task ForEachAsync<TSource>(IEnumerable<TSource> source, Func<TSource, CancellationToken, ValueTask> body) =>
        ForEachAsync(source, new ParallelOptions(), body);

    public static Task ForEachAsync<TSource>(
        IEnumerable<TSource> source, CancellationToken cancellationToken, Func<TSource, CancellationToken, ValueTask> body) =>
        ForEachAsync(source, new ParallelOptions { CancellationToken = cancellationToken }, body);

    public static Task ForEachAsync<TSource>(
        IEnumerable<TSource> source, ParallelOptions parallelOptions, Func<TSource, CancellationToken, ValueTask> body) =>
        ForEachAsync(source.ToAsyncEnumerable(), parallelOptions, body);

    public static Task ForEachAsync<TSource>(IAsyncEnumerable<TSource> source, Func<TSource, CancellationToken, ValueTask> body) =>
        ForEachAsync(source, new ParallelOptions(), body);

    public static Task ForEachAsync<TSource>(
        IAsyncEnumerable<TSource> source, CancellationToken cancellationToken, Func<TSource, CancellationToken, ValueTask> body) =>
        ForEachAsync(source, new ParallelOptions { CancellationToken = cancellationToken }, body);

    public static Task ForEachAsync<TSource>(
        IAsyncEnumerable<TSource> source, ParallelOptions parallelOptions, Func<TSource, CancellationToken, ValueTask> body)
    {
        ArgumentNullException.ThrowIfNull(source);
        ArgumentNullException.ThrowIfNull(parallelOptions);
        ArgumentNullException.ThrowIfNull(body);
        if (parallelOptions.CancellationToken.IsCancellationRequested) return Task.FromCanceled(parallelOptions.CancellationToken);
        var done = new Task();
        _ = RunWorkers(source, parallelOptions, body, done);
        return done;
    }

    /// <summary>Bodies that await can overlap, up to the limit. The first failure cancels the token that the others were given.</summary>
    private static async Task RunWorkers<T>(
        IAsyncEnumerable<T> source, ParallelOptions options, Func<T, CancellationToken, ValueTask> body, Task done)
    {
        CancellationToken token = options.CancellationToken;
        using var stop = CancellationTokenSource.CreateLinkedTokenSource(token);
        int limit = options.MaxDegreeOfParallelism > 0 ? options.MaxDegreeOfParallelism : Environment.ProcessorCount;
        TaskScheduler scheduler = options.TaskScheduler ?? TaskScheduler.Current;
        var vacancies = new SemaphoreSlim(limit);
        var errors = new List<Exception>();
        var running = new HashSet<Task>();
        await Attempt(Feed).ConfigureAwait(false);
        await Task.WhenAll(new List<Task>(running)).ConfigureAwait(false);
        if (token.IsCancellationRequested && errors.All(error => error is OperationCanceledException)) done.TrySetCanceled(token);
        else if (errors.Count > 0) done.TrySetException(errors);
        else done.TrySetResult();

        async ValueTask Feed()
        {
            await Task.CompletedTask.ConfigureAwait(ConfigureAwaitOptions.ForceYielding);
            await using IAsyncEnumerator<T> items = source.GetAsyncEnumerator(stop.Token);
            while (true)
            {
                await vacancies.WaitAsync();
                if (stop.IsCancellationRequested || !await items.MoveNextAsync()) break;
                Start(items.Current);
            }
        }

        void Start(T item)
        {
            Task work = Task.Factory
                .StartNew(() => Attempt(() => stop.IsCancellationRequested ? default : body(item, stop.Token)), default, 0, scheduler)
                .Unwrap();
            running.Add(work);
            work.CleanUpWith(() =>
            {
                running.Remove(work);
                vacancies.Release();
            });
        }

        async Task Attempt(Func<ValueTask> step)
        {
            try
            {
                await step().ConfigureAwait(false);
            }
            catch (Exception error)
            {
                errors.Add(error);
                await stop.CancelAsync().ConfigureAwait(ConfigureAwaitOptions.SuppressThrowing);
            }
        }
    }
}
