namespace System.Threading.Tasks;

// The list of those who wait for a task, and the order in which they go on.
public partial class Task
{
    /// <summary>Calls the action when the task completes, which may be at once.</summary>
    internal Continuation OnCompleted(Action action) => Attach(new Reaction(action, runsUserCode: true));

    /// <summary>The same for an action that completes no task, and so never needs to be queued.</summary>
    internal void CleanUpWith(Action action) => Attach(new Reaction(action, runsUserCode: false));

    /// <summary>Resumes an awaiting method. Unlike <see cref="OnCompleted"/>, it never does so before it returns.</summary>
    internal void OnAwaited(Action continuation, bool sameContext)
    {
        ArgumentNullException.ThrowIfNull(continuation);
        object home = sameContext ? Resumption.CurrentHome : null;
        if (IsCompleted) Resumption.Post(home, continuation);
        else if (home == null && continuations == null) continuations = continuation;
        else Attach(new Resumption(home, continuation));
    }

    private Continuation Attach(Continuation next)
    {
        if (IsCompleted) next.Run(mayInline: true);
        else if (continuations == null) continuations = next;
        else if (continuations is List<Continuation> list) list.Add(next);
        else continuations = new List<Continuation> { continuations as Continuation ?? new Resumption(null, (Action)continuations), next };
        return next;
    }

    private void Forget(Continuation continuation)
    {
        if (continuations is List<Continuation> list) list.Remove(continuation);
        else if (continuations == continuation) continuations = null;
    }

    private void RunContinuations(object waiting)
    {
        bool mayInline = (CreationOptions & TaskCreationOptions.RunContinuationsAsynchronously) == 0 && Natives.HasStackRoom();
        if (waiting is Action resume) Resumption.RunAnywhere(resume, mayInline);
        else if (waiting is Continuation only) only.Run(mayInline);
        else RunAll((List<Continuation>)waiting, mayInline);
    }

    private static void RunAll(List<Continuation> waiting, bool mayInline)
    {
        bool hasSeenAwait = false;
        for (int index = 0; mayInline && index < waiting.Count; index++)
        {
            Continuation next = waiting[index];
            if (next.OnlyQueues || (next.IsAwait && hasSeenAwait))
            {
                waiting[index] = null;
                next.Run(mayInline: false);
            }
            hasSeenAwait |= next.IsAwait;
        }
        foreach (Continuation next in waiting) next?.Run(mayInline);
    }
}
