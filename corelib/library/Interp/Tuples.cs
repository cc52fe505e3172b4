using System.Collections;
using System.Text;

namespace Interp;

/// <summary>The operations on boxed items that tuples of every size share.</summary>
internal static class Tuples
{
    internal static object Pick(int index, ReadOnlySpan<object> items) => items[index];

    internal static string Describe(ITuple tuple)
    {
        StringBuilder text = StringBuilder.Rent().Append('(');
        for (int i = 0; i < tuple.Length; i++) text.Append(i == 0 ? null : ", ").Append(tuple[i]);
        return text.Append(')').Release();
    }

    internal static bool Equal(ITuple tuple, object other, IEqualityComparer comparer)
    {
        if (other is null || !Intrinsics.SameClass(tuple, other)) return false;
        for (int i = 0; i < tuple.Length; i++)
        {
            if (!comparer.Equals(tuple[i], ((ITuple)other)[i])) return false;
        }
        return true;
    }

    internal static int Hash(ITuple tuple, IEqualityComparer comparer)
    {
        var hash = new HashCode();
        for (int i = 0; i < tuple.Length; i++) hash.Add(comparer.GetHashCode(tuple[i]));
        return hash.ToHashCode();
    }

    internal static int Compare(ITuple tuple, object other, IComparer comparer)
    {
        if (other is null) return 1;
        if (!Intrinsics.SameClass(tuple, other)) Fail.Argument($"Argument must be of type {tuple.GetType()}.", nameof(other));
        int order = 0;
        for (int i = 0; order == 0 && i < tuple.Length; i++) order = comparer.Compare(tuple[i], ((ITuple)other)[i]);
        return order;
    }
}
