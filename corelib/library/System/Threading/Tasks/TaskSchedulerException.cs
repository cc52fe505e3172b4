using System.Runtime.Serialization;

namespace System.Threading.Tasks;

[Serializable]
public class TaskSchedulerException : Exception
{
    public TaskSchedulerException() : this(null, null) { }
    public TaskSchedulerException(string message) : this(message, null) { }
    public TaskSchedulerException(string message, Exception innerException)
        : base(message ?? "An exception was thrown by a TaskScheduler.", innerException) { }
    public TaskSchedulerException(Exception innerException) : this(null, innerException) { }
    protected TaskSchedulerException(SerializationInfo info, StreamingContext context) : base(info, context) { }
}
