using System.Runtime.Serialization;

namespace System.Threading.Tasks;

[Serializable]
public class TaskCanceledException : OperationCanceledException
{
    public TaskCanceledException() : this(null, null, default) { }
    public TaskCanceledException(string message) : this(message, null, default) { }
    public TaskCanceledException(string message, Exception innerException) : this(message, innerException, default) { }
    public TaskCanceledException(Task task) : this(null, null, task?.token ?? default) => Task = task;

    public TaskCanceledException(string message, Exception innerException, CancellationToken token)
        : base(message ?? "A task was canceled.", innerException, token) { }

    protected TaskCanceledException(SerializationInfo info, StreamingContext context) : base(info, context) { }

    public Task Task { get; }
}
