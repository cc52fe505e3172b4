using System.Globalization;
using System.Runtime.Serialization;

namespace System.Collections;

[Serializable]
public sealed class Comparer : IComparer, ISerializable
{
    public static readonly Comparer Default = new();
    public static readonly Comparer DefaultInvariant = new();

    private Comparer() { }
    public Comparer(CultureInfo culture) => ArgumentNullException.ThrowIfNull(culture);

    public void GetObjectData(SerializationInfo info, StreamingContext context)
    {
        ArgumentNullException.ThrowIfNull(info);
        info.AddValue("CompareInfo", CultureInfo.InvariantCulture.CompareInfo);
    }

    public int Compare(object a, object b) => DefaultOrder<object>.Of(a, b);

    internal static IComparer<object> Typed(IComparer comparer) => comparer == null ? null : Comparer<object>.Create(comparer.Compare);
}

public class CaseInsensitiveComparer : IComparer
{
    public CaseInsensitiveComparer() { }
    public CaseInsensitiveComparer(CultureInfo culture) => ArgumentNullException.ThrowIfNull(culture);

    public static CaseInsensitiveComparer Default => field ??= new();
    public static CaseInsensitiveComparer DefaultInvariant => field ??= new();

    public int Compare(object a, object b) =>
        a is string left && b is string right ? string.Compare(left, right, StringComparison.OrdinalIgnoreCase) : Comparer.Default.Compare(a, b);
}

public static class StructuralComparisons
{
    public static IComparer StructuralComparer => field ??= new Structural();
    public static IEqualityComparer StructuralEqualityComparer => field ??= new Structural();

    private sealed class Structural : IComparer, IEqualityComparer
    {
        public int Compare(object x, object y) =>
            x is IStructuralComparable parts && y != null ? parts.CompareTo(y, this) : Comparer.Default.Compare(x, y);

        public new bool Equals(object x, object y) => x is IStructuralEquatable parts ? parts.Equals(y, this) : object.Equals(x, y);
        public int GetHashCode(object obj) => obj is IStructuralEquatable parts ? parts.GetHashCode(this) : obj?.GetHashCode() ?? 0;
    }
}
