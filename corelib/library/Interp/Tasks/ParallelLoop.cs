using System.Threading;
using System.Threading.Tasks;

namespace Interp;

/// <summary>
/// One run of a parallel loop. Threads take turns, so the caller alone is the fastest team while it gets on. Helpers join,
/// one at a time, when every member waits or none finishes an iteration, since bodies may wait for one another.
/// </summary>
internal abstract class ParallelLoop(ParallelOptions options)
{
    private const int WatchMilliseconds = 10;

    /// <summary>This many members that wait delay the next helper as much as one that computes.</summary>
    private const int WaitersPerLook = 4;

    private readonly CancellationToken token = options.CancellationToken;
    private readonly TaskScheduler scheduler = options.TaskScheduler ?? TaskScheduler.Current;
    private readonly long caller = LockHolder.Current;
    private readonly ExecutionContext context = Ambient.Current;
    private readonly List<Thread> members = [];
    private readonly WaitList awaitingMembers = new();
    private List<Exception> errors;
    private Alarm watch;
    private uint mostMembers = (uint)options.MaxDegreeOfParallelism;
    private long begunAtLastLook;
    private int stillLooks;

    /// <summary>Whether a helper has been called, and has yet to come.</summary>
    private bool isHelperCalled;

    /// <summary>Whether a member has found nothing more to begin.</summary>
    private bool isClosed;

    internal bool IsStopped;
    internal long? LowestBreak;
    protected long begun;

    /// <summary>How many members are asking the source for an item. While one waits there, a helper would get none either.</summary>
    protected int fetching;

    internal bool IsExceptional => errors != null;
    internal bool IsCutShort => IsStopped || IsExceptional || token.IsCancellationRequested;

    internal ParallelLoopResult Run()
    {
        token.ThrowIfCancellationRequested();
        mostMembers = Math.Min(mostMembers, (uint)scheduler.MaximumConcurrencyLevel);
        if (mostMembers > 1) watch = Alarm.TryWatch(WatchMilliseconds, Look);
        try
        {
            new Task(TakePart).RunSynchronously(scheduler);
        }
        finally
        {
            Close();
        }
        while (members.Count > 0) awaitingMembers.Wait(Deadline.Never);
        if (errors != null && !errors.TrueForAll(IsOwnCancellation)) throw new AggregateException(errors);
        if (errors != null) Natives.Rethrow(errors[0]);
        token.ThrowIfCancellationRequested();
        return new() { IsCompleted = !IsStopped && LowestBreak == null, LowestBreakIteration = LowestBreak };
    }

    /// <summary>One member's share of the work.</summary>
    protected abstract void Iterate();

    protected void Note(Exception error) => (errors ??= []).Add(error);

    private bool IsOwnCancellation(Exception error) =>
        token.IsCancellationRequested && error is OperationCanceledException canceled && canceled.CancellationToken == token;

    private void TakePart()
    {
        if (isClosed) return;
        isHelperCalled = false;
        members.Add(Thread.CurrentThread);
        try
        {
            Iterate();
        }
        catch (Exception error)
        {
            Note(error);
        }
        Close();
        members.Remove(Thread.CurrentThread);
        if (members.Count == 0) awaitingMembers.WakeAll();
    }

    private void Close()
    {
        isClosed = true;
        watch?.Cancel();
    }

    private void Look()
    {
        if (LockHolder.IsGone(caller)) Close();
        stillLooks = begun == begunAtLastLook ? stillLooks + 1 : 0;
        begunAtLastLook = begun;
        if (isClosed || isHelperCalled || fetching > 0 || members.Count == 0 || members.Count >= mostMembers) return;

        // Each helper takes longer to come, or a loop of long computations would get one for each.
        int computing = members.FindAll(member => !member.IsWaiting).Count;
        if (stillLooks < computing + (members.Count - computing) / WaitersPerLook) return;
        (isHelperCalled, stillLooks) = (true, 0);
        Pool.Post(CallHelper);
    }

    private void CallHelper()
    {
        using Ambient.Scope saved = Ambient.Enter(context);
        var helper = new Task(TakePart);
        if (helper.ScheduleQuietly(scheduler, inline: scheduler == TaskScheduler.Default) != null) Note(helper.Exception.InnerException);
    }
}

/// <param name="shares">Gives each member an enumerator of its own, of items with their indexes. No item is in two of them.</param>
/// <param name="localInit">Null, like <paramref name="localFinally"/>, if the members have no state of their own.</param>
internal sealed class ParallelLoop<T, TLocal>(
    IEnumerable<KeyValuePair<long, T>> shares, ParallelOptions options, Func<TLocal> localInit,
    Func<T, ParallelLoopState, TLocal, TLocal> body, Action<TLocal> localFinally) : ParallelLoop(options)
{
    [Preemptible]
    protected override void Iterate()
    {
        var state = new ParallelLoopState(this);
        TLocal local = localInit == null ? default : localInit();
        try
        {
            using IEnumerator<KeyValuePair<long, T>> share = shares.GetEnumerator();
            while (!IsCutShort && Fetch(share))
            {
                (state.index, T item) = share.Current;
                if (state.index > LowestBreak) break;
                begun++;
                local = body(item, state, local);
                if (state.index >= LowestBreak) break;
            }
        }
        catch (Exception error)
        {
            Note(error);
        }
        localFinally?.Invoke(local);
    }

    private bool Fetch(IEnumerator<KeyValuePair<long, T>> share)
    {
        fetching++;
        try
        {
            return share.MoveNext();
        }
        finally
        {
            fetching--;
        }
    }
}
