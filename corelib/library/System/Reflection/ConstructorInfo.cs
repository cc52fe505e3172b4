using System.Globalization;

namespace System.Reflection;

public abstract class ConstructorInfo : MethodBase
{
    public static readonly string ConstructorName = ".ctor";
    public static readonly string TypeConstructorName = ".cctor";

    protected ConstructorInfo() { }

    public override MemberTypes MemberType => MemberTypes.Constructor;

    public static bool operator ==(ConstructorInfo left, ConstructorInfo right) => (MemberInfo)left == right;
    public static bool operator !=(ConstructorInfo left, ConstructorInfo right) => (MemberInfo)left != right;

    public object Invoke(object[] parameters) => Invoke(BindingFlags.Default, null, parameters, null);
    public abstract object Invoke(BindingFlags invokeAttr, Binder binder, object[] parameters, CultureInfo culture);
    public override bool Equals(object obj) => base.Equals(obj);
    public override int GetHashCode() => base.GetHashCode();
}
