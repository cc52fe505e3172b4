using System.Collections;

namespace System;

public static class Tuple
{
    public static Tuple<T1> Create<T1>(T1 item1) => new(item1);
    public static Tuple<T1, T2> Create<T1, T2>(T1 item1, T2 item2) => new(item1, item2);
    public static Tuple<T1, T2, T3> Create<T1, T2, T3>(T1 item1, T2 item2, T3 item3) =>
        new(item1, item2, item3);
    public static Tuple<T1, T2, T3, T4> Create<T1, T2, T3, T4>(T1 item1, T2 item2, T3 item3, T4 item4) =>
        new(item1, item2, item3, item4);
    public static Tuple<T1, T2, T3, T4, T5> Create<T1, T2, T3, T4, T5>(
        T1 item1, T2 item2, T3 item3, T4 item4, T5 item5) =>
        new(item1, item2, item3, item4, item5);
    public static Tuple<T1, T2, T3, T4, T5, T6> Create<T1, T2, T3, T4, T5, T6>(
        T1 item1, T2 item2, T3 item3, T4 item4, T5 item5, T6 item6) =>
        new(item1, item2, item3, item4, item5, item6);
    public static Tuple<T1, T2, T3, T4, T5, T6, T7> Create<T1, T2, T3, T4, T5, T6, T7>(
        T1 item1, T2 item2, T3 item3, T4 item4, T5 item5, T6 item6, T7 item7) =>
        new(item1, item2, item3, item4, item5, item6, item7);
    public static Tuple<T1, T2, T3, T4, T5, T6, T7, Tuple<T8>> Create<T1, T2, T3, T4, T5, T6, T7, T8>(
        T1 item1, T2 item2, T3 item3, T4 item4, T5 item5, T6 item6, T7 item7, T8 item8) =>
        new(item1, item2, item3, item4, item5, item6, item7, new(item8));
}

[Serializable]
public class Tuple<T1>(T1 item1)
    : IComparable, IStructuralEquatable, IStructuralComparable, ITuple
{
    private readonly T1 m_Item1 = item1;

    public T1 Item1 => m_Item1;

    int ITuple.Length => 1;
    object ITuple.this[int index] => Tuples.Pick(index, [Item1]);

    public override bool Equals(object obj) => Tuples.Equal(this, obj, EqualityComparer<object>.Default);
    public override int GetHashCode() => Tuples.Hash(this, EqualityComparer<object>.Default);
    public override string ToString() => Tuples.Describe(this);
    int IComparable.CompareTo(object other) => Tuples.Compare(this, other, Comparer<object>.Default);
    int IStructuralComparable.CompareTo(object other, IComparer comparer) => Tuples.Compare(this, other, comparer);
    bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer) => Tuples.Equal(this, other, comparer);
    int IStructuralEquatable.GetHashCode(IEqualityComparer comparer) => Tuples.Hash(this, comparer);
}

[Serializable]
public class Tuple<T1, T2>(T1 item1, T2 item2)
    : IComparable, IStructuralEquatable, IStructuralComparable, ITuple
{
    private readonly T1 m_Item1 = item1;
    private readonly T2 m_Item2 = item2;

    public T1 Item1 => m_Item1;
    public T2 Item2 => m_Item2;

    int ITuple.Length => 2;
    object ITuple.this[int index] => Tuples.Pick(index, [Item1, Item2]);

    public override bool Equals(object obj) => Tuples.Equal(this, obj, EqualityComparer<object>.Default);
    public override int GetHashCode() => Tuples.Hash(this, EqualityComparer<object>.Default);
    public override string ToString() => Tuples.Describe(this);
    int IComparable.CompareTo(object other) => Tuples.Compare(this, other, Comparer<object>.Default);
    int IStructuralComparable.CompareTo(object other, IComparer comparer) => Tuples.Compare(this, other, comparer);
    bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer) => Tuples.Equal(this, other, comparer);
    int IStructuralEquatable.GetHashCode(IEqualityComparer comparer) => Tuples.Hash(this, comparer);
}

[Serializable]
public class Tuple<T1, T2, T3>(T1 item1, T2 item2, T3 item3)
    : IComparable, IStructuralEquatable, IStructuralComparable, ITuple
{
    private readonly T1 m_Item1 = item1;
    private readonly T2 m_Item2 = item2;
    private readonly T3 m_Item3 = item3;

    public T1 Item1 => m_Item1;
    public T2 Item2 => m_Item2;
    public T3 Item3 => m_Item3;

    int ITuple.Length => 3;
    object ITuple.this[int index] => Tuples.Pick(index, [Item1, Item2, Item3]);

    public override bool Equals(object obj) => Tuples.Equal(this, obj, EqualityComparer<object>.Default);
    public override int GetHashCode() => Tuples.Hash(this, EqualityComparer<object>.Default);
    public override string ToString() => Tuples.Describe(this);
    int IComparable.CompareTo(object other) => Tuples.Compare(this, other, Comparer<object>.Default);
    int IStructuralComparable.CompareTo(object other, IComparer comparer) => Tuples.Compare(this, other, comparer);
    bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer) => Tuples.Equal(this, other, comparer);
    int IStructuralEquatable.GetHashCode(IEqualityComparer comparer) => Tuples.Hash(this, comparer);
}

[Serializable]
public class Tuple<T1, T2, T3, T4>(T1 item1, T2 item2, T3 item3, T4 item4)
    : IComparable, IStructuralEquatable, IStructuralComparable, ITuple
{
    private readonly T1 m_Item1 = item1;
    private readonly T2 m_Item2 = item2;
    private readonly T3 m_Item3 = item3;
    private readonly T4 m_Item4 = item4;

    public T1 Item1 => m_Item1;
    public T2 Item2 => m_Item2;
    public T3 Item3 => m_Item3;
    public T4 Item4 => m_Item4;

    int ITuple.Length => 4;
    object ITuple.this[int index] => Tuples.Pick(index, [Item1, Item2, Item3, Item4]);

    public override bool Equals(object obj) => Tuples.Equal(this, obj, EqualityComparer<object>.Default);
    public override int GetHashCode() => Tuples.Hash(this, EqualityComparer<object>.Default);
    public override string ToString() => Tuples.Describe(this);
    int IComparable.CompareTo(object other) => Tuples.Compare(this, other, Comparer<object>.Default);
    int IStructuralComparable.CompareTo(object other, IComparer comparer) => Tuples.Compare(this, other, comparer);
    bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer) => Tuples.Equal(this, other, comparer);
    int IStructuralEquatable.GetHashCode(IEqualityComparer comparer) => Tuples.Hash(this, comparer);
}

[Serializable]
public class Tuple<T1, T2, T3, T4, T5>(T1 item1, T2 item2, T3 item3, T4 item4, T5 item5)
    : IComparable, IStructuralEquatable, IStructuralComparable, ITuple
{
    private readonly T1 m_Item1 = item1;
    private readonly T2 m_Item2 = item2;
    private readonly T3 m_Item3 = item3;
    private readonly T4 m_Item4 = item4;
    private readonly T5 m_Item5 = item5;

    public T1 Item1 => m_Item1;
    public T2 Item2 => m_Item2;
    public T3 Item3 => m_Item3;
    public T4 Item4 => m_Item4;
    public T5 Item5 => m_Item5;

    int ITuple.Length => 5;
    object ITuple.this[int index] => Tuples.Pick(index, [Item1, Item2, Item3, Item4, Item5]);

    public override bool Equals(object obj) => Tuples.Equal(this, obj, EqualityComparer<object>.Default);
    public override int GetHashCode() => Tuples.Hash(this, EqualityComparer<object>.Default);
    public override string ToString() => Tuples.Describe(this);
    int IComparable.CompareTo(object other) => Tuples.Compare(this, other, Comparer<object>.Default);
    int IStructuralComparable.CompareTo(object other, IComparer comparer) => Tuples.Compare(this, other, comparer);
    bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer) => Tuples.Equal(this, other, comparer);
    int IStructuralEquatable.GetHashCode(IEqualityComparer comparer) => Tuples.Hash(this, comparer);
}

[Serializable]
public class Tuple<T1, T2, T3, T4, T5, T6>(
    T1 item1, T2 item2, T3 item3, T4 item4, T5 item5, T6 item6)
    : IComparable, IStructuralEquatable, IStructuralComparable, ITuple
{
    private readonly T1 m_Item1 = item1;
    private readonly T2 m_Item2 = item2;
    private readonly T3 m_Item3 = item3;
    private readonly T4 m_Item4 = item4;
    private readonly T5 m_Item5 = item5;
    private readonly T6 m_Item6 = item6;

    public T1 Item1 => m_Item1;
    public T2 Item2 => m_Item2;
    public T3 Item3 => m_Item3;
    public T4 Item4 => m_Item4;
    public T5 Item5 => m_Item5;
    public T6 Item6 => m_Item6;

    int ITuple.Length => 6;
    object ITuple.this[int index] => Tuples.Pick(index, [Item1, Item2, Item3, Item4, Item5, Item6]);

    public override bool Equals(object obj) => Tuples.Equal(this, obj, EqualityComparer<object>.Default);
    public override int GetHashCode() => Tuples.Hash(this, EqualityComparer<object>.Default);
    public override string ToString() => Tuples.Describe(this);
    int IComparable.CompareTo(object other) => Tuples.Compare(this, other, Comparer<object>.Default);
    int IStructuralComparable.CompareTo(object other, IComparer comparer) => Tuples.Compare(this, other, comparer);
    bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer) => Tuples.Equal(this, other, comparer);
    int IStructuralEquatable.GetHashCode(IEqualityComparer comparer) => Tuples.Hash(this, comparer);
}

[Serializable]
public class Tuple<T1, T2, T3, T4, T5, T6, T7>(
    T1 item1, T2 item2, T3 item3, T4 item4, T5 item5, T6 item6, T7 item7)
    : IComparable, IStructuralEquatable, IStructuralComparable, ITuple
{
    private readonly T1 m_Item1 = item1;
    private readonly T2 m_Item2 = item2;
    private readonly T3 m_Item3 = item3;
    private readonly T4 m_Item4 = item4;
    private readonly T5 m_Item5 = item5;
    private readonly T6 m_Item6 = item6;
    private readonly T7 m_Item7 = item7;

    public T1 Item1 => m_Item1;
    public T2 Item2 => m_Item2;
    public T3 Item3 => m_Item3;
    public T4 Item4 => m_Item4;
    public T5 Item5 => m_Item5;
    public T6 Item6 => m_Item6;
    public T7 Item7 => m_Item7;

    int ITuple.Length => 7;
    object ITuple.this[int index] => Tuples.Pick(index, [Item1, Item2, Item3, Item4, Item5, Item6, Item7]);

    public override bool Equals(object obj) => Tuples.Equal(this, obj, EqualityComparer<object>.Default);
    public override int GetHashCode() => Tuples.Hash(this, EqualityComparer<object>.Default);
    public override string ToString() => Tuples.Describe(this);
    int IComparable.CompareTo(object other) => Tuples.Compare(this, other, Comparer<object>.Default);
    int IStructuralComparable.CompareTo(object other, IComparer comparer) => Tuples.Compare(this, other, comparer);
    bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer) => Tuples.Equal(this, other, comparer);
    int IStructuralEquatable.GetHashCode(IEqualityComparer comparer) => Tuples.Hash(this, comparer);
}

[Serializable]
public class Tuple<T1, T2, T3, T4, T5, T6, T7, TRest>(
    T1 item1, T2 item2, T3 item3, T4 item4, T5 item5, T6 item6, T7 item7, TRest rest)
    : IComparable, IStructuralEquatable, IStructuralComparable, ITuple
{
    private readonly T1 m_Item1 = item1;
    private readonly T2 m_Item2 = item2;
    private readonly T3 m_Item3 = item3;
    private readonly T4 m_Item4 = item4;
    private readonly T5 m_Item5 = item5;
    private readonly T6 m_Item6 = item6;
    private readonly T7 m_Item7 = item7;
    private readonly TRest m_Rest = rest;

    public T1 Item1 => m_Item1;
    public T2 Item2 => m_Item2;
    public T3 Item3 => m_Item3;
    public T4 Item4 => m_Item4;
    public T5 Item5 => m_Item5;
    public T6 Item6 => m_Item6;
    public T7 Item7 => m_Item7;
    public TRest Rest => m_Rest;

    int ITuple.Length => 7 + ((ITuple)Rest).Length;
    object ITuple.this[int index] =>
        index < 7 ? Tuples.Pick(index, [Item1, Item2, Item3, Item4, Item5, Item6, Item7]) : ((ITuple)Rest)[index - 7];

    public override bool Equals(object obj) => Tuples.Equal(this, obj, EqualityComparer<object>.Default);
    public override int GetHashCode() => Tuples.Hash(this, EqualityComparer<object>.Default);
    public override string ToString() => Tuples.Describe(this);
    int IComparable.CompareTo(object other) => Tuples.Compare(this, other, Comparer<object>.Default);
    int IStructuralComparable.CompareTo(object other, IComparer comparer) => Tuples.Compare(this, other, comparer);
    bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer) => Tuples.Equal(this, other, comparer);
    int IStructuralEquatable.GetHashCode(IEqualityComparer comparer) => Tuples.Hash(this, comparer);
}
