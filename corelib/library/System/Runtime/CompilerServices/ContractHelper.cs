using System.Diagnostics;
using System.Diagnostics.Contracts;

namespace System.Runtime.CompilerServices;

public static class ContractHelper
{
    internal static EventHandler<ContractFailedEventArgs> Handlers;

    /// <summary>Gives the message to show, or null if a handler has dealt with the failure.</summary>
    public static string RaiseContractFailedEvent(
        ContractFailureKind failureKind, string userMessage, string conditionText, Exception innerException)
    {
        if (!Enum.IsDefined(failureKind)) Fail.Argument($"Illegal enum value: {failureKind}.", nameof(failureKind));
        string message = Describe(failureKind, userMessage, conditionText);
        var failure = new ContractFailedEventArgs(failureKind, message, conditionText, innerException);
        Exception thrown = null;
        foreach (EventHandler<ContractFailedEventArgs> handler in Delegate.EnumerateInvocationList(Handlers))
        {
            try
            {
                handler(null, failure);
            }
            catch (Exception cause)
            {
                thrown = cause;
                failure.SetUnwind();
            }
        }
        if (failure.Unwind) throw new ContractException(failure.Message, innerException ?? thrown);
        return failure.Handled ? null : failure.Message;
    }

    public static void TriggerFailure(
        ContractFailureKind kind, string displayMessage, string userMessage, string conditionText, Exception innerException) =>
        Debug.Check(false, string.IsNullOrEmpty(displayMessage) ? Describe(kind, userMessage, conditionText) : displayMessage, null);

    private static string Describe(ContractFailureKind kind, string userMessage, string condition)
    {
        string text = kind switch
        {
            ContractFailureKind.Assert => "Assertion failed",
            ContractFailureKind.Assume => "Assumption failed",
            ContractFailureKind.PostconditionOnException => "Postcondition failed after throwing an exception",
            _ => $"{kind} failed",
        };
        text = string.IsNullOrEmpty(condition) ? "" : $"{text}: {condition}";
        return string.IsNullOrEmpty(userMessage) ? text : $"{text}  {userMessage}";
    }
}
