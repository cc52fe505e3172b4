using System.Collections;
using Interp.Reflection;

namespace System;

/// <summary>The shape and untyped elements of an array. Every lower bound is zero.</summary>
[Serializable]
public abstract partial class Array : ICloneable, IList, IStructuralComparable, IStructuralEquatable
{
    private readonly int length;

    private protected Array() { }

    public static int MaxLength => 0x7FFFFFC7;
    public int Length => length;
    public long LongLength => length;
    public int Rank => Natives.ArrayRank(this);
    public bool IsFixedSize => true;
    public bool IsReadOnly => false;
    public bool IsSynchronized => false;
    public object SyncRoot => this;
    int ICollection.Count => length;

    /// <summary>Null for a multi-dimensional array.</summary>
    internal virtual Type ElementType => null;

    object IList.this[int index]
    {
        get => GetValue(index);
        set => SetValue(value, index);
    }

    public static T[] Empty<T>() => EmptyOf<T>.Instance;
    public static Collections.ObjectModel.ReadOnlyCollection<T> AsReadOnly<T>(T[] array) => new(NotNull(array));

    public static Array CreateInstance(Type elementType, int length)
    {
        ArgumentNullException.ThrowIfNull(elementType);
        ArgumentOutOfRangeException.ThrowIfNegative(length);
        return Create(elementType, [length]);
    }

    public static Array CreateInstance(Type elementType, int length1, int length2) => Create(elementType, [length1, length2]);
    public static Array CreateInstance(Type elementType, int length1, int length2, int length3) =>
        Create(elementType, [length1, length2, length3]);
    public static Array CreateInstance(Type elementType, params int[] lengths) => Create(elementType, NotNull(lengths));
    public static Array CreateInstance(Type elementType, params long[] lengths) => Create(elementType, ConvertAll(lengths, Narrow));

    public static Array CreateInstance(Type elementType, int[] lengths, int[] lowerBounds)
    {
        ArgumentNullException.ThrowIfNull(elementType);
        if (NotNull(lengths).Length != NotNull(lowerBounds).Length)
            Fail.Argument("Number of lengths and lowerBounds must match.");
        Array array = Create(elementType, lengths);
        if (Exists(lowerBounds, bound => bound != 0))
            throw Fail.Lacking("Arrays with non-zero lower bounds are not supported.");
        return array;
    }

    public static Array CreateInstanceFromArrayType(Type arrayType, int length)
    {
        ArgumentNullException.ThrowIfNull(arrayType);
        ArgumentOutOfRangeException.ThrowIfNegative(length);
        return CreateInstanceFromArrayType(arrayType, [length]);
    }

    public static Array CreateInstanceFromArrayType(Type arrayType, params int[] lengths) =>
        Create(ElementOf(arrayType, lengths), lengths);

    public static Array CreateInstanceFromArrayType(Type arrayType, int[] lengths, int[] lowerBounds)
    {
        ArgumentNullException.ThrowIfNull(lowerBounds);
        Type element = ElementOf(arrayType, lengths);
        if (arrayType.IsSZArray && lowerBounds is [not 0])
            Fail.Argument("The lower bound of target array must be zero.", nameof(lowerBounds));
        return CreateInstance(element, lengths, lowerBounds);
    }

    /// <summary>Runs the element type's parameterless constructor, if it is a struct that has one, for each element.</summary>
    public void Initialize()
    {
        Type element = GetType().GetElementType();
        if (!element.IsValueType || element.GetConstructor(Type.EmptyTypes) is not { } constructor) return;
        for (int i = 0; i < length; i++) StoreExactly(i, constructor.Invoke(null));
    }

    public object Clone() => MemberwiseClone();
    public IEnumerator GetEnumerator() => new BoxingEnumerator(this);

    public int GetLength(int dimension)
    {
        if ((uint)dimension >= (uint)Rank) throw new IndexOutOfRangeException("Array does not have that many dimensions.");
        return Natives.ArrayDimension(this, dimension);
    }

    public long GetLongLength(int dimension) => GetLength(dimension);
    public int GetUpperBound(int dimension) => GetLength(dimension) - 1;

    public int GetLowerBound(int dimension)
    {
        _ = GetLength(dimension);
        return 0;
    }

    public object GetValue(int index) => Load(Flatten([index]));
    public object GetValue(int index1, int index2) => Load(Flatten([index1, index2]));
    public object GetValue(int index1, int index2, int index3) => Load(Flatten([index1, index2, index3]));
    public object GetValue(params int[] indices) => Load(Flatten(NotNull(indices)));
    public object GetValue(long index) => GetValue(Narrow(index));
    public object GetValue(long index1, long index2) => GetValue(Narrow(index1), Narrow(index2));
    public object GetValue(long index1, long index2, long index3) => GetValue(Narrow(index1), Narrow(index2), Narrow(index3));
    public object GetValue(params long[] indices) => GetValue(NarrowAll(indices));
    public void SetValue(object value, int index) => Store(Flatten([index]), value);
    public void SetValue(object value, int index1, int index2) => Store(Flatten([index1, index2]), value);
    public void SetValue(object value, int index1, int index2, int index3) => Store(Flatten([index1, index2, index3]), value);
    public void SetValue(object value, params int[] indices) => Store(Flatten(NotNull(indices)), value);
    public void SetValue(object value, long index) => SetValue(value, Narrow(index));
    public void SetValue(object value, long index1, long index2) => SetValue(value, Narrow(index1), Narrow(index2));
    public void SetValue(object value, long index1, long index2, long index3) =>
        SetValue(value, Narrow(index1), Narrow(index2), Narrow(index3));
    public void SetValue(object value, params long[] indices) => SetValue(value, NarrowAll(indices));

    int IList.Add(object value) => throw FixedSize();
    void IList.Insert(int index, object value) => throw FixedSize();
    void IList.Remove(object value) => throw FixedSize();
    void IList.RemoveAt(int index) => throw FixedSize();
    void IList.Clear() => Clear(this);
    bool IList.Contains(object value) => IndexOf(this, value) >= 0;
    int IList.IndexOf(object value) => IndexOf(this, value);

    int IStructuralComparable.CompareTo(object other, IComparer comparer)
    {
        if (other is null) return 1;
        if (other is not Array that || that.length != length)
            throw new ArgumentException(
                "Object is not a array with the same number of elements as the array to compare it to.", nameof(other));
        int order = 0;
        for (int i = 0; order == 0 && i < length; i++) order = comparer.Compare(GetValue(i), that.GetValue(i));
        return order;
    }

    bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer)
    {
        if (other == this) return true;
        if (other is not Array that || that.length != length) return false;
        for (int i = 0; i < length; i++)
        {
            if (!comparer.Equals(GetValue(i), that.GetValue(i))) return false;
        }
        return true;
    }

    int IStructuralEquatable.GetHashCode(IEqualityComparer comparer)
    {
        ArgumentNullException.ThrowIfNull(comparer);
        var hash = new HashCode();
        for (int i = Math.Max(length - 8, 0); i < length; i++) hash.Add(comparer.GetHashCode(GetValue(i)));
        return hash.ToHashCode();
    }

    internal static void FailOutsideEnumeration(int index) =>
        Fail.InvalidOperation(index < 0 ? "Enumeration has not started. Call MoveNext." : "Enumeration already finished.");

    private protected static NotSupportedException FixedSize() => new("Collection was of a fixed size.");

    private static T NotNull<T>(T value, [CallerArgumentExpression(nameof(value))] string name = null) where T : class
    {
        if (value is null) Fail.Null(name);
        return value;
    }

    private static int Narrow(long index)
    {
        if (index != (int)index) Fail.OutOfRange(nameof(index), "Arrays larger than 2GB are not supported.");
        return (int)index;
    }

    private static Type ElementOf(Type arrayType, int[] lengths)
    {
        ArgumentNullException.ThrowIfNull(arrayType);
        ArgumentNullException.ThrowIfNull(lengths);
        arrayType = RuntimeType.Of(arrayType);
        if (!arrayType.IsArray) Fail.Argument("Must be an array type.", nameof(arrayType));
        if (arrayType.GetArrayRank() != lengths.Length) Fail.Argument("The number of lengths must match the array's rank.");
        return arrayType.GetElementType();
    }

    private static Array Create(Type elementType, ReadOnlySpan<int> lengths)
    {
        elementType = RuntimeType.Of(elementType);
        if (lengths.IsEmpty) Fail.Argument("Must provide at least one rank.");
        for (int i = 0; i < lengths.Length; i++)
        {
            if (lengths[i] < 0) Fail.OutOfRange($"lengths[{i}]", Fail.NegativeNumber);
        }
        if (elementType == typeof(void) || elementType.IsByRef || elementType.IsByRefLike || elementType.ContainsGenericParameters)
            throw new NotSupportedException($"Arrays of '{elementType}' are not supported.");
        foreach (int size in lengths)
        {
            if (size > MaxLength) throw new OutOfMemoryException("Array dimensions exceeded supported range.");
        }
        return Natives.NewArray(elementType, lengths);
    }

    private int[] NarrowAll(long[] indices)
    {
        if (NotNull(indices).Length != Rank) Fail.Argument("Indices length does not match the array rank.");
        return ConvertAll(indices, Narrow);
    }

    private int Flatten(ReadOnlySpan<int> indices)
    {
        if (indices.Length != Rank)
        {
            string expected = indices.Length switch { 1 => "one", 2 => "two", 3 => "three", _ => null };
            Fail.Argument(
                expected is null ? "Indices length does not match the array rank." : $"Array was not a {expected}-dimensional array.");
        }
        int flat = 0;
        for (int dimension = 0; dimension < indices.Length; dimension++)
        {
            int size = Natives.ArrayDimension(this, dimension);
            if ((uint)indices[dimension] >= (uint)size) throw new IndexOutOfRangeException();
            flat = flat * size + indices[dimension];
        }
        return flat;
    }

    private RuntimeType Element => ((RuntimeType)GetType()).Record.inner;

    private static NotSupportedException NotBoxable() => new("Type is not supported.");
    private static InvalidCastException NotStorable() => new("Object cannot be stored in an array of this type.");

    private object Load(int flatIndex) => Element is { IsBoxable: true } element ? LoadExactly(flatIndex, element) : throw NotBoxable();

    /// <summary>The type must be the array's element type.</summary>
    internal object LoadExactly(int flatIndex, RuntimeType element) =>
        element.IsReference ? References[flatIndex] : Natives.ArrayGetBoxed(this, flatIndex);

    /// <summary>The runtime has the last word on whether the value is of the element type. Null clears the element.</summary>
    internal void StoreExactly(int flatIndex, object value)
    {
        if (!Natives.ArraySetBoxed(this, flatIndex, value)) throw NotStorable();
    }

    /// <summary>The same, but quicker for references. The type must be the array's element type.</summary>
    internal void StoreExactly(int flatIndex, object value, RuntimeType element)
    {
        if (element.IsReference && (value is null || ((RuntimeType)value.GetType()).CastsTo(element))) References[flatIndex] = value;
        else StoreExactly(flatIndex, value);
    }

    private Span<object> References => new(ref Unsafe.As<byte, object>(ref Natives.ArrayData(this)), length);

    /// <summary>A primitive or an enum is widened for an array of primitives. Nothing else is converted.</summary>
    private void Store(int flatIndex, object value)
    {
        RuntimeType element = Element;
        if (!element.IsBoxable) throw NotBoxable();
        if (value is not null && !element.IsInstanceOfType(value))
        {
            Type given = value.GetType();
            if (!element.IsPrimitive || !(given.IsPrimitive || given.IsEnum)) throw NotStorable();
            if (!Coercion.Widens(given, element))
            {
                Fail.Argument("Cannot widen from source type to target type either because the source type is a not a primitive type "
                    + "or the conversion cannot be accomplished.");
            }
            value = Coercion.To(element, value);
        }
        StoreExactly(flatIndex, value, element);
    }

    private static class EmptyOf<T>
    {
        internal static readonly T[] Instance = new T[0];
    }

    private sealed class BoxingEnumerator(Array items) : IEnumerator
    {
        private int index = -1;

        public object Current
        {
            get
            {
                if ((uint)index >= (uint)items.length) FailOutsideEnumeration(index);
                return items.Load(index);
            }
        }

        public bool MoveNext() => index < items.length && ++index < items.length;
        public void Reset() => index = -1;
    }
}
