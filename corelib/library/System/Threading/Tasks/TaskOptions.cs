namespace System.Threading.Tasks;

public enum TaskStatus { Created, WaitingForActivation, WaitingToRun, Running, WaitingForChildrenToComplete, RanToCompletion, Canceled, Faulted }

[Flags]
public enum TaskCreationOptions
{
    None = 0,
    PreferFairness = 1,
    LongRunning = 2,
    AttachedToParent = 4,
    DenyChildAttach = 8,
    HideScheduler = 16,
    RunContinuationsAsynchronously = 64,
}

[Flags]
public enum TaskContinuationOptions
{
    None = 0,
    PreferFairness = 1,
    LongRunning = 2,
    AttachedToParent = 4,
    DenyChildAttach = 8,
    HideScheduler = 16,
    LazyCancellation = 32,
    RunContinuationsAsynchronously = 64,
    NotOnRanToCompletion = 0x10000,
    NotOnFaulted = 0x20000,
    NotOnCanceled = 0x40000,
    OnlyOnRanToCompletion = NotOnFaulted | NotOnCanceled,
    OnlyOnFaulted = NotOnRanToCompletion | NotOnCanceled,
    OnlyOnCanceled = NotOnRanToCompletion | NotOnFaulted,
    ExecuteSynchronously = 0x80000,
}

[Flags]
public enum ConfigureAwaitOptions { None = 0, ContinueOnCapturedContext = 1, SuppressThrowing = 2, ForceYielding = 4 }

internal static class TaskOptions
{
    private const TaskCreationOptions AllOfCreation = TaskCreationOptions.PreferFairness | TaskCreationOptions.LongRunning
        | TaskCreationOptions.AttachedToParent | TaskCreationOptions.DenyChildAttach | TaskCreationOptions.HideScheduler
        | TaskCreationOptions.RunContinuationsAsynchronously;

    private const TaskContinuationOptions Filters =
        TaskContinuationOptions.NotOnRanToCompletion | TaskContinuationOptions.NotOnFaulted | TaskContinuationOptions.NotOnCanceled;

    internal static TaskCreationOptions Check(TaskCreationOptions creationOptions) =>
        (creationOptions & ~AllOfCreation) == 0 ? creationOptions : throw CollectionErrors.OutOfRange(nameof(creationOptions));

    internal static ConfigureAwaitOptions Check(ConfigureAwaitOptions options) =>
        (uint)options < 2 * (uint)ConfigureAwaitOptions.ForceYielding ? options : throw CollectionErrors.OutOfRange(nameof(options));

    /// <summary>Checks a continuation's options, and gives those of them that are for creating its task.</summary>
    internal static TaskCreationOptions CreationPart(TaskContinuationOptions continuationOptions)
    {
        const TaskContinuationOptions Known = (TaskContinuationOptions)AllOfCreation | Filters
            | TaskContinuationOptions.LazyCancellation | TaskContinuationOptions.ExecuteSynchronously;
        const TaskContinuationOptions Conflicting = TaskContinuationOptions.ExecuteSynchronously | TaskContinuationOptions.LongRunning;
        if ((continuationOptions & Conflicting) == Conflicting)
        {
            Fail.OutOfRange(nameof(continuationOptions), "The specified TaskContinuationOptions combined LongRunning and "
                + "ExecuteSynchronously.  Synchronous continuations should not be long running.");
        }
        if ((continuationOptions & ~Known) != 0) Fail.OutOfRange(nameof(continuationOptions));
        if ((continuationOptions & Filters) == Filters)
        {
            Fail.OutOfRange(nameof(continuationOptions), "The specified TaskContinuationOptions excluded all continuation kinds.");
        }
        return (TaskCreationOptions)continuationOptions & AllOfCreation;
    }

    /// <summary>Checks the options for a continuation of several tasks.</summary>
    internal static TaskContinuationOptions CheckForMany(TaskContinuationOptions continuationOptions)
    {
        CreationPart(continuationOptions);
        if ((continuationOptions & TaskContinuationOptions.RunContinuationsAsynchronously) != 0) Fail.OutOfRange(nameof(continuationOptions));
        if ((continuationOptions & Filters) == 0) return continuationOptions;
        throw new ArgumentOutOfRangeException(
            nameof(continuationOptions), "It is invalid to exclude specific continuation kinds for continuations off of multiple tasks.");
    }
}
