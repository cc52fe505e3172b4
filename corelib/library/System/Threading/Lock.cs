namespace System.Threading;

public sealed class Lock
{
    private readonly Exclusion exclusion = new();

    public bool IsHeldByCurrentThread => exclusion.IsHeldByCaller;

    public void Enter() => exclusion.TryEnter(Timeout.Infinite);
    public void Exit() => exclusion.Exit();
    public bool TryEnter() => exclusion.TryEnter();
    public bool TryEnter(int millisecondsTimeout) => exclusion.TryEnter(Timeouts.Check(millisecondsTimeout));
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
