using System.Globalization;
using System.Runtime.Serialization;

namespace System.Collections;

[Serializable]
public sealed class Comparer : IComparer, ISerializable
{
    public static readonly Comparer Default = new(CultureInfo.CurrentCulture);
    public static readonly Comparer DefaultInvariant = new(CultureInfo.InvariantCulture);

    private readonly CompareInfo order;

    public Comparer(CultureInfo culture) => order = (culture ?? throw new ArgumentNullException(nameof(culture))).CompareInfo;

    public void GetObjectData(SerializationInfo info, StreamingContext context)
    {
        ArgumentNullException.ThrowIfNull(info);
        info.AddValue("CompareInfo", order);
    }

    public int Compare(object a, object b) => a is string left && b is string right ? order.Compare(left, right) : DefaultOrder<object>.Of(a, b);

    internal static IComparer<object> Typed(IComparer comparer) => comparer == null ? null : Comparer<object>.Create(comparer.Compare);
}

public class CaseInsensitiveComparer : IComparer
{
    private readonly CompareInfo order;

    public CaseInsensitiveComparer() => order = CompareInfo.Current;
    public CaseInsensitiveComparer(CultureInfo culture) => order = (culture ?? throw new ArgumentNullException(nameof(culture))).CompareInfo;

    public static CaseInsensitiveComparer Default => new();
    public static CaseInsensitiveComparer DefaultInvariant => field ??= new(CultureInfo.InvariantCulture);

    public int Compare(object a, object b) =>
        a is string left && b is string right ? order.Compare(left, right, CompareOptions.IgnoreCase) : Comparer.Default.Compare(a, b);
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
