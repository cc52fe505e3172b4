namespace Interp;

/// <summary>An enumerator's place in a <see cref="HashTable{TKey, TValue}"/>.</summary>
internal struct HashCursor
{
    internal int Version;

    /// <summary>One past the current entry's index: 0 before the first entry, and -1 after the last.</summary>
    internal int Next;

    internal bool Advance<TKey, TValue>(ref HashTable<TKey, TValue> table)
    {
        if (Version != table.Version) throw CollectionErrors.Modified();
        while ((uint)Next < (uint)table.Used)
        {
            if (table.Entries[Next++].Link >= 0) return true;
        }
        Next = -1;
        return false;
    }

    internal readonly T Checked<T>(T current) => Next > 0 ? current : throw CollectionErrors.NoCurrent();

    internal void Reset(int tableVersion) => Next = Version == tableVersion ? 0 : throw CollectionErrors.Modified();
}
