using System.Collections;
using System.Diagnostics;
using System.Reflection;

namespace System;

[Serializable]
public partial class Exception
{
    private readonly string message;

    /// <summary>Text that comes before the frames in <see cref="trace"/>, kept from an earlier throw.</summary>
    internal string stackTrace = null;

    /// <summary>Raw frames, which the runtime writes on a throw and extends on a rethrow.</summary>
    internal long[] trace = null;

    private IDictionary data;

    public Exception() { }
    public Exception(string message) => this.message = message;
    public Exception(string message, Exception innerException) => (this.message, InnerException) = (message, innerException);

    public MethodBase TargetSite => MethodBase.Of(Natives.FrameMethod(StackFrame.Find(trace, 0)));
    public virtual string Message => message ?? $"Exception of type '{GetType()}' was thrown.";
    public virtual IDictionary Data => data ??= new ExceptionData();
    public Exception InnerException { get; }
    public virtual string HelpLink { get; set; }
    public virtual string Source { get => field ??= TargetSite?.Module.Assembly.GetName().Name; set; }
    public int HResult { get; set; } = unchecked((int)0x80131500);
    public virtual string StackTrace => trace is null ? stackTrace : stackTrace + Natives.FormatTrace(trace, true);

    public virtual Exception GetBaseException()
    {
        Exception innermost = this;
        while (innermost.InnerException is { } inner) innermost = inner;
        return innermost;
    }

    public new Type GetType() => base.GetType();

    public override string ToString()
    {
        string text = GetType().ToString();
        if (Message is { Length: > 0 } said) text += ": " + said;
        if (InnerException != null) text += "\n ---> " + InnerException.ToString() + "\n   --- End of inner exception stack trace ---";
        return StackTrace is { } frames ? text + "\n" + frames : text;
    }

    private protected string GivenMessage => message;

    /// <summary>What <see cref="ToString"/> gives for the exceptions that name a file.</summary>
    private protected string DescribeWithFile(string fileName, string beforeInner = "\n")
    {
        string text = GetType() + ": " + Message;
        if (!string.IsNullOrEmpty(fileName)) text += $"\nFile name: '{fileName}'";
        if (InnerException != null) text += beforeInner + " ---> " + InnerException;
        return StackTrace is { } frames ? text + "\n" + frames : text;
    }

    /// <summary>Keeps the order of its entries, and always yields them as <see cref="DictionaryEntry"/>.</summary>
    private sealed class ExceptionData : OrderedDictionary<object, object>, IEnumerable
    {
        IEnumerator IEnumerable.GetEnumerator() => ((IDictionary)this).GetEnumerator();
    }
}
