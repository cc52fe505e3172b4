using System.Collections;
using System.Runtime.InteropServices;

namespace System;

[Serializable]
public struct ValueTuple : IEquatable<ValueTuple>, IComparable<ValueTuple>, IComparable, IStructuralEquatable, IStructuralComparable, ITuple
{
    int ITuple.Length => 0;
    object ITuple.this[int index] => throw new IndexOutOfRangeException();

    public bool Equals(ValueTuple other) => true;
    public override bool Equals(object obj) => obj is ValueTuple;
    public override int GetHashCode() => 0;
    public override string ToString() => "()";
    public int CompareTo(ValueTuple other) => 0;
    int IComparable.CompareTo(object other) => Tuples.Compare(this, other, Comparer<object>.Default);
    int IStructuralComparable.CompareTo(object other, IComparer comparer) => Tuples.Compare(this, other, comparer);
    bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer) => other is ValueTuple;
    int IStructuralEquatable.GetHashCode(IEqualityComparer comparer) => 0;

    public static ValueTuple Create() => default;
    public static ValueTuple<T1> Create<T1>(T1 item1) => new(item1);
    public static ValueTuple<T1, T2> Create<T1, T2>(T1 item1, T2 item2) => new(item1, item2);
    public static ValueTuple<T1, T2, T3> Create<T1, T2, T3>(T1 item1, T2 item2, T3 item3) =>
        new(item1, item2, item3);
    public static ValueTuple<T1, T2, T3, T4> Create<T1, T2, T3, T4>(T1 item1, T2 item2, T3 item3, T4 item4) =>
        new(item1, item2, item3, item4);
    public static ValueTuple<T1, T2, T3, T4, T5> Create<T1, T2, T3, T4, T5>(
        T1 item1, T2 item2, T3 item3, T4 item4, T5 item5) =>
        new(item1, item2, item3, item4, item5);
    public static ValueTuple<T1, T2, T3, T4, T5, T6> Create<T1, T2, T3, T4, T5, T6>(
        T1 item1, T2 item2, T3 item3, T4 item4, T5 item5, T6 item6) =>
        new(item1, item2, item3, item4, item5, item6);
    public static ValueTuple<T1, T2, T3, T4, T5, T6, T7> Create<T1, T2, T3, T4, T5, T6, T7>(
        T1 item1, T2 item2, T3 item3, T4 item4, T5 item5, T6 item6, T7 item7) =>
        new(item1, item2, item3, item4, item5, item6, item7);
    public static ValueTuple<T1, T2, T3, T4, T5, T6, T7, ValueTuple<T8>> Create<T1, T2, T3, T4, T5, T6, T7, T8>(
        T1 item1, T2 item2, T3 item3, T4 item4, T5 item5, T6 item6, T7 item7, T8 item8) =>
        new(item1, item2, item3, item4, item5, item6, item7, new(item8));
}

[Serializable]
public struct ValueTuple<T1>(T1 item1)
    : IEquatable<ValueTuple<T1>>, IComparable<ValueTuple<T1>>,
        IComparable, IStructuralEquatable, IStructuralComparable, ITuple
{
    public T1 Item1 = item1;

    int ITuple.Length => 1;
    object ITuple.this[int index] => Tuples.Pick(index, [Item1]);

    public bool Equals(ValueTuple<T1> other) =>
        DefaultEquality<T1>.Same(Item1, other.Item1);

    public int CompareTo(ValueTuple<T1> other)
    {
        return DefaultOrder<T1>.Of(Item1, other.Item1);
    }

    public override bool Equals(object obj) => obj is ValueTuple<T1> other && Equals(other);
    public override int GetHashCode() => DefaultEquality<T1>.Hash(Item1);
    public override string ToString() => Tuples.Describe(this);
    int IComparable.CompareTo(object other) => Tuples.Compare(this, other, Comparer<object>.Default);
    int IStructuralComparable.CompareTo(object other, IComparer comparer) => Tuples.Compare(this, other, comparer);
    bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer) => Tuples.Equal(this, other, comparer);
    int IStructuralEquatable.GetHashCode(IEqualityComparer comparer) => Tuples.Hash(this, comparer);
}

[StructLayout(LayoutKind.Auto)]
[Serializable]
public struct ValueTuple<T1, T2>(T1 item1, T2 item2)
    : IEquatable<ValueTuple<T1, T2>>, IComparable<ValueTuple<T1, T2>>,
        IComparable, IStructuralEquatable, IStructuralComparable, ITuple
{
    public T1 Item1 = item1;
    public T2 Item2 = item2;

    int ITuple.Length => 2;
    object ITuple.this[int index] => Tuples.Pick(index, [Item1, Item2]);

    public bool Equals(ValueTuple<T1, T2> other) =>
        DefaultEquality<T1>.Same(Item1, other.Item1) && DefaultEquality<T2>.Same(Item2, other.Item2);

    public int CompareTo(ValueTuple<T1, T2> other)
    {
        int order = DefaultOrder<T1>.Of(Item1, other.Item1);
        if (order == 0) order = DefaultOrder<T2>.Of(Item2, other.Item2);
        return order;
    }

    public override bool Equals(object obj) => obj is ValueTuple<T1, T2> other && Equals(other);
    public override int GetHashCode() => HashCode.Combine(Item1, Item2);
    public override string ToString() => Tuples.Describe(this);
    int IComparable.CompareTo(object other) => Tuples.Compare(this, other, Comparer<object>.Default);
    int IStructuralComparable.CompareTo(object other, IComparer comparer) => Tuples.Compare(this, other, comparer);
    bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer) => Tuples.Equal(this, other, comparer);
    int IStructuralEquatable.GetHashCode(IEqualityComparer comparer) => Tuples.Hash(this, comparer);
}

[StructLayout(LayoutKind.Auto)]
[Serializable]
public struct ValueTuple<T1, T2, T3>(T1 item1, T2 item2, T3 item3)
    : IEquatable<ValueTuple<T1, T2, T3>>, IComparable<ValueTuple<T1, T2, T3>>,
        IComparable, IStructuralEquatable, IStructuralComparable, ITuple
{
    public T1 Item1 = item1;
    public T2 Item2 = item2;
    public T3 Item3 = item3;

    int ITuple.Length => 3;
    object ITuple.this[int index] => Tuples.Pick(index, [Item1, Item2, Item3]);

    public bool Equals(ValueTuple<T1, T2, T3> other) =>
        DefaultEquality<T1>.Same(Item1, other.Item1) && DefaultEquality<T2>.Same(Item2, other.Item2) &&
        DefaultEquality<T3>.Same(Item3, other.Item3);

    public int CompareTo(ValueTuple<T1, T2, T3> other)
    {
        int order = DefaultOrder<T1>.Of(Item1, other.Item1);
        if (order == 0) order = DefaultOrder<T2>.Of(Item2, other.Item2);
        if (order == 0) order = DefaultOrder<T3>.Of(Item3, other.Item3);
        return order;
    }

    public override bool Equals(object obj) => obj is ValueTuple<T1, T2, T3> other && Equals(other);
    public override int GetHashCode() => HashCode.Combine(Item1, Item2, Item3);
    public override string ToString() => Tuples.Describe(this);
    int IComparable.CompareTo(object other) => Tuples.Compare(this, other, Comparer<object>.Default);
    int IStructuralComparable.CompareTo(object other, IComparer comparer) => Tuples.Compare(this, other, comparer);
    bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer) => Tuples.Equal(this, other, comparer);
    int IStructuralEquatable.GetHashCode(IEqualityComparer comparer) => Tuples.Hash(this, comparer);
}

[StructLayout(LayoutKind.Auto)]
[Serializable]
public struct ValueTuple<T1, T2, T3, T4>(T1 item1, T2 item2, T3 item3, T4 item4)
    : IEquatable<ValueTuple<T1, T2, T3, T4>>, IComparable<ValueTuple<T1, T2, T3, T4>>,
        IComparable, IStructuralEquatable, IStructuralComparable, ITuple
{
    public T1 Item1 = item1;
    public T2 Item2 = item2;
    public T3 Item3 = item3;
    public T4 Item4 = item4;

    int ITuple.Length => 4;
    object ITuple.this[int index] => Tuples.Pick(index, [Item1, Item2, Item3, Item4]);

    public bool Equals(ValueTuple<T1, T2, T3, T4> other) =>
        DefaultEquality<T1>.Same(Item1, other.Item1) && DefaultEquality<T2>.Same(Item2, other.Item2) &&
        DefaultEquality<T3>.Same(Item3, other.Item3) && DefaultEquality<T4>.Same(Item4, other.Item4);

    public int CompareTo(ValueTuple<T1, T2, T3, T4> other)
    {
        int order = DefaultOrder<T1>.Of(Item1, other.Item1);
        if (order == 0) order = DefaultOrder<T2>.Of(Item2, other.Item2);
        if (order == 0) order = DefaultOrder<T3>.Of(Item3, other.Item3);
        if (order == 0) order = DefaultOrder<T4>.Of(Item4, other.Item4);
        return order;
    }

    public override bool Equals(object obj) => obj is ValueTuple<T1, T2, T3, T4> other && Equals(other);
    public override int GetHashCode() => HashCode.Combine(Item1, Item2, Item3, Item4);
    public override string ToString() => Tuples.Describe(this);
    int IComparable.CompareTo(object other) => Tuples.Compare(this, other, Comparer<object>.Default);
    int IStructuralComparable.CompareTo(object other, IComparer comparer) => Tuples.Compare(this, other, comparer);
    bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer) => Tuples.Equal(this, other, comparer);
    int IStructuralEquatable.GetHashCode(IEqualityComparer comparer) => Tuples.Hash(this, comparer);
}

[StructLayout(LayoutKind.Auto)]
[Serializable]
public struct ValueTuple<T1, T2, T3, T4, T5>(T1 item1, T2 item2, T3 item3, T4 item4, T5 item5)
    : IEquatable<ValueTuple<T1, T2, T3, T4, T5>>, IComparable<ValueTuple<T1, T2, T3, T4, T5>>,
        IComparable, IStructuralEquatable, IStructuralComparable, ITuple
{
    public T1 Item1 = item1;
    public T2 Item2 = item2;
    public T3 Item3 = item3;
    public T4 Item4 = item4;
    public T5 Item5 = item5;

    int ITuple.Length => 5;
    object ITuple.this[int index] => Tuples.Pick(index, [Item1, Item2, Item3, Item4, Item5]);

    public bool Equals(ValueTuple<T1, T2, T3, T4, T5> other) =>
        DefaultEquality<T1>.Same(Item1, other.Item1) && DefaultEquality<T2>.Same(Item2, other.Item2) &&
        DefaultEquality<T3>.Same(Item3, other.Item3) && DefaultEquality<T4>.Same(Item4, other.Item4) &&
        DefaultEquality<T5>.Same(Item5, other.Item5);

    public int CompareTo(ValueTuple<T1, T2, T3, T4, T5> other)
    {
        int order = DefaultOrder<T1>.Of(Item1, other.Item1);
        if (order == 0) order = DefaultOrder<T2>.Of(Item2, other.Item2);
        if (order == 0) order = DefaultOrder<T3>.Of(Item3, other.Item3);
        if (order == 0) order = DefaultOrder<T4>.Of(Item4, other.Item4);
        if (order == 0) order = DefaultOrder<T5>.Of(Item5, other.Item5);
        return order;
    }

    public override bool Equals(object obj) => obj is ValueTuple<T1, T2, T3, T4, T5> other && Equals(other);
    public override int GetHashCode() => HashCode.Combine(Item1, Item2, Item3, Item4, Item5);
    public override string ToString() => Tuples.Describe(this);
    int IComparable.CompareTo(object other) => Tuples.Compare(this, other, Comparer<object>.Default);
    int IStructuralComparable.CompareTo(object other, IComparer comparer) => Tuples.Compare(this, other, comparer);
    bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer) => Tuples.Equal(this, other, comparer);
    int IStructuralEquatable.GetHashCode(IEqualityComparer comparer) => Tuples.Hash(this, comparer);
}

[StructLayout(LayoutKind.Auto)]
[Serializable]
public struct ValueTuple<T1, T2, T3, T4, T5, T6>(
    T1 item1, T2 item2, T3 item3, T4 item4, T5 item5, T6 item6)
    : IEquatable<ValueTuple<T1, T2, T3, T4, T5, T6>>, IComparable<ValueTuple<T1, T2, T3, T4, T5, T6>>,
        IComparable, IStructuralEquatable, IStructuralComparable, ITuple
{
    public T1 Item1 = item1;
    public T2 Item2 = item2;
    public T3 Item3 = item3;
    public T4 Item4 = item4;
    public T5 Item5 = item5;
    public T6 Item6 = item6;

    int ITuple.Length => 6;
    object ITuple.this[int index] => Tuples.Pick(index, [Item1, Item2, Item3, Item4, Item5, Item6]);

    public bool Equals(ValueTuple<T1, T2, T3, T4, T5, T6> other) =>
        DefaultEquality<T1>.Same(Item1, other.Item1) && DefaultEquality<T2>.Same(Item2, other.Item2) &&
        DefaultEquality<T3>.Same(Item3, other.Item3) && DefaultEquality<T4>.Same(Item4, other.Item4) &&
        DefaultEquality<T5>.Same(Item5, other.Item5) && DefaultEquality<T6>.Same(Item6, other.Item6);

    public int CompareTo(ValueTuple<T1, T2, T3, T4, T5, T6> other)
    {
        int order = DefaultOrder<T1>.Of(Item1, other.Item1);
        if (order == 0) order = DefaultOrder<T2>.Of(Item2, other.Item2);
        if (order == 0) order = DefaultOrder<T3>.Of(Item3, other.Item3);
        if (order == 0) order = DefaultOrder<T4>.Of(Item4, other.Item4);
        if (order == 0) order = DefaultOrder<T5>.Of(Item5, other.Item5);
        if (order == 0) order = DefaultOrder<T6>.Of(Item6, other.Item6);
        return order;
    }

    public override bool Equals(object obj) => obj is ValueTuple<T1, T2, T3, T4, T5, T6> other && Equals(other);
    public override int GetHashCode() => HashCode.Combine(Item1, Item2, Item3, Item4, Item5, Item6);
    public override string ToString() => Tuples.Describe(this);
    int IComparable.CompareTo(object other) => Tuples.Compare(this, other, Comparer<object>.Default);
    int IStructuralComparable.CompareTo(object other, IComparer comparer) => Tuples.Compare(this, other, comparer);
    bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer) => Tuples.Equal(this, other, comparer);
    int IStructuralEquatable.GetHashCode(IEqualityComparer comparer) => Tuples.Hash(this, comparer);
}

[StructLayout(LayoutKind.Auto)]
[Serializable]
public struct ValueTuple<T1, T2, T3, T4, T5, T6, T7>(
    T1 item1, T2 item2, T3 item3, T4 item4, T5 item5, T6 item6, T7 item7)
    : IEquatable<ValueTuple<T1, T2, T3, T4, T5, T6, T7>>, IComparable<ValueTuple<T1, T2, T3, T4, T5, T6, T7>>,
        IComparable, IStructuralEquatable, IStructuralComparable, ITuple
{
    public T1 Item1 = item1;
    public T2 Item2 = item2;
    public T3 Item3 = item3;
    public T4 Item4 = item4;
    public T5 Item5 = item5;
    public T6 Item6 = item6;
    public T7 Item7 = item7;

    int ITuple.Length => 7;
    object ITuple.this[int index] => Tuples.Pick(index, [Item1, Item2, Item3, Item4, Item5, Item6, Item7]);

    public bool Equals(ValueTuple<T1, T2, T3, T4, T5, T6, T7> other) =>
        DefaultEquality<T1>.Same(Item1, other.Item1) && DefaultEquality<T2>.Same(Item2, other.Item2) &&
        DefaultEquality<T3>.Same(Item3, other.Item3) && DefaultEquality<T4>.Same(Item4, other.Item4) &&
        DefaultEquality<T5>.Same(Item5, other.Item5) && DefaultEquality<T6>.Same(Item6, other.Item6) &&
        DefaultEquality<T7>.Same(Item7, other.Item7);

    public int CompareTo(ValueTuple<T1, T2, T3, T4, T5, T6, T7> other)
    {
        int order = DefaultOrder<T1>.Of(Item1, other.Item1);
        if (order == 0) order = DefaultOrder<T2>.Of(Item2, other.Item2);
        if (order == 0) order = DefaultOrder<T3>.Of(Item3, other.Item3);
        if (order == 0) order = DefaultOrder<T4>.Of(Item4, other.Item4);
        if (order == 0) order = DefaultOrder<T5>.Of(Item5, other.Item5);
        if (order == 0) order = DefaultOrder<T6>.Of(Item6, other.Item6);
        if (order == 0) order = DefaultOrder<T7>.Of(Item7, other.Item7);
        return order;
    }

    public override bool Equals(object obj) => obj is ValueTuple<T1, T2, T3, T4, T5, T6, T7> other && Equals(other);
    public override int GetHashCode() => HashCode.Combine(Item1, Item2, Item3, Item4, Item5, Item6, Item7);
    public override string ToString() => Tuples.Describe(this);
    int IComparable.CompareTo(object other) => Tuples.Compare(this, other, Comparer<object>.Default);
    int IStructuralComparable.CompareTo(object other, IComparer comparer) => Tuples.Compare(this, other, comparer);
    bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer) => Tuples.Equal(this, other, comparer);
    int IStructuralEquatable.GetHashCode(IEqualityComparer comparer) => Tuples.Hash(this, comparer);
}

[StructLayout(LayoutKind.Auto)]
[Serializable]
public struct ValueTuple<T1, T2, T3, T4, T5, T6, T7, TRest>(
    T1 item1, T2 item2, T3 item3, T4 item4, T5 item5, T6 item6, T7 item7, TRest rest)
    : IEquatable<ValueTuple<T1, T2, T3, T4, T5, T6, T7, TRest>>, IComparable<ValueTuple<T1, T2, T3, T4, T5, T6, T7, TRest>>,
        IComparable, IStructuralEquatable, IStructuralComparable, ITuple
    where TRest : struct
{
    public T1 Item1 = item1;
    public T2 Item2 = item2;
    public T3 Item3 = item3;
    public T4 Item4 = item4;
    public T5 Item5 = item5;
    public T6 Item6 = item6;
    public T7 Item7 = item7;
    public TRest Rest = rest;

    int ITuple.Length => 7 + ((ITuple)Rest).Length;
    object ITuple.this[int index] =>
        index < 7 ? Tuples.Pick(index, [Item1, Item2, Item3, Item4, Item5, Item6, Item7]) : ((ITuple)Rest)[index - 7];

    public bool Equals(ValueTuple<T1, T2, T3, T4, T5, T6, T7, TRest> other) =>
        DefaultEquality<T1>.Same(Item1, other.Item1) && DefaultEquality<T2>.Same(Item2, other.Item2) &&
        DefaultEquality<T3>.Same(Item3, other.Item3) && DefaultEquality<T4>.Same(Item4, other.Item4) &&
        DefaultEquality<T5>.Same(Item5, other.Item5) && DefaultEquality<T6>.Same(Item6, other.Item6) &&
        DefaultEquality<T7>.Same(Item7, other.Item7) && DefaultEquality<TRest>.Same(Rest, other.Rest);

    public int CompareTo(ValueTuple<T1, T2, T3, T4, T5, T6, T7, TRest> other)
    {
        int order = DefaultOrder<T1>.Of(Item1, other.Item1);
        if (order == 0) order = DefaultOrder<T2>.Of(Item2, other.Item2);
        if (order == 0) order = DefaultOrder<T3>.Of(Item3, other.Item3);
        if (order == 0) order = DefaultOrder<T4>.Of(Item4, other.Item4);
        if (order == 0) order = DefaultOrder<T5>.Of(Item5, other.Item5);
        if (order == 0) order = DefaultOrder<T6>.Of(Item6, other.Item6);
        if (order == 0) order = DefaultOrder<T7>.Of(Item7, other.Item7);
        if (order == 0) order = DefaultOrder<TRest>.Of(Rest, other.Rest);
        return order;
    }

    public override bool Equals(object obj) => obj is ValueTuple<T1, T2, T3, T4, T5, T6, T7, TRest> other && Equals(other);
    public override int GetHashCode() => HashCode.Combine(Item1, Item2, Item3, Item4, Item5, Item6, Item7, Rest);
    public override string ToString() => Tuples.Describe(this);
    int IComparable.CompareTo(object other) => Tuples.Compare(this, other, Comparer<object>.Default);
    int IStructuralComparable.CompareTo(object other, IComparer comparer) => Tuples.Compare(this, other, comparer);
    bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer) => Tuples.Equal(this, other, comparer);
    int IStructuralEquatable.GetHashCode(IEqualityComparer comparer) => Tuples.Hash(this, comparer);
}
