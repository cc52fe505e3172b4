using System.Collections.Specialized;
using System.ComponentModel;

namespace System.Collections.ObjectModel;

[Serializable]
public class ObservableCollection<T> : Collection<T>, INotifyCollectionChanged, INotifyPropertyChanged
{
    private int notifying;

    public ObservableCollection() { }
    public ObservableCollection(IEnumerable<T> collection) : base(new List<T>(collection)) { }
    public ObservableCollection(List<T> list) : base(new List<T>(list ?? throw new ArgumentNullException(nameof(list)))) { }

    public virtual event NotifyCollectionChangedEventHandler CollectionChanged;
    protected virtual event PropertyChangedEventHandler PropertyChanged;

    event PropertyChangedEventHandler INotifyPropertyChanged.PropertyChanged
    {
        add => PropertyChanged += value;
        remove => PropertyChanged -= value;
    }

    public void Move(int oldIndex, int newIndex) => MoveItem(oldIndex, newIndex);

    protected override void ClearItems()
    {
        CheckReentrancy();
        base.ClearItems();
        Announce(new(NotifyCollectionChangedAction.Reset));
    }

    protected override void InsertItem(int index, T item)
    {
        CheckReentrancy();
        base.InsertItem(index, item);
        Announce(new(NotifyCollectionChangedAction.Add, (object)item, index));
    }

    protected override void RemoveItem(int index)
    {
        CheckReentrancy();
        object removed = this[index];
        base.RemoveItem(index);
        Announce(new(NotifyCollectionChangedAction.Remove, removed, index));
    }

    protected override void SetItem(int index, T item)
    {
        CheckReentrancy();
        object replaced = this[index];
        base.SetItem(index, item);
        Announce(new(NotifyCollectionChangedAction.Replace, item, replaced, index));
    }

    protected virtual void MoveItem(int oldIndex, int newIndex)
    {
        CheckReentrancy();
        T moved = this[oldIndex];
        base.RemoveItem(oldIndex);
        base.InsertItem(newIndex, moved);
        Announce(new(NotifyCollectionChangedAction.Move, (object)moved, newIndex, oldIndex));
    }

    private void Announce(NotifyCollectionChangedEventArgs change)
    {
        if (change.Action is not (NotifyCollectionChangedAction.Move or NotifyCollectionChangedAction.Replace))
        {
            OnPropertyChanged(new(nameof(Count)));
        }
        OnPropertyChanged(new("Item[]"));
        OnCollectionChanged(change);
    }

    protected virtual void OnPropertyChanged(PropertyChangedEventArgs e) => PropertyChanged?.Invoke(this, e);

    protected virtual void OnCollectionChanged(NotifyCollectionChangedEventArgs e)
    {
        using (BlockReentrancy()) CollectionChanged?.Invoke(this, e);
    }

    protected IDisposable BlockReentrancy()
    {
        notifying++;
        return new Block(this);
    }

    protected void CheckReentrancy()
    {
        if (notifying > 0 && CollectionChanged?.GetInvocationList().Length > 1)
        {
            throw new InvalidOperationException("Cannot change ObservableCollection during a CollectionChanged event.");
        }
    }

    private sealed class Block(ObservableCollection<T> owner) : IDisposable
    {
        public void Dispose() => owner.notifying--;
    }
}

[Serializable]
public class ReadOnlyObservableCollection<T> : ReadOnlyCollection<T>, INotifyCollectionChanged, INotifyPropertyChanged
{
    public ReadOnlyObservableCollection(ObservableCollection<T> list) : base(list)
    {
        list.CollectionChanged += (_, change) => OnCollectionChanged(change);
        ((INotifyPropertyChanged)list).PropertyChanged += (_, change) => OnPropertyChanged(change);
    }

    public static new ReadOnlyObservableCollection<T> Empty => field ??= new([]);

    protected virtual event NotifyCollectionChangedEventHandler CollectionChanged;
    protected virtual event PropertyChangedEventHandler PropertyChanged;

    event NotifyCollectionChangedEventHandler INotifyCollectionChanged.CollectionChanged
    {
        add => CollectionChanged += value;
        remove => CollectionChanged -= value;
    }

    event PropertyChangedEventHandler INotifyPropertyChanged.PropertyChanged
    {
        add => PropertyChanged += value;
        remove => PropertyChanged -= value;
    }

    protected virtual void OnCollectionChanged(NotifyCollectionChangedEventArgs args) => CollectionChanged?.Invoke(this, args);
    protected virtual void OnPropertyChanged(PropertyChangedEventArgs args) => PropertyChanged?.Invoke(this, args);
}
