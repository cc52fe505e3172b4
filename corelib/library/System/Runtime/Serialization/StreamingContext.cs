namespace System.Runtime.Serialization;

public readonly struct StreamingContext(StreamingContextStates state, object additional)
{
    public StreamingContext(StreamingContextStates state) : this(state, null) { }

    public StreamingContextStates State { get; } = state;
    public object Context { get; } = additional;

    public override bool Equals(object obj) => obj is StreamingContext other && State == other.State && Context == other.Context;
    public override int GetHashCode() => (int)State;
}

[Flags]
public enum StreamingContextStates
{
    CrossProcess = 1,
    CrossMachine = 2,
    File = 4,
    Persistence = 8,
    Remoting = 16,
    Other = 32,
    Clone = 64,
    CrossAppDomain = 128,
    All = 255,
}
