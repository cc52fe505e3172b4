using System.Runtime.Serialization;

namespace System.Threading;

public class Barrier : IDisposable
{
    private const int MostParticipants = short.MaxValue;

    private readonly Action<Barrier> postPhaseAction;
    private readonly ExecutionContext context;
    private Phase phase = new();

    /// <summary>The thread that is in the post-phase action.</summary>
    private long finisher;
    private bool disposed;

    public Barrier(int participantCount) : this(participantCount, null) { }

    public Barrier(int participantCount, Action<Barrier> postPhaseAction)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(participantCount);
        ArgumentOutOfRangeException.ThrowIfGreaterThan(participantCount, MostParticipants);
        (ParticipantCount, this.postPhaseAction, context) = (participantCount, postPhaseAction, Ambient.Current);
    }

    public int ParticipantsRemaining => ParticipantCount - Present.Arrived;
    public int ParticipantCount { get; private set; }
    public long CurrentPhaseNumber { get; private set; }

    /// <summary>Threads that the host has stopped no longer count as arrived.</summary>
    private Phase Present => phase.Era == LockHolder.LastGone ? phase : phase = new();

    public long AddParticipant()
    {
        if (ParticipantCount == MostParticipants) Fail.InvalidOperation("The barrier can have no more participants.");
        return AddParticipants(1);
    }

    public long AddParticipants(int participantCount)
    {
        ObjectDisposedException.ThrowIf(disposed, this);
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(participantCount);
        ArgumentOutOfRangeException.ThrowIfGreaterThan(participantCount, MostParticipants);
        AwaitAction();
        ArgumentOutOfRangeException.ThrowIfGreaterThan(participantCount, MostParticipants - ParticipantCount);
        ParticipantCount += participantCount;
        return CurrentPhaseNumber;
    }

    public void RemoveParticipant() => RemoveParticipants(1);

    public void RemoveParticipants(int participantCount)
    {
        ObjectDisposedException.ThrowIf(disposed, this);
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(participantCount);
        AwaitAction();
        ArgumentOutOfRangeException.ThrowIfGreaterThan(participantCount, ParticipantCount);
        if (participantCount > ParticipantsRemaining) Fail.InvalidOperation("Some of those participants have signaled in this phase.");
        ParticipantCount -= participantCount;
        if (ParticipantCount > 0 && ParticipantsRemaining == 0) Finish(phase);
    }

    public void SignalAndWait() => SignalAndWait(Timeout.Infinite, default);
    public void SignalAndWait(CancellationToken cancellationToken) => SignalAndWait(Timeout.Infinite, cancellationToken);
    public bool SignalAndWait(int millisecondsTimeout) => SignalAndWait(millisecondsTimeout, default);
    public bool SignalAndWait(TimeSpan timeout) => SignalAndWait(Timeouts.From(timeout), default);
    public bool SignalAndWait(TimeSpan timeout, CancellationToken cancellationToken) => SignalAndWait(Timeouts.From(timeout), cancellationToken);

    public bool SignalAndWait(int millisecondsTimeout, CancellationToken cancellationToken)
    {
        ObjectDisposedException.ThrowIf(disposed, this);
        cancellationToken.ThrowIfCancellationRequested();
        Timeouts.Check(millisecondsTimeout);
        AwaitAction();
        if (ParticipantCount == 0) Fail.InvalidOperation("The barrier has no participants.");
        Phase own = Present;
        if (++own.Arrived == ParticipantCount)
        {
            Finish(own);
            return true;
        }
        bool isPassed = false;
        try
        {
            isPassed = own.Waiters.Wait(Deadline.After(millisecondsTimeout), cancellationToken);
        }
        catch (OperationCanceledException) when (own.IsFull) { }
        finally
        {
            if (!own.IsFull) own.Arrived--;
        }
        if (!isPassed && !own.IsFull) return false;

        // All have arrived, so it is too late to give up.
        if (own == phase) own.Waiters.Wait(Deadline.Never);
        own.ThrowIfFailed();
        return true;
    }

    public void Dispose()
    {
        RefuseAction();
        Dispose(true);
    }

    protected virtual void Dispose(bool disposing) => disposed = true;

    private void Finish(Phase full)
    {
        (full.IsFull, full.Arrived, finisher) = (true, 0, LockHolder.Current);
        try
        {
            using Ambient.Scope saved = Ambient.Enter(context);
            postPhaseAction?.Invoke(this);
        }
        catch (Exception error)
        {
            full.Failure = error;
        }
        (finisher, phase) = (LockHolder.Nobody, new());
        CurrentPhaseNumber++;
        full.Waiters.WakeAll();
        full.ThrowIfFailed();
    }

    private void AwaitAction()
    {
        RefuseAction();
        while (Present.IsFull) phase.Waiters.Wait(Deadline.Never);
    }

    private void RefuseAction()
    {
        if (finisher == LockHolder.Current) Fail.InvalidOperation("The post-phase action may not call this method of its own barrier.");
    }

    private sealed class Phase
    {
        internal readonly long Era = LockHolder.LastGone;
        internal readonly WaitList Waiters = new();
        internal int Arrived;
        internal bool IsFull;
        internal Exception Failure;

        internal void ThrowIfFailed()
        {
            if (Failure != null) throw new BarrierPostPhaseException(Failure);
        }
    }
}

[Serializable]
public class BarrierPostPhaseException : Exception
{
    public BarrierPostPhaseException() : this(null, null) { }
    public BarrierPostPhaseException(string message) : this(message, null) { }
    public BarrierPostPhaseException(Exception innerException) : this(null, innerException) { }
    public BarrierPostPhaseException(string message, Exception innerException)
        : base(message ?? "The postPhaseAction failed with an exception.", innerException) { }
    protected BarrierPostPhaseException(SerializationInfo info, StreamingContext context) : base(info, context) { }
}
