using System.Linq;

namespace System.Threading.Tasks;

public partial class Task
{
    public static Task<TResult> FromResult<TResult>(TResult result) => Task<TResult>.Holding(result);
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
    public static Task Delay(TimeSpan delay) => Delay(delay, CancellationToken.None);
    public static Task Delay(TimeSpan delay, TimeProvider timeProvider) => Delay(delay, timeProvider, default);
    public static Task Delay(TimeSpan delay, CancellationToken cancellationToken) => Delay(Timeouts.ForTimer(delay), cancellationToken, null);

    public static Task Delay(int millisecondsDelay, CancellationToken cancellationToken) =>
        Delay(Timeouts.Check(millisecondsDelay, nameof(millisecondsDelay)), cancellationToken, null);

    public static Task Delay(TimeSpan delay, TimeProvider timeProvider, CancellationToken cancellationToken)
    {
        ArgumentNullException.ThrowIfNull(timeProvider);
        return Delay(Timeouts.ForTimer(delay), cancellationToken, timeProvider);
    }

    private static Task Delay(long millisecondsDelay, CancellationToken cancellationToken, TimeProvider clock)
    {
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

    public static Task WhenAll(IEnumerable<Task> tasks)
    {
        Task[] parts = Snapshot(tasks);
        if (parts.Length <= 1) return parts.Length == 0 ? CompletedTask : parts[0];
        var all = new Task();
        AfterAll(parts, finished =>
        {
            if (!all.TryFailLike(finished)) all.TrySetResult();
        });
        return all;
    }

    public static Task<TResult[]> WhenAll<TResult>(IEnumerable<Task<TResult>> tasks)
    {
        Task<TResult>[] parts = Snapshot(tasks);
        var all = new Task<TResult[]>();
        AfterAll(parts, _ =>
        {
            if (!all.TryFailLike(parts)) all.TrySetResult(Array.ConvertAll(parts, part => part.result));
        });
        return all;
    }

    /// <summary>Once all the tasks have completed, passes them on in the order in which they did.</summary>
    internal static void AfterAll(Task[] parts, Action<Task[]> conclude)
    {
        var finished = new Task[parts.Length];
        int count = 0;
        if (parts.Length == 0) conclude(finished);
        foreach (Task part in parts)
        {
            part.OnCompleted(() =>
            {
                finished[count++] = part;
                if (count == finished.Length) conclude(finished);
            });
        }
    }

    private bool TryFailLike(Task[] parts)
    {
        if (Array.TrueForAll(parts, part => part.IsCompletedSuccessfully)) return false;
        var causes = parts.Where(part => part.IsFaulted).SelectMany(part => part.errors.Observe()).ToArray();
        return causes.Length > 0 ? TryComplete(TaskStatus.Faulted, causes) : TryCopy(Array.Find(parts, part => part.IsCanceled));
    }

    public static Task<Task> WhenAny(params Task[] tasks) => RaceAll(tasks);
    public static Task<Task> WhenAny(params ReadOnlySpan<Task> tasks) => RaceAll(tasks.ToArray());
    public static Task<Task> WhenAny(IEnumerable<Task> tasks) => Race(tasks);
    public static Task<Task> WhenAny(Task task1, Task task2) => Race(task1, task2);
    public static Task<Task<TResult>> WhenAny<TResult>(params Task<TResult>[] tasks) => RaceAll(tasks);
    public static Task<Task<TResult>> WhenAny<TResult>(params ReadOnlySpan<Task<TResult>> tasks) => RaceAll(tasks.ToArray());
    public static Task<Task<TResult>> WhenAny<TResult>(IEnumerable<Task<TResult>> tasks) => Race(tasks);
    public static Task<Task<TResult>> WhenAny<TResult>(Task<TResult> task1, Task<TResult> task2) => Race(task1, task2);

    private static Task<TTask> RaceAll<TTask>(TTask[] tasks) where TTask : Task =>
        tasks is [var first, var second] ? Race(first, second) : Race(tasks);

    private static Task<TTask> Race<TTask>(TTask task1, TTask task2) where TTask : Task
    {
        ArgumentNullException.ThrowIfNull(task1);
        ArgumentNullException.ThrowIfNull(task2);
        return Race([task1, task2]);
    }

    internal static Task<TTask> Race<TTask>(IEnumerable<TTask> tasks) where TTask : Task
    {
        TTask[] runners = Snapshot(tasks);
        if (runners.Length == 0) throw new ArgumentException("The tasks argument contains no tasks.", nameof(tasks));
        var race = new Task<TTask>();
        var entries = new Continuation[runners.Length];
        for (int index = 0; index < runners.Length && !race.IsCompleted; index++)
        {
            TTask runner = runners[index];
            entries[index] = runner.OnCompleted(() =>
            {
                for (int other = 0; other < runners.Length; other++) runners[other].Forget(entries[other]);
                race.TrySetResult(runner);
            });
        }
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
        bool isTaken = false;
        foreach (TTask runner in runners) runner.OnCompleted(() => places[finished++].TrySetResult(runner));
        return Iterate(default);

        async IAsyncEnumerable<TTask> Iterate([EnumeratorCancellation] CancellationToken cancellation)
        {
            if (isTaken) yield break;
            isTaken = true;
            foreach (Task<TTask> place in places) yield return await place.WaitAsync(cancellation).ConfigureAwait(false);
        }
    }

    public static void WaitAll(params Task[] tasks) => WaitAll(tasks, Timeout.Infinite, default);
    public static void WaitAll(params ReadOnlySpan<Task> tasks) => WaitAll(tasks.ToArray());

    public static void WaitAll(IEnumerable<Task> tasks, CancellationToken cancellationToken = default) =>
        WaitAll(tasks?.ToArray(), cancellationToken);

    public static void WaitAll(Task[] tasks, CancellationToken cancellationToken) => WaitAll(tasks, Timeout.Infinite, cancellationToken);
    public static bool WaitAll(Task[] tasks, int millisecondsTimeout) => WaitAll(tasks, millisecondsTimeout, default);
    public static bool WaitAll(Task[] tasks, TimeSpan timeout) => WaitAll(tasks, Timeouts.From(timeout), default);

    public static bool WaitAll(Task[] tasks, int millisecondsTimeout, CancellationToken cancellationToken)
    {
        ArgumentNullException.ThrowIfNull(tasks);
        Timeouts.Check(millisecondsTimeout);
        cancellationToken.ThrowIfCancellationRequested();
        tasks = Snapshot(tasks);
        Deadline deadline = Deadline.After(millisecondsTimeout);
        if (millisecondsTimeout == Timeout.Infinite && !cancellationToken.CanBeCanceled)
        {
            foreach (Task task in tasks) task.TryRunHere();
        }

        // The last tends to end last, so that one wait is enough.
        for (int index = tasks.Length - 1; index >= 0; index--)
        {
            if (!tasks[index].IsCompleted && !BlockForAny([tasks[index]], deadline, cancellationToken)) return false;
        }
        if (Array.TrueForAll(tasks, task => task.IsCompletedSuccessfully)) return true;
        if (!Array.Exists(tasks, task => task.IsFaulted)) cancellationToken.ThrowIfCancellationRequested();
        foreach (Task task in tasks) task.NoteWaitByParent();
        throw new AggregateException(tasks.SelectMany(task => task.Failures));
    }

    public static int WaitAny(params Task[] tasks) => WaitAny(tasks, Timeout.Infinite, default);
    public static int WaitAny(Task[] tasks, CancellationToken cancellationToken) => WaitAny(tasks, Timeout.Infinite, cancellationToken);
    public static int WaitAny(Task[] tasks, int millisecondsTimeout) => WaitAny(tasks, millisecondsTimeout, default);
    public static int WaitAny(Task[] tasks, TimeSpan timeout) => WaitAny(tasks, Timeouts.From(timeout), default);

    public static int WaitAny(Task[] tasks, int millisecondsTimeout, CancellationToken cancellationToken)
    {
        ArgumentNullException.ThrowIfNull(tasks);
        Timeouts.Check(millisecondsTimeout);
        cancellationToken.ThrowIfCancellationRequested();
        if (tasks is []) return -1;
        tasks = Snapshot(tasks);
        if (FirstCompleted() < 0) BlockForAny(tasks, Deadline.After(millisecondsTimeout), cancellationToken);
        return FirstCompleted();

        int FirstCompleted() => Array.FindIndex(tasks, task => task.IsCompleted);
    }

    internal static TTask[] Snapshot<TTask>(IEnumerable<TTask> tasks) where TTask : Task
    {
        ArgumentNullException.ThrowIfNull(tasks);
        TTask[] copy = tasks.ToArray();
        return Array.IndexOf(copy, null) < 0 ? copy : throw new ArgumentException("The tasks argument included a null value.", nameof(tasks));
    }
}
