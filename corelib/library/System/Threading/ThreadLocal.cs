namespace System.Threading;

public class ThreadLocal<T>(bool trackAllValues) : IDisposable
{
    private const int LeastToPrune = 16;

    private readonly Func<T> factory;

    /// <summary>Null once it is disposed.</summary>
    private Dictionary<int, Slot> slots = [];

    /// <summary>Threads take turns, so this is nearly always the caller's.</summary>
    private Slot lastUsed;
    private int countToPruneAt = LeastToPrune;

    public ThreadLocal() : this(false) { }
    public ThreadLocal(Func<T> valueFactory) : this(valueFactory, false) { }

    public ThreadLocal(Func<T> valueFactory, bool trackAllValues) : this(trackAllValues) =>
        factory = valueFactory ?? throw new ArgumentNullException(nameof(valueFactory));

    public bool IsValueCreated => Own != null;

    public T Value
    {
        get => Own is { } slot ? slot.Value : Create();
        set => (Own ?? Add()).Value = value;
    }

    /// <summary>As on .NET, the newest comes first.</summary>
    public IList<T> Values
    {
        get
        {
            if (!trackAllValues) Fail.InvalidOperation("The ThreadLocal object is not tracking values.");
            var values = new List<T>();
            foreach (Slot slot in Slots.Values) values.Add(slot.Value);
            values.Reverse();
            return values;
        }
    }

    private Dictionary<int, Slot> Slots => slots ?? throw new ObjectDisposedException(GetType().FullName);

    private Slot Own => lastUsed?.Id == Environment.CurrentManagedThreadId || Slots.TryGetValue(Environment.CurrentManagedThreadId, out lastUsed)
        ? lastUsed
        : null;

    public override string ToString() => Value.ToString();
    public void Dispose() => Dispose(true);
    protected virtual void Dispose(bool disposing) => (slots, lastUsed) = (null, null);

    private T Create()
    {
        T made = factory == null ? default : factory();
        if (IsValueCreated) Fail.InvalidOperation("ValueFactory attempted to access the Value property of this instance.");
        return Value = made;
    }

    private Slot Add()
    {
        if (!trackAllValues && slots.Count >= countToPruneAt) DropEndedThreads();
        var slot = new Slot(Thread.CurrentThread);
        return slots[slot.Id] = slot;
    }

    private void DropEndedThreads()
    {
        foreach (Slot slot in slots.Values)
        {
            if (!slot.Owner.IsAlive) slots.Remove(slot.Id);
        }
        countToPruneAt = Math.Max(2 * slots.Count, LeastToPrune);
    }

    private sealed class Slot(Thread owner)
    {
        internal readonly Thread Owner = owner;
        internal readonly int Id = owner.ManagedThreadId;
        internal T Value;
    }
}
