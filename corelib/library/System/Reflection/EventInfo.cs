using Interp.Reflection;

namespace System.Reflection;

public sealed class EventInfo : MemberInfo
{
    private readonly AccessorsRecord record;

    internal EventInfo(Type owner, AccessorsRecord record) => (DeclaringType, this.record) = (owner, record);

    public override string Name => record.name;
    public override Type DeclaringType { get; }
    public override MemberTypes MemberType => MemberTypes.Event;
    public MethodInfo AddMethod => MethodBase.Of(record.first) as MethodInfo;
    public MethodInfo RemoveMethod => MethodBase.Of(record.second) as MethodInfo;
    public Type EventHandlerType => AddMethod.Parameters[0].ParameterType;

    internal override BindingFlags Binding => AddMethod.Binding;
    internal override bool IsInherited => AddMethod.IsInherited;
    private protected override AttributeRecord[] AttributeRecords => record.attributes;
    private protected override MemberInfo Parent =>
        AddMethod.Overridden is { } adder ? Array.Find(adder.DeclaringType.Declared.Events, other => other.AddMethod == adder) : null;

    public static bool operator ==(EventInfo left, EventInfo right) => (object)left == right;
    public static bool operator !=(EventInfo left, EventInfo right) => (object)left != right;

    public MethodInfo GetAddMethod() => GetAddMethod(false);
    public MethodInfo GetAddMethod(bool nonPublic) => nonPublic || AddMethod.IsPublic ? AddMethod : null;
    public MethodInfo GetRemoveMethod() => GetRemoveMethod(false);
    public MethodInfo GetRemoveMethod(bool nonPublic) => nonPublic || RemoveMethod.IsPublic ? RemoveMethod : null;
    public void AddEventHandler(object target, Delegate handler) => Public(GetAddMethod(), "add").Invoke(target, [handler]);
    public void RemoveEventHandler(object target, Delegate handler) => Public(GetRemoveMethod(), "remove").Invoke(target, [handler]);
    public override bool Equals(object obj) => base.Equals(obj);
    public override int GetHashCode() => base.GetHashCode();
    public override string ToString() => $"{EventHandlerType.SignatureName} {Name}";

    internal override bool Hides(MemberInfo inherited) => true;

    private static MethodInfo Public(MethodInfo accessor, string verb) => accessor
        ?? throw new InvalidOperationException($"Cannot {verb} the event handler since no public {verb} method exists for the event.");
}
