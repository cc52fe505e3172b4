namespace System;

[Serializable]
public abstract class ValueType
{
    public override bool Equals(object obj)
    {
        if (obj is null || !Intrinsics.SameClass(this, obj)) return false;
        for (int field = Natives.FieldCount(this) - 1; field >= 0; field--)
        {
            if (!Equals(Natives.FieldBoxed(this, field), Natives.FieldBoxed(obj, field))) return false;
        }
        return true;
    }

    public override int GetHashCode()
    {
        int hash = 17;
        for (int field = Natives.FieldCount(this) - 1; field >= 0; field--)
            hash = hash * -1521134295 + (Natives.FieldBoxed(this, field)?.GetHashCode() ?? 0);
        return hash;
    }

    public override string ToString() => GetType().ToString();
}
