using Interp.Reflection;

namespace System.Reflection;

public abstract class EventInfo : MemberInfo
{
    protected EventInfo() { }

    public override MemberTypes MemberType => MemberTypes.Event;
    public abstract EventAttributes Attributes { get; }
    public bool IsSpecialName => (Attributes & EventAttributes.SpecialName) != 0;
    public virtual bool IsMulticast => typeof(MulticastDelegate).IsAssignableFrom(EventHandlerType);
    public virtual MethodInfo AddMethod => GetAddMethod(true);
    public virtual MethodInfo RemoveMethod => GetRemoveMethod(true);
    public virtual MethodInfo RaiseMethod => GetRaiseMethod(true);
    public virtual Type EventHandlerType =>
        Array.Find(GetAddMethod(true).GetParameters(), parameter => parameter.ParameterType.IsSubclassOf(typeof(Delegate)))?.ParameterType;

    public static bool operator ==(EventInfo left, EventInfo right) => (MemberInfo)left == right;
    public static bool operator !=(EventInfo left, EventInfo right) => (MemberInfo)left != right;

    public MethodInfo GetAddMethod() => GetAddMethod(false);
    public abstract MethodInfo GetAddMethod(bool nonPublic);
    public MethodInfo GetRemoveMethod() => GetRemoveMethod(false);
    public abstract MethodInfo GetRemoveMethod(bool nonPublic);
    public MethodInfo GetRaiseMethod() => GetRaiseMethod(false);
    public abstract MethodInfo GetRaiseMethod(bool nonPublic);
    public MethodInfo[] GetOtherMethods() => GetOtherMethods(false);
    public virtual MethodInfo[] GetOtherMethods(bool nonPublic) => throw Unanswered.NotImplemented();
    public virtual void AddEventHandler(object target, Delegate handler) => Public(GetAddMethod(), "add").Invoke(target, [handler]);
    public virtual void RemoveEventHandler(object target, Delegate handler) => Public(GetRemoveMethod(), "remove").Invoke(target, [handler]);
    public override bool Equals(object obj) => base.Equals(obj);
    public override int GetHashCode() => base.GetHashCode();

    private static MethodInfo Public(MethodInfo accessor, string verb) => accessor
        ?? throw new InvalidOperationException($"Cannot {verb} the event handler since no public {verb} method exists for the event.");
}
