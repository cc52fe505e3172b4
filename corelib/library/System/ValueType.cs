namespace System;

[Serializable]
public abstract class ValueType
{
    public override bool Equals(object obj) => obj is not null && Intrinsics.SameClass(this, obj) && Fieldwise.Of(this).AreEqual(this, obj);
    public override int GetHashCode() => Fieldwise.Of(this).Hash(this);
    public override string ToString() => GetType().ToString();
}
