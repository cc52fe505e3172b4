namespace System;

// Reflection lists these members for every class, so they are in .NET's order.
[Serializable]
public class Object
{
    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern Type GetType();

    // Types are compared by reference, so a copy of one would pass checks that the original fails.
    protected internal object MemberwiseClone() => this is RuntimeType ? throw RuntimeType.NotCloneable() : Natives.CloneObject(this);

    public Object() { }

    // Only an object whose class overrides this is finalized.
    ~Object() { }

    public virtual string ToString() => GetType().ToString();
    public virtual bool Equals(object obj) => this == obj;
    public static bool Equals(object objA, object objB) => objA == objB || (objA != null && objB != null && objA.Equals(objB));
    public static bool ReferenceEquals(object objA, object objB) => objA == objB;
    public virtual int GetHashCode() => Natives.IdentityHash(this);
}
