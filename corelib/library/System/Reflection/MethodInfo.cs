using Interp.Reflection;

namespace System.Reflection;

public abstract class MethodInfo : MethodBase
{
    protected MethodInfo() { }

    public override MemberTypes MemberType => MemberTypes.Method;
    public virtual Type ReturnType => throw Unanswered.NotImplemented();
    public virtual ParameterInfo ReturnParameter => throw Unanswered.NotImplemented();
    public abstract ICustomAttributeProvider ReturnTypeCustomAttributes { get; }

    public static bool operator ==(MethodInfo left, MethodInfo right) => (MemberInfo)left == right;
    public static bool operator !=(MethodInfo left, MethodInfo right) => (MemberInfo)left != right;

    public abstract MethodInfo GetBaseDefinition();
    public override Type[] GetGenericArguments() => throw Unanswered.LeftToSubclass();
    public virtual MethodInfo GetGenericMethodDefinition() => throw Unanswered.LeftToSubclass();
    public virtual MethodInfo MakeGenericMethod(params Type[] typeArguments) => throw Unanswered.LeftToSubclass();
    public virtual Delegate CreateDelegate(Type delegateType) => throw Unanswered.LeftToSubclass();
    public virtual Delegate CreateDelegate(Type delegateType, object target) => throw Unanswered.LeftToSubclass();
    public T CreateDelegate<T>() where T : Delegate => (T)CreateDelegate(typeof(T));
    public T CreateDelegate<T>(object target) where T : Delegate => (T)CreateDelegate(typeof(T), target);
    public override bool Equals(object obj) => base.Equals(obj);
    public override int GetHashCode() => base.GetHashCode();
}
