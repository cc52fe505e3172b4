namespace System;

[Serializable]
public abstract class ValueType
{
    public override bool Equals(object obj)
    {
        if (obj is null || !Intrinsics.SameClass(this, obj)) return false;
        for (int field = CountFields() - 1; field >= 0; field--)
        {
            if (!Equals(Natives.FieldBoxed(this, field), Natives.FieldBoxed(obj, field))) return false;
        }
        return true;
    }

    public override int GetHashCode()
    {
        int hash = 17;
        for (int field = CountFields() - 1; field >= 0; field--)
            hash = hash * -1521134295 + (Natives.FieldBoxed(this, field)?.GetHashCode() ?? 0);
        return hash;
    }

    public override string ToString() => GetType().ToString();

    /// <summary>An inline array's one field is only its first element, so going by fields would give a wrong answer.</summary>
    private int CountFields() => Natives.FieldCount(this) is var count && count == 1 && Natives.IsInlineArray(this) ? throw NoEquality() : count;

    private static NotSupportedException NoEquality() => new("An inline array has no built-in Equals or GetHashCode.");
}
