namespace Interp;

/// <summary>Compares sets by their members.</summary>
internal sealed class SetComparer<T, TSet>(IEqualityComparer<T> members) : IEqualityComparer<TSet> where TSet : class, ISet<T>
{
    public bool Equals(TSet x, TSet y) => x == y || (x != null && y != null && x.SetEquals(y));

    public int GetHashCode(TSet set)
    {
        if (set == null) return 0;
        int hash = 0;
        foreach (T item in set)
        {
            if (item != null) hash ^= members == null ? item.GetHashCode() : members.GetHashCode(item);
        }
        return hash;
    }
}
