using System.Linq;

namespace System.Threading.Tasks;

public partial class Task
{
    public static Task<TResult> FromResult<TResult>(TResult result) => new() { result = result, Status = TaskStatus.RanToCompletion };
    public static Task FromException(Exception exception) => FromException<NoValue>(exception);
    public static Task FromCanceled(CancellationToken cancellationToken) => FromCanceled<NoValue>(cancellationToken);

    public static Task<TResult> FromException<TResult>(Exception exception)
    {
        var task = new Task<TResult>();
        task.TrySetException(exception);
        return task;
    }

    public static Task<TResult> FromCanceled<TResult>(CancellationToken cancellationToken) => cancellationToken.IsCancellationRequested
        ? new() { token = cancellationToken, Status = TaskStatus.Canceled }
        : throw CollectionErrors.OutOfRange(nameof(cancellationToken));

    public static YieldAwaitable Yield() => default;

    public static Task Delay(int millisecondsDelay) => Delay(millisecondsDelay, default);
    public static Task Delay(TimeSpan delay) => Delay(Timeouts.From(delay), default);
    public static Task Delay(TimeSpan delay, CancellationToken cancellationToken) => Delay(Timeouts.From(delay), cancellationToken);

    public static Task Delay(int millisecondsDelay, CancellationToken cancellationToken) => Delay(millisecondsDelay, cancellationToken, null);
    public static Task Delay(TimeSpan delay, TimeProvider timeProvider) => Delay(delay, timeProvider, default);

    public static Task Delay(TimeSpan delay, TimeProvider timeProvider, CancellationToken cancellationToken) =>
        Delay(Timeouts.From(delay), cancellationToken, timeProvider ?? throw new ArgumentNullException(nameof(timeProvider)));

    private static Task Delay(int millisecondsDelay, CancellationToken cancellationToken, TimeProvider clock)
    {
        Timeouts.Check(millisecondsDelay, nameof(millisecondsDelay));
        if (cancellationToken.IsCancellationRequested) return FromCanceled(cancellationToken);
        if (millisecondsDelay == 0) return CompletedTask;
        var delay = new Task();
        delay.Limit(millisecondsDelay, () => delay.TrySetResult(), cancellationToken, () =>
        {
            // Cancel returns before the methods that awaited the delay go on.
            delay.CreationOptions = TaskCreationOptions.RunContinuationsAsynchronously;
            delay.TrySetCanceled(cancellationToken);
        }, clock);
        return delay;
    }

    public static Task WhenAll(params Task[] tasks) => WhenAll((IEnumerable<Task>)tasks);
    public static Task WhenAll(params ReadOnlySpan<Task> tasks) => WhenAll(tasks.ToArray());
    public static Task<TResult[]> WhenAll<TResult>(params Task<TResult>[] tasks) => WhenAll((IEnumerable<Task<TResult>>)tasks);
    public static Task<TResult[]> WhenAll<TResult>(params ReadOnlySpan<Task<TResult>> tasks) => WhenAll(tasks.ToArray());
    public static Task WhenAll(IEnumerable<Task> tasks) => Gather(Snapshot(tasks), new Task(), all => all.TrySetResult());

    public static Task<TResult[]> WhenAll<TResult>(IEnumerable<Task<TResult>> tasks)
    {
        Task<TResult>[] parts = Snapshot(tasks);
        return Gather(parts, new Task<TResult[]>(), all => all.TrySetResult(Array.ConvertAll(parts, part => part.result)));
    }

    private static TTask Gather<TTask>(Task[] parts, TTask all, Action<TTask> succeed) where TTask : Task
    {
        int remaining = parts.Length + 1;
        Action countDown = () =>
        {
            if (--remaining > 0) return;
            if (Array.TrueForAll(parts, part => part.IsCompletedSuccessfully)) succeed(all);
            else all.FailLike(parts);
        };
        foreach (Task part in parts) part.OnCompleted(countDown);
        countDown();
        return all;
    }

    private void FailLike(Task[] parts)
    {
        var causes = parts.Where(part => part.IsFaulted).SelectMany(part => part.errors).ToArray();
        if (causes.Length > 0) TryComplete(TaskStatus.Faulted, causes);
        else TryCopy(Array.Find(parts, part => part.IsCanceled));
    }

    public static Task<Task> WhenAny(params Task[] tasks) => Race(tasks);
    public static Task<Task> WhenAny(params ReadOnlySpan<Task> tasks) => Race(tasks.ToArray());
    public static Task<Task> WhenAny(IEnumerable<Task> tasks) => Race(tasks);
    public static Task<Task> WhenAny(Task task1, Task task2) => Race([task1, task2]);
    public static Task<Task<TResult>> WhenAny<TResult>(params Task<TResult>[] tasks) => Race(tasks);
    public static Task<Task<TResult>> WhenAny<TResult>(params ReadOnlySpan<Task<TResult>> tasks) => Race(tasks.ToArray());
    public static Task<Task<TResult>> WhenAny<TResult>(IEnumerable<Task<TResult>> tasks) => Race(tasks);
    public static Task<Task<TResult>> WhenAny<TResult>(Task<TResult> task1, Task<TResult> task2) => Race([task1, task2]);

    private static Task<TTask> Race<TTask>(IEnumerable<TTask> tasks) where TTask : Task
    {
        TTask[] runners = Snapshot(tasks);
        if (runners.Length == 0) throw new ArgumentException("The tasks argument contains no tasks.", nameof(tasks));
        var race = new Task<TTask>();
        Action finish = null;
        finish = () =>
        {
            foreach (TTask runner in runners) runner.Forget(finish);
            race.TrySetResult(Array.Find(runners, runner => runner.IsCompleted));
        };
        for (int index = 0; index < runners.Length && !race.IsCompleted; index++) runners[index].OnCompleted(finish);
        return race;
    }

    public static IAsyncEnumerable<Task> WhenEach(params Task[] tasks) => InCompletionOrder(tasks);
    public static IAsyncEnumerable<Task> WhenEach(params ReadOnlySpan<Task> tasks) => InCompletionOrder(tasks.ToArray());
    public static IAsyncEnumerable<Task> WhenEach(IEnumerable<Task> tasks) => InCompletionOrder(tasks);
    public static IAsyncEnumerable<Task<TResult>> WhenEach<TResult>(params Task<TResult>[] tasks) => InCompletionOrder(tasks);

    public static IAsyncEnumerable<Task<TResult>> WhenEach<TResult>(params ReadOnlySpan<Task<TResult>> tasks) =>
        InCompletionOrder(tasks.ToArray());

    public static IAsyncEnumerable<Task<TResult>> WhenEach<TResult>(IEnumerable<Task<TResult>> tasks) => InCompletionOrder(tasks);

    private static IAsyncEnumerable<TTask> InCompletionOrder<TTask>(IEnumerable<TTask> tasks) where TTask : Task
    {
        TTask[] runners = Snapshot(tasks);
        Task<TTask>[] places = Array.ConvertAll(runners, _ => new Task<TTask>());
        int finished = 0;
        foreach (TTask runner in runners) runner.OnCompleted(() => places[finished++].TrySetResult(runner));
        return Iterate(default);

        async IAsyncEnumerable<TTask> Iterate([EnumeratorCancellation] CancellationToken cancellation)
        {
            foreach (Task<TTask> place in places) yield return await place.WaitAsync(cancellation).ConfigureAwait(false);
        }
    }

    public static void WaitAll(params Task[] tasks) => WaitAll(tasks, Timeout.Infinite, default);
    public static void WaitAll(params ReadOnlySpan<Task> tasks) => WaitAll(tasks.ToArray());

    public static void WaitAll(IEnumerable<Task> tasks, CancellationToken cancellationToken = default) =>
        WaitAll(Snapshot(tasks), cancellationToken);

    public static void WaitAll(Task[] tasks, CancellationToken cancellationToken) => WaitAll(tasks, Timeout.Infinite, cancellationToken);
    public static bool WaitAll(Task[] tasks, int millisecondsTimeout) => WaitAll(tasks, millisecondsTimeout, default);
    public static bool WaitAll(Task[] tasks, TimeSpan timeout) => WaitAll(tasks, Timeouts.From(timeout), default);

    public static bool WaitAll(Task[] tasks, int millisecondsTimeout, CancellationToken cancellationToken)
    {
        Task all = WhenAll(tasks);
        if (millisecondsTimeout == Timeout.Infinite)
        {
            foreach (Task task in tasks) task.Block(Timeout.Infinite, cancellationToken);
        }
        if (!all.Block(millisecondsTimeout, cancellationToken)) return false;
        return all.IsCompletedSuccessfully ? true : throw new AggregateException(tasks.SelectMany(task => task.Failures));
    }

    public static int WaitAny(params Task[] tasks) => WaitAny(tasks, Timeout.Infinite, default);
    public static int WaitAny(Task[] tasks, CancellationToken cancellationToken) => WaitAny(tasks, Timeout.Infinite, cancellationToken);
    public static int WaitAny(Task[] tasks, int millisecondsTimeout) => WaitAny(tasks, millisecondsTimeout, default);
    public static int WaitAny(Task[] tasks, TimeSpan timeout) => WaitAny(tasks, Timeouts.From(timeout), default);

    public static int WaitAny(Task[] tasks, int millisecondsTimeout, CancellationToken cancellationToken)
    {
        if (tasks is []) return -1;
        Task<Task> race = Race(tasks);
        return race.Block(millisecondsTimeout, cancellationToken) ? Array.IndexOf(tasks, race.result) : -1;
    }

    private static TTask[] Snapshot<TTask>(IEnumerable<TTask> tasks) where TTask : Task
    {
        ArgumentNullException.ThrowIfNull(tasks);
        TTask[] copy = tasks.ToArray();
        return Array.IndexOf(copy, null) < 0 ? copy : throw new ArgumentException("The tasks argument included a null value.", nameof(tasks));
    }
}
