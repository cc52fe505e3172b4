using System.Runtime.Serialization;

namespace System.Collections;

// Serialization, and the pair of objects that came before IEqualityComparer.
public partial class Hashtable : ISerializable, IDeserializationCallback
{
    public Hashtable(IHashCodeProvider hcp, IComparer comparer) : this(0, 1f, hcp, comparer) { }
    public Hashtable(int capacity, IHashCodeProvider hcp, IComparer comparer) : this(capacity, 1f, hcp, comparer) { }
    public Hashtable(IDictionary d, IHashCodeProvider hcp, IComparer comparer) : this(d, 1f, hcp, comparer) { }

    public Hashtable(int capacity, float loadFactor, IHashCodeProvider hcp, IComparer comparer)
        : this(capacity, loadFactor, Paired.Of(hcp, comparer)) { }

    public Hashtable(IDictionary d, float loadFactor, IHashCodeProvider hcp, IComparer comparer)
        : this(d, loadFactor, Paired.Of(hcp, comparer)) { }

    protected Hashtable(SerializationInfo info, StreamingContext context) : this() => SavedCollections.Hold(this, info);

    protected IHashCodeProvider hcp { get => Pair?.Hashes; set => EqualityComparer = Paired.Of(value, Pair?.Order); }
    protected IComparer comparer { get => Pair?.Order; set => EqualityComparer = Paired.Of(Pair?.Hashes, value); }

    private Paired Pair => EqualityComparer is null or Paired ? (Paired)EqualityComparer : throw new ArgumentException(
        "The usage of IKeyComparer and IHashCodeProvider/IComparer interfaces cannot be mixed; use one or the other.");

    public virtual void GetObjectData(SerializationInfo info, StreamingContext context)
    {
        ArgumentNullException.ThrowIfNull(info);
        info.AddValue("LoadFactor", load);
        info.AddValue("Version", version);
        if (EqualityComparer is null or Paired)
        {
            info.AddValue("Comparer", comparer, typeof(IComparer));
            info.AddValue("HashCodeProvider", hcp, typeof(IHashCodeProvider));
        }
        else
        {
            info.AddValue("KeyComparer", EqualityComparer, typeof(IEqualityComparer));
        }
        info.AddValue("HashSize", slots.Length);
        info.AddValue("Keys", ArrayList.Boxed(Keys), typeof(object[]));
        info.AddValue("Values", ArrayList.Boxed(Values), typeof(object[]));
    }

    public virtual void OnDeserialization(object sender)
    {
        if (SavedCollections.Take(this) is not { } info) return;
        EqualityComparer = info.Find<IEqualityComparer>("KeyComparer")
            ?? Paired.Of(info.Find<IHashCodeProvider>("HashCodeProvider"), info.Find<IComparer>("Comparer"));
        (object[] keys, object[] values) = (SavedCollections.Items<object>(info, "Keys"), SavedCollections.Items<object>(info, "Values"));
        if (keys.Length != values.Length) throw new SerializationException("The keys and values arrays have different sizes.");
        if (info.Find<float>("LoadFactor") is > 0 and <= FullLoad and var saved) load = saved;
        Rehash(Capacities.ForHashTable(info.Find<int>("HashSize")));
        for (int index = 0; index < keys.Length; index++) Put(keys[index], values[index], replace: false);
    }

    private sealed class Paired(IHashCodeProvider hashes, IComparer order) : IEqualityComparer
    {
        internal IHashCodeProvider Hashes => hashes;
        internal IComparer Order => order;

        internal static Paired Of(IHashCodeProvider hashes, IComparer order) => hashes == null && order == null ? null : new(hashes, order);

        public new bool Equals(object x, object y) => order == null ? object.Equals(x, y) : order.Compare(x, y) == 0;
        public int GetHashCode(object obj) => hashes?.GetHashCode(obj) ?? obj.GetHashCode();
    }
}
