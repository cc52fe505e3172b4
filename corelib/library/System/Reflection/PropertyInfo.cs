using System.Globalization;
using Interp.Reflection;

namespace System.Reflection;

public abstract class PropertyInfo : MemberInfo
{
    protected PropertyInfo() { }

    public override MemberTypes MemberType => MemberTypes.Property;
    public abstract Type PropertyType { get; }
    public abstract PropertyAttributes Attributes { get; }
    public abstract bool CanRead { get; }
    public abstract bool CanWrite { get; }
    public bool IsSpecialName => (Attributes & PropertyAttributes.SpecialName) != 0;
    public virtual MethodInfo GetMethod => GetGetMethod(true);
    public virtual MethodInfo SetMethod => GetSetMethod(true);

    public static bool operator ==(PropertyInfo left, PropertyInfo right) => (MemberInfo)left == right;
    public static bool operator !=(PropertyInfo left, PropertyInfo right) => (MemberInfo)left != right;

    public MethodInfo GetGetMethod() => GetGetMethod(false);
    public abstract MethodInfo GetGetMethod(bool nonPublic);
    public MethodInfo GetSetMethod() => GetSetMethod(false);
    public abstract MethodInfo GetSetMethod(bool nonPublic);
    public MethodInfo[] GetAccessors() => GetAccessors(false);
    public abstract MethodInfo[] GetAccessors(bool nonPublic);
    public abstract ParameterInfo[] GetIndexParameters();

    public object GetValue(object obj) => GetValue(obj, null);
    public virtual object GetValue(object obj, object[] index) => GetValue(obj, BindingFlags.Default, null, index, null);
    public abstract object GetValue(object obj, BindingFlags invokeAttr, Binder binder, object[] index, CultureInfo culture);
    public void SetValue(object obj, object value) => SetValue(obj, value, null);
    public virtual void SetValue(object obj, object value, object[] index) => SetValue(obj, value, BindingFlags.Default, null, index, null);
    public abstract void SetValue(object obj, object value, BindingFlags invokeAttr, Binder binder, object[] index, CultureInfo culture);

    public virtual object GetConstantValue() => throw Unanswered.NotImplemented();
    public virtual object GetRawConstantValue() => throw Unanswered.NotImplemented();
    public virtual Type GetModifiedPropertyType() => throw new NotSupportedException();
    public virtual Type[] GetOptionalCustomModifiers() => [];
    public virtual Type[] GetRequiredCustomModifiers() => [];
    public override bool Equals(object obj) => base.Equals(obj);
    public override int GetHashCode() => base.GetHashCode();
}
