using System.Collections;
using System.Linq;

namespace Interp;

// A generic collection gets its non-generic interfaces by listing one of these, whose default methods forward to its typed members.

internal interface IUntypedCollection<T> : IEnumerable<T>, ICollection
{
    CopyRules Rules => CopyRules.Strict;
    bool ICollection.IsSynchronized => this is IImmutable and not IFrozen;
    object ICollection.SyncRoot => this;

    void ICollection.CopyTo(Array array, int index) => Copying.ToAnyArray(this, Rules, Count, array, index);

    IEnumerator IEnumerable.GetEnumerator() => ((IEnumerable<T>)this).GetEnumerator();
}

internal interface IUntypedList<T> : IUntypedCollection<T>, IList<T>, IList
{
    private IList<T> Typed => this;

    bool IList.IsFixedSize => Typed.IsReadOnly;
    bool IList.IsReadOnly => Typed.IsReadOnly;

    object IList.this[int index]
    {
        get => Typed[index];
        set => Typed[index] = Untyped.Cast<T>(value, nameof(value));
    }

    int IList.Add(object value)
    {
        Typed.Add(Untyped.Cast<T>(value, value == null ? "item" : nameof(value)));
        return Typed.Count - 1;
    }

    void IList.Clear() => Typed.Clear();
    bool IList.Contains(object value) => Untyped.Fits<T>(value) && Typed.Contains((T)value);
    int IList.IndexOf(object value) => Untyped.Fits<T>(value) ? Typed.IndexOf((T)value) : -1;
    void IList.Insert(int index, object value) => Typed.Insert(index, Untyped.Cast<T>(value, nameof(value)));
    void IList.RemoveAt(int index) => Typed.RemoveAt(index);

    void IList.Remove(object value)
    {
        if (Untyped.Fits<T>(value)) Typed.Remove((T)value);
    }
}

internal interface IUntypedDictionary<TKey, TValue> : IUntypedCollection<KeyValuePair<TKey, TValue>>, IDictionary<TKey, TValue>, IDictionary
{
    private IDictionary<TKey, TValue> Typed => this;

    bool IDictionary.IsFixedSize => Typed.IsReadOnly;
    bool IDictionary.IsReadOnly => Typed.IsReadOnly;
    ICollection IDictionary.Keys => (ICollection)Typed.Keys;
    ICollection IDictionary.Values => (ICollection)Typed.Values;

    object IDictionary.this[object key]
    {
        get => ValueOrNull(key);
        set
        {
            KeyValuePair<TKey, TValue> pair = Pair(key, value);
            Typed[pair.Key] = pair.Value;
        }
    }

    void IDictionary.Add(object key, object value) => Typed.Add(Pair(key, value));

    void IDictionary.Clear() => Typed.Clear();
    bool IDictionary.Contains(object key) => NotNull(key) is TKey typed && Typed.ContainsKey(typed);
    IDictionaryEnumerator IDictionary.GetEnumerator() => new EntryEnumerator<TKey, TValue>(Typed.GetEnumerator());

    void IDictionary.Remove(object key)
    {
        if (NotNull(key) is TKey typed) Typed.Remove(typed);
    }

    void ICollection.CopyTo(Array array, int index)
    {
        CopyRules rules = Rules;
        if (array is DictionaryEntry[] || rules == CopyRules.Immutable)
        {
            Copying.ToAnyArray(Typed.Select(pair => new DictionaryEntry(pair.Key, pair.Value)), rules, Typed.Count, array, index);
        }
        else
        {
            Copying.ToAnyArray(Typed, rules, Typed.Count, array, index);
        }
    }

    sealed object ValueOrNull(object key) => NotNull(key) is TKey typed && Typed.TryGetValue(typed, out TValue value) ? value : null;

    /// <summary>For a null where the values are structs.</summary>
    ArgumentException NullValue() => new ArgumentNullException("value");

    /// <summary>A null is refused before a key of the wrong type is.</summary>
    private KeyValuePair<TKey, TValue> Pair(object key, object value)
    {
        NotNull(key);
        if (value == null && !Untyped.Fits<TValue>(null)) throw NullValue();
        return new(Untyped.Cast<TKey>(key, nameof(key)), Untyped.Cast<TValue>(value, nameof(value)));
    }

    private static object NotNull(object key) => key ?? throw CollectionErrors.NullKey();
}

internal sealed class EntryEnumerator<TKey, TValue>(IEnumerator<KeyValuePair<TKey, TValue>> pairs) : IDictionaryEnumerator
{
    private bool onEntry;

    public DictionaryEntry Entry =>
        onEntry ? new DictionaryEntry(pairs.Current.Key, pairs.Current.Value) : throw CollectionErrors.NoCurrent();

    public object Key => Entry.Key;
    public object Value => Entry.Value;
    public object Current => Entry;

    public bool MoveNext() => onEntry = pairs.MoveNext();

    public void Reset()
    {
        pairs.Reset();
        onEntry = false;
    }
}

internal static class Untyped
{
    internal static bool Fits<T>(object value) => value is T || (value == null && default(T) == null);

    internal static T Cast<T>(object value, string name)
    {
        if (Fits<T>(value)) return (T)value;
        if (value == null) throw new ArgumentNullException(name);
        if (value is Enum && Enum.GetUnderlyingType(value.GetType()) == typeof(T)) return (T)value;
        throw new ArgumentException(
            "The value \"" + value + "\" is not of type \"" + typeof(T) + "\" and cannot be used in this generic collection.", name);
    }

    internal static void CopyTo<T>(IEnumerable<T> items, int count, T[] array, int index)
    {
        Copying.Check((items as IUntypedCollection<T>)?.Rules ?? CopyRules.Strict, array, index, count);
        foreach (T item in items) array[index++] = item;
    }
}
