using System.Reflection;

namespace System;

public abstract class Type : MemberInfo
{
    public abstract string FullName { get; }

    public static Type GetTypeFromHandle(RuntimeTypeHandle handle) => handle.type;
    public static bool operator ==(Type left, Type right) => (object)left == right;
    public static bool operator !=(Type left, Type right) => (object)left != right;

    public override bool Equals(object o) => (object)this == o;
    public override int GetHashCode() => Natives.IdentityHash(this);
}
