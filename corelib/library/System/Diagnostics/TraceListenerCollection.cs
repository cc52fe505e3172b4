using System.Collections;

namespace System.Diagnostics;

public class TraceListenerCollection : IList
{
    private readonly List<TraceListener> listeners = [];

    internal TraceListenerCollection() { }

    public int Count => listeners.Count;
    public TraceListener this[int i] { get => listeners[i]; set => listeners[i] = Joining(value); }
    public TraceListener this[string name] => listeners.Find(listener => listener.Name == name);

    bool IList.IsFixedSize => false;
    bool IList.IsReadOnly => false;
    bool ICollection.IsSynchronized => true;
    object ICollection.SyncRoot => this;
    object IList.this[int index] { get => this[index]; set => this[index] = Typed(value); }

    public void Clear() => listeners.Clear();
    public bool Contains(TraceListener listener) => listeners.Contains(listener);
    public void CopyTo(TraceListener[] listeners, int index) => ((ICollection)this).CopyTo(listeners, index);
    public IEnumerator GetEnumerator() => listeners.GetEnumerator();
    public int IndexOf(TraceListener listener) => listeners.IndexOf(listener);
    public void Insert(int index, TraceListener listener) => listeners.Insert(index, Joining(listener));
    public void Remove(TraceListener listener) => listeners.Remove(listener);
    public void Remove(string name) => listeners.Remove(this[name]);
    public void RemoveAt(int index) => listeners.RemoveAt(index);
    public void AddRange(TraceListenerCollection value) =>
        AddRange((value ?? throw new ArgumentNullException(nameof(value))).listeners.ToArray());

    public int Add(TraceListener listener)
    {
        listeners.Add(Joining(listener));
        return Count - 1;
    }

    public void AddRange(TraceListener[] value)
    {
        ArgumentNullException.ThrowIfNull(value);
        foreach (TraceListener listener in value) Add(listener);
    }

    int IList.Add(object value) => Add(Typed(value));
    bool IList.Contains(object value) => Contains(value as TraceListener);
    int IList.IndexOf(object value) => IndexOf(value as TraceListener);
    void IList.Insert(int index, object value) => Insert(index, Typed(value));
    void IList.Remove(object value) => Remove(value as TraceListener);
    void ICollection.CopyTo(Array array, int index) => ((ICollection)listeners).CopyTo(array, index);

    private static TraceListener Typed(object value) =>
        value as TraceListener
            ?? throw new ArgumentException("Only TraceListeners can be added to a TraceListenerCollection.", nameof(value));

    private static TraceListener Joining(TraceListener listener)
    {
        ArgumentNullException.ThrowIfNull(listener);
        (listener.IndentSize, listener.IndentLevel) = (TraceOutput.IndentSize, TraceOutput.IndentLevel);
        return listener;
    }
}
