using System.Linq;
using System.Runtime.Serialization;

namespace System.Collections.Generic;

// The collections that write themselves to a SerializationInfo, under the names that .NET uses.

public partial class Dictionary<TKey, TValue> : ISerializable, IDeserializationCallback
{
    protected Dictionary(SerializationInfo info, StreamingContext context) : this() => SavedCollections.Hold(this, info);

    public virtual void GetObjectData(SerializationInfo info, StreamingContext context)
    {
        ArgumentNullException.ThrowIfNull(info);
        info.AddValue("Version", table.Version);
        info.AddValue("Comparer", Comparer, typeof(IEqualityComparer<TKey>));
        info.AddValue("HashSize", Capacity);
        if (Capacity > 0) info.AddValue("KeyValuePairs", this.ToArray(), typeof(KeyValuePair<TKey, TValue>[]));
    }

    public virtual void OnDeserialization(object sender)
    {
        if (SavedCollections.Take(this) is not { } info) return;
        int capacity = info.GetInt32("HashSize");
        table = new(capacity, (IEqualityComparer<TKey>)info.GetValue("Comparer", typeof(IEqualityComparer<TKey>)));
        if (capacity == 0) return;
        foreach (var item in SavedCollections.Items<KeyValuePair<TKey, TValue>>(info, "KeyValuePairs")) Add(item.Key, item.Value);
    }
}

public partial class HashSet<T> : ISerializable, IDeserializationCallback
{
    protected HashSet(SerializationInfo info, StreamingContext context) : this() => SavedCollections.Hold(this, info);

    public virtual void GetObjectData(SerializationInfo info, StreamingContext context)
    {
        ArgumentNullException.ThrowIfNull(info);
        info.AddValue("Version", table.Version);
        info.AddValue("Comparer", Comparer, typeof(IEqualityComparer<T>));
        info.AddValue("Capacity", Capacity);
        if (Capacity > 0) info.AddValue("Elements", this.ToArray(), typeof(T[]));
    }

    public virtual void OnDeserialization(object sender)
    {
        if (SavedCollections.Take(this) is not { } info) return;
        int capacity = info.GetInt32("Capacity");
        table = new(capacity, (IEqualityComparer<T>)info.GetValue("Comparer", typeof(IEqualityComparer<T>)));
        if (capacity == 0) return;
        foreach (var item in SavedCollections.Items<T>(info, "Elements")) Add(item);
    }
}

public partial class LinkedList<T> : ISerializable, IDeserializationCallback
{
    protected LinkedList(SerializationInfo info, StreamingContext context) : this() => SavedCollections.Hold(this, info);

    public virtual void GetObjectData(SerializationInfo info, StreamingContext context)
    {
        ArgumentNullException.ThrowIfNull(info);
        info.AddValue("Version", version);
        info.AddValue("Count", Count);
        if (Count > 0) info.AddValue("Data", this.ToArray(), typeof(T[]));
    }

    public virtual void OnDeserialization(object sender)
    {
        if (SavedCollections.Take(this) is not { } info) return;
        if (info.GetInt32("Count") == 0) return;
        foreach (T item in SavedCollections.Items<T>(info, "Data")) AddLast(item);
    }
}

[Serializable]
public partial class SortedSet<T> : ISerializable, IDeserializationCallback
{
    protected SortedSet(SerializationInfo info, StreamingContext context) : this() => SavedCollections.Hold(this, info);

    void ISerializable.GetObjectData(SerializationInfo info, StreamingContext context) => GetObjectData(info, context);
    void IDeserializationCallback.OnDeserialization(object sender) => OnDeserialization(sender);

    protected virtual void GetObjectData(SerializationInfo info, StreamingContext context)
    {
        ArgumentNullException.ThrowIfNull(info);
        info.AddValue("Count", Count);
        info.AddValue("Comparer", Comparer, typeof(IComparer<T>));
        info.AddValue("Version", tree.Version);
        if (Count > 0) info.AddValue("Items", this.ToArray(), typeof(T[]));
    }

    protected virtual void OnDeserialization(object sender)
    {
        if (SavedCollections.Take(this) is not { } info) return;
        tree = new((IComparer<T>)info.GetValue("Comparer", typeof(IComparer<T>)));
        if (info.GetInt32("Count") > 0) UnionWith(SavedCollections.Items<T>(info, "Items"));
    }
}
