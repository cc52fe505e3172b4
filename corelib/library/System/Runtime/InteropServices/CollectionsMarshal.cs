using System.Collections;

namespace System.Runtime.InteropServices;

public static class CollectionsMarshal
{
    public static Span<T> AsSpan<T>(List<T> list) => list == null ? default : list.Span;

    public static void SetCount<T>(List<T> list, int count)
    {
        if (count < 0) throw CollectionErrors.Negative(nameof(count));
        if (count > list.items.Length) list.EnsureCapacity(count);
        list.Truncate(count);
    }

    public static ref TValue GetValueRefOrNullRef<TKey, TValue>(Dictionary<TKey, TValue> dictionary, TKey key)
    {
        if (key == null) throw CollectionErrors.NullKey();
        int index = dictionary.table.Find(key);
        return ref index < 0 ? ref Unsafe.NullRef<TValue>() : ref dictionary.table.Entries[index].Value;
    }

    public static ref TValue GetValueRefOrAddDefault<TKey, TValue>(Dictionary<TKey, TValue> dictionary, TKey key, out bool exists)
    {
        if (key == null) throw CollectionErrors.NullKey();
        return ref dictionary.table.FindOrAdd(key, out exists).Value;
    }

    public static ref TValue GetValueRefOrAddDefault<TKey, TValue, TAlternateKey>(
        Dictionary<TKey, TValue>.AlternateLookup<TAlternateKey> dictionary, TAlternateKey key, out bool exists)
        where TAlternateKey : allows ref struct =>
        ref dictionary.FindOrAdd(key, out exists);

    public static ref TValue GetValueRefOrNullRef<TKey, TValue, TAlternateKey>(
        Dictionary<TKey, TValue>.AlternateLookup<TAlternateKey> dictionary, TAlternateKey key)
        where TAlternateKey : allows ref struct =>
        ref dictionary.ContainsKey(key) ? ref dictionary.FindOrAdd(key, out _) : ref Unsafe.NullRef<TValue>();

    public static Span<byte> AsBytes(BitArray array) => array == null ? default : array.Bytes;
}
