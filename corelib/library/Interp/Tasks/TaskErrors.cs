using System.Runtime.ExceptionServices;
using System.Threading.Tasks;

namespace Interp;

/// <summary>What faulted a task, or the one exception that canceled it.</summary>
internal class TaskErrors(ExceptionDispatchInfo[] causes)
{
    protected readonly ExceptionDispatchInfo[] causes = causes;

    /// <summary>Whoever asks has seen them.</summary>
    internal virtual ExceptionDispatchInfo[] Observe() => causes;
}

/// <summary>It dies with its task, and reports the exceptions then if nobody has seen them.</summary>
internal sealed class TaskFaults(Task task, ExceptionDispatchInfo[] causes) : TaskErrors(causes)
{
    ~TaskFaults() => TaskScheduler.AnnounceUnobserved(task, Array.ConvertAll(causes, cause => cause.SourceException));

    internal override ExceptionDispatchInfo[] Observe()
    {
        GC.SuppressFinalize(this);
        return causes;
    }
}
