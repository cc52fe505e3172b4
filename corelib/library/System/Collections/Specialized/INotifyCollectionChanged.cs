using System.Collections.ObjectModel;
using System.Linq;

namespace System.Collections.Specialized;

public delegate void NotifyCollectionChangedEventHandler(object sender, NotifyCollectionChangedEventArgs e);

public enum NotifyCollectionChangedAction { Add, Remove, Replace, Move, Reset }

public interface INotifyCollectionChanged
{
    event NotifyCollectionChangedEventHandler CollectionChanged;
}

public class NotifyCollectionChangedEventArgs : EventArgs
{
    public NotifyCollectionChangedEventArgs(NotifyCollectionChangedAction action) =>
        Action = Expect(action, NotifyCollectionChangedAction.Reset);

    public NotifyCollectionChangedEventArgs(NotifyCollectionChangedAction action, object changedItem) : this(action, changedItem, -1) { }
    public NotifyCollectionChangedEventArgs(NotifyCollectionChangedAction action, IList changedItems) : this(action, changedItems, -1) { }

    public NotifyCollectionChangedEventArgs(NotifyCollectionChangedAction action, object changedItem, int index)
        : this(changedItem == null && action == NotifyCollectionChangedAction.Reset ? null : new[] { changedItem }, index, action) { }

    public NotifyCollectionChangedEventArgs(NotifyCollectionChangedAction action, IList changedItems, int startingIndex)
        : this(changedItems, startingIndex, action) =>
        ArgumentOutOfRangeException.ThrowIfLessThan(startingIndex, -1);

    private NotifyCollectionChangedEventArgs(IList changedItems, int startingIndex, NotifyCollectionChangedAction action)
    {
        Action = action;
        switch (action)
        {
            case NotifyCollectionChangedAction.Add:
                (NewItems, NewStartingIndex) = (Frozen(changedItems), startingIndex);
                break;
            case NotifyCollectionChangedAction.Remove:
                (OldItems, OldStartingIndex) = (Frozen(changedItems), startingIndex);
                break;
            case NotifyCollectionChangedAction.Reset:
                if (changedItems != null) Fail.Argument("Reset action must be initialized with no changed items.", nameof(action));
                if (startingIndex != -1) Fail.Argument("Reset action must be initialized with index -1.", nameof(action));
                break;
            default:
                throw new ArgumentException("Constructor only supports either a Reset, Add, or Remove action.", nameof(action));
        }
    }

    public NotifyCollectionChangedEventArgs(NotifyCollectionChangedAction action, object newItem, object oldItem)
        : this(action, newItem, oldItem, -1) { }

    public NotifyCollectionChangedEventArgs(NotifyCollectionChangedAction action, IList newItems, IList oldItems)
        : this(action, newItems, oldItems, -1) { }

    public NotifyCollectionChangedEventArgs(NotifyCollectionChangedAction action, object newItem, object oldItem, int index)
        : this(action, new[] { newItem }, new[] { oldItem }, index) { }

    public NotifyCollectionChangedEventArgs(NotifyCollectionChangedAction action, IList newItems, IList oldItems, int startingIndex)
    {
        Action = Expect(action, NotifyCollectionChangedAction.Replace);
        (NewItems, OldItems) = (Frozen(newItems), Frozen(oldItems));
        NewStartingIndex = OldStartingIndex = startingIndex;
    }

    public NotifyCollectionChangedEventArgs(NotifyCollectionChangedAction action, object changedItem, int index, int oldIndex)
        : this(action, new[] { changedItem }, index, oldIndex) { }

    public NotifyCollectionChangedEventArgs(NotifyCollectionChangedAction action, IList changedItems, int index, int oldIndex)
    {
        Action = Expect(action, NotifyCollectionChangedAction.Move);
        ArgumentOutOfRangeException.ThrowIfNegative(index);
        NewItems = OldItems = changedItems == null ? null : Frozen(changedItems);
        (NewStartingIndex, OldStartingIndex) = (index, oldIndex);
    }

    public NotifyCollectionChangedAction Action { get; }
    public IList NewItems { get; }
    public IList OldItems { get; }
    public int NewStartingIndex { get; } = -1;
    public int OldStartingIndex { get; } = -1;

    private static IList Frozen(IList items) => new ReadOnlyCollection<object>(items.Cast<object>().ToArray());

    private static NotifyCollectionChangedAction Expect(NotifyCollectionChangedAction action, NotifyCollectionChangedAction expected) =>
        action == expected ? action : throw new ArgumentException("Constructor supports only the '" + expected + "' action.", nameof(action));
}
