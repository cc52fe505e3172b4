namespace Interp;

/// <summary>Counts the unfinished callbacks of a timer or a registered wait, for whoever disposes of it.</summary>
internal struct RunningCallbacks
{
    private int queued, running;

    /// <summary>Only tells whether the host has stopped those that were running.</summary>
    private long holder;
    private Action onNone;

    private readonly int Running => LockHolder.IsGone(holder) ? 0 : running;

    internal void Queued() => queued++;
    internal void Begin() => (running, holder) = (Running + 1, LockHolder.Current);

    internal void BeginQueued()
    {
        queued--;
        Begin();
    }

    internal void End()
    {
        running--;
        WhenNone(null);
    }

    internal void WhenNone(Action action)
    {
        onNone += action;
        if (queued + Running > 0) return;
        (Action due, onNone) = (onNone, null);
        due?.Invoke();
    }
}
