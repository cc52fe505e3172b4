using System.Collections.ObjectModel;
using System.Linq;
using System.Runtime.Serialization;

namespace System;

[Serializable]
public class AggregateException : Exception
{
    private const string DefaultMessage = "One or more errors occurred.";

    public AggregateException() : this(DefaultMessage) { }
    public AggregateException(string message) : this(message, Array.Empty<Exception>()) { }
    public AggregateException(IEnumerable<Exception> innerExceptions) : this(DefaultMessage, innerExceptions) { }
    public AggregateException(params Exception[] innerExceptions) : this(DefaultMessage, innerExceptions) { }
    public AggregateException(string message, IEnumerable<Exception> innerExceptions) : this(message, innerExceptions?.ToArray()) { }

    public AggregateException(string message, Exception innerException)
        : this(message, [innerException ?? throw new ArgumentNullException(nameof(innerException))]) { }

    public AggregateException(string message, params Exception[] innerExceptions)
        : base(message ?? DefaultMessage, innerExceptions?.FirstOrDefault())
    {
        ArgumentNullException.ThrowIfNull(innerExceptions);
        if (innerExceptions.Any(inner => inner == null)) throw new ArgumentException("An element of innerExceptions was null.");
        InnerExceptions = new ReadOnlyCollection<Exception>(innerExceptions.ToArray());
    }

    protected AggregateException(SerializationInfo info, StreamingContext context) : base(info, context) =>
        InnerExceptions = new ReadOnlyCollection<Exception>(info.GetValue("InnerExceptions", typeof(Exception[])) as Exception[]
            ?? throw new SerializationException("The serialization stream contains no inner exceptions."));

    public ReadOnlyCollection<Exception> InnerExceptions { get; }

    public override string Message => InnerExceptions.Aggregate(base.Message, (text, inner) => text + " (" + inner.Message + ")");

    public override Exception GetBaseException()
    {
        Exception root = this;
        while (root is AggregateException { InnerExceptions.Count: 1 }) root = root.InnerException;
        return root;
    }

    public AggregateException Flatten()
    {
        var leaves = new List<Exception>();
        var pending = new Queue<AggregateException>();
        for (AggregateException next = this; next != null; pending.TryDequeue(out next))
        {
            foreach (Exception inner in next.InnerExceptions)
            {
                if (inner is AggregateException nested) pending.Enqueue(nested);
                else leaves.Add(inner);
            }
        }
        return new AggregateException(GetType() == typeof(AggregateException) ? base.Message : Message, leaves);
    }

    public void Handle(Func<Exception, bool> predicate)
    {
        ArgumentNullException.ThrowIfNull(predicate);
        Exception[] unhandled = InnerExceptions.Where(inner => !predicate(inner)).ToArray();
        if (unhandled.Length > 0) throw new AggregateException(Message, unhandled);
    }

    public override string ToString()
    {
        string text = base.ToString();
        for (int index = 1; index < InnerExceptions.Count; index++)
        {
            text += "\n ---> (Inner Exception #" + index + ") " + InnerExceptions[index] + "<---\n";
        }
        return text;
    }

    public override void GetObjectData(SerializationInfo info, StreamingContext context)
    {
        base.GetObjectData(info, context);
        info.AddValue("InnerExceptions", InnerExceptions.ToArray(), typeof(Exception[]));
    }
}
