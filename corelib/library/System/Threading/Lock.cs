namespace System.Threading;

public sealed class Lock
{
    /// <summary>Keeps this lock apart from the monitor of the same object.</summary>
    private readonly object key = new();

    public bool IsHeldByCurrentThread => LockTable.IsHeld(key);

    public void Enter() => LockTable.Enter(key);
    public void Exit() => LockTable.Exit(key);
    public bool TryEnter() => LockTable.TryEnter(key);
    public bool TryEnter(int millisecondsTimeout) => LockTable.TryEnterWithin(key, millisecondsTimeout);
    public bool TryEnter(TimeSpan timeout) => TryEnter(Timeouts.From(timeout));

    public Scope EnterScope()
    {
        Enter();
        return new Scope(this);
    }

    public ref struct Scope
    {
        private Lock held;

        internal Scope(Lock held) => this.held = held;

        public void Dispose()
        {
            held?.Exit();
            held = null;
        }
    }
}
