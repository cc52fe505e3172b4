namespace System.Reflection;

// The runtime keeps no IL, so only programs' own subclasses of these have instances.

public class MethodBody
{
    protected MethodBody() { }

    public virtual int LocalSignatureMetadataToken => 0;
    public virtual int MaxStackSize => 0;
    public virtual bool InitLocals => false;
    public virtual IList<LocalVariableInfo> LocalVariables => throw new ArgumentNullException("array");
    public virtual IList<ExceptionHandlingClause> ExceptionHandlingClauses => throw new ArgumentNullException("array");

    public virtual byte[] GetILAsByteArray() => null;
}

public class LocalVariableInfo
{
    protected LocalVariableInfo() { }

    public virtual Type LocalType => null;
    public virtual int LocalIndex => 0;
    public virtual bool IsPinned => false;

    public override string ToString() => $"{LocalType} ({LocalIndex}){(IsPinned ? " (pinned)" : "")}";
}

public class ExceptionHandlingClause
{
    protected ExceptionHandlingClause() { }

    public virtual ExceptionHandlingClauseOptions Flags => ExceptionHandlingClauseOptions.Clause;
    public virtual int TryOffset => 0;
    public virtual int TryLength => 0;
    public virtual int HandlerOffset => 0;
    public virtual int HandlerLength => 0;
    public virtual int FilterOffset => throw new InvalidOperationException("This ExceptionHandlingClause is not a filter.");
    public virtual Type CatchType => null;

    public override string ToString() => $"Flags={Flags}, TryOffset={TryOffset}, TryLength={TryLength}, "
        + $"HandlerOffset={HandlerOffset}, HandlerLength={HandlerLength}, CatchType={CatchType}";
}

[Flags]
public enum ExceptionHandlingClauseOptions
{
    Clause = 0x0,
    Filter = 0x1,
    Finally = 0x2,
    Fault = 0x4,
}
