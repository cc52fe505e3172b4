using System.Runtime.Serialization;

namespace System.Runtime.CompilerServices;

[Serializable]
public sealed class SwitchExpressionException : InvalidOperationException
{
    public SwitchExpressionException() : this((Exception)null) { }
    public SwitchExpressionException(Exception innerException) : this(null, innerException) { }
    public SwitchExpressionException(object unmatchedValue) : this() => UnmatchedValue = unmatchedValue;
    public SwitchExpressionException(string message) : this(message, null) { }
    public SwitchExpressionException(string message, Exception innerException)
        : base(message ?? "Non-exhaustive switch expression failed to match its input.", innerException) { }

    public object UnmatchedValue { get; }
    public override string Message => UnmatchedValue is null ? base.Message : $"{base.Message}\nUnmatched value was {UnmatchedValue}.";

    public override void GetObjectData(SerializationInfo info, StreamingContext context)
    {
        base.GetObjectData(info, context);
        info.AddValue("UnmatchedValue", UnmatchedValue, typeof(object));
    }
}
