namespace System.Diagnostics.Contracts;

/// <summary>Only assertions are checked. The rest needs a tool that rewrites the program, and which .NET no longer has.</summary>
public static class Contract
{
    private const string Debugging = "DEBUG", Full = "CONTRACTS_FULL";

    public static event EventHandler<ContractFailedEventArgs> ContractFailed
    {
        add => ContractHelper.Handlers += value;
        remove => ContractHelper.Handlers -= value;
    }

    [Conditional(Debugging), Conditional(Full)]
    public static void Assert(bool condition) => Check(condition, ContractFailureKind.Assert, null);
    [Conditional(Debugging), Conditional(Full)]
    public static void Assert(bool condition, string userMessage) => Check(condition, ContractFailureKind.Assert, userMessage);
    [Conditional(Debugging), Conditional(Full)]
    public static void Assume(bool condition) => Check(condition, ContractFailureKind.Assume, null);
    [Conditional(Debugging), Conditional(Full)]
    public static void Assume(bool condition, string userMessage) => Check(condition, ContractFailureKind.Assume, userMessage);

    [Conditional(Full)] public static void Requires(bool condition) => NeedsRewriting();
    [Conditional(Full)] public static void Requires(bool condition, string userMessage) => NeedsRewriting();
    [Conditional(Full)] public static void Ensures(bool condition) => NeedsRewriting();
    [Conditional(Full)] public static void Ensures(bool condition, string userMessage) => NeedsRewriting();
    [Conditional(Full)] public static void Invariant(bool condition) => NeedsRewriting();
    [Conditional(Full)] public static void Invariant(bool condition, string userMessage) => NeedsRewriting();
    [Conditional(Full)] public static void EndContractBlock() { }
    [Conditional(Full)] public static void EnsuresOnThrow<TException>(bool condition) where TException : Exception => NeedsRewriting();
    [Conditional(Full)]
    public static void EnsuresOnThrow<TException>(bool condition, string userMessage) where TException : Exception => NeedsRewriting();
    public static void Requires<TException>(bool condition) where TException : Exception => NeedsRewriting();
    public static void Requires<TException>(bool condition, string userMessage) where TException : Exception => NeedsRewriting();

    public static T Result<T>() => default;
    public static T OldValue<T>(T value) => default;
    public static T ValueAtReturn<T>(out T value) => value = default;

    public static bool ForAll(int fromInclusive, int toExclusive, Predicate<int> predicate) =>
        ForAll(Between(fromInclusive, toExclusive), predicate);
    public static bool Exists(int fromInclusive, int toExclusive, Predicate<int> predicate) =>
        Exists(Between(fromInclusive, toExclusive), predicate);
    public static bool ForAll<T>(IEnumerable<T> collection, Predicate<T> predicate) => !AnyGives(false, collection, predicate);
    public static bool Exists<T>(IEnumerable<T> collection, Predicate<T> predicate) => AnyGives(true, collection, predicate);

    private static bool AnyGives<T>(bool wanted, IEnumerable<T> collection, Predicate<T> predicate)
    {
        ArgumentNullException.ThrowIfNull(collection);
        ArgumentNullException.ThrowIfNull(predicate);
        foreach (T item in collection)
        {
            if (predicate(item) == wanted) return true;
        }
        return false;
    }

    private static IEnumerable<int> Between(int from, int to)
    {
        if (from > to) Fail.Argument("fromInclusive must be less than or equal to toExclusive.");
        return Count();

        IEnumerable<int> Count()
        {
            for (int next = from; next < to; next++) yield return next;
        }
    }

    private static void Check(bool condition, ContractFailureKind kind, string userMessage)
    {
        if (!condition && ContractHelper.RaiseContractFailedEvent(kind, userMessage, null, null) is { } message)
            ContractHelper.TriggerFailure(kind, message, userMessage, null, null);
    }

    private static void NeedsRewriting([CallerMemberName] string name = null) =>
        Debug.Check(false, $"Contract.{name} works only in an assembly that the Code Contracts rewriter has processed.", null);
}

public enum ContractFailureKind { Precondition, Postcondition, PostconditionOnException, Invariant, Assert, Assume }

public sealed class ContractFailedEventArgs(ContractFailureKind failureKind, string message, string condition, Exception originalException)
    : EventArgs
{
    public ContractFailureKind FailureKind => failureKind;
    public string Message => message;
    public string Condition => condition;
    public Exception OriginalException => originalException;
    public bool Handled { get; private set; }
    public bool Unwind { get; private set; }

    public void SetHandled() => Handled = true;
    public void SetUnwind() => Unwind = true;
}

/// <summary>Programs cannot name this, so that they cannot catch it alone.</summary>
internal sealed class ContractException : Exception
{
    internal ContractException(string message, Exception inner) : base(message, inner) => HResult = unchecked((int)0x80131542);
}
