namespace System.Runtime.ExceptionServices;

public class FirstChanceExceptionEventArgs(Exception exception) : EventArgs
{
    public Exception Exception { get; } = exception;
}
