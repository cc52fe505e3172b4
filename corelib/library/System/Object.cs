namespace System;

public class Object
{
    public Object() { }

    // Finalizers never run, but classes that declare one override this.
    ~Object() { }

    public static bool Equals(object objA, object objB) => objA == objB || (objA != null && objB != null && objA.Equals(objB));
    public static bool ReferenceEquals(object objA, object objB) => objA == objB;

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern Type GetType();

    public virtual string ToString() => GetType().ToString();
    public virtual bool Equals(object obj) => this == obj;
    public virtual int GetHashCode() => Natives.IdentityHash(this);

    protected internal object MemberwiseClone() => Natives.CloneObject(this);
}
