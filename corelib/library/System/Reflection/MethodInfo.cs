using Interp.Reflection;

namespace System.Reflection;

public sealed class MethodInfo : MethodBase
{
    internal MethodInfo(MethodRecord record) : base(record) { }

    public override MemberTypes MemberType => MemberTypes.Method;
    public Type ReturnType => Details.result;
    public ParameterInfo ReturnParameter =>
        field ??= new ParameterInfo(this, -1, new ParameterRecord { type = ReturnType, attributes = [] });

    internal override bool IsInherited => !IsPrivate;

    /// <summary>The nearest method that this one overrides.</summary>
    internal MethodInfo Overridden
    {
        get
        {
            for (Type level = DeclaringType.BaseType; level != null && Details.slot != record.definition; level = level.BaseType)
            {
                if (Array.Find(level.Declared.Methods, method => method.Name == Name && Hides(method)) is { } found) return found;
            }
            return null;
        }
    }

    private protected override MemberInfo Parent => Overridden;

    public static bool operator ==(MethodInfo left, MethodInfo right) => (object)left == right;
    public static bool operator !=(MethodInfo left, MethodInfo right) => (object)left != right;

    public MethodInfo GetBaseDefinition() => IsVirtual ? (MethodInfo)Of(Details.slot) : this;
    public MethodInfo GetGenericMethodDefinition() =>
        IsGenericMethod ? (MethodInfo)Of(record.definition) : throw new InvalidOperationException();

    public MethodInfo MakeGenericMethod(params Type[] typeArguments)
    {
        ArgumentNullException.ThrowIfNull(typeArguments);
        if (!IsGenericMethodDefinition)
        {
            Fail.InvalidOperation($"{this} is not a GenericMethodDefinition. "
                + "MakeGenericMethod may only be called on a method for which MethodBase.IsGenericMethodDefinition is true.");
        }
        if (typeArguments.Length != record.genericCount)
        {
            Fail.Argument($"The type or method has {record.genericCount} generic parameter(s), but {typeArguments.Length} generic "
                + "argument(s) were provided. A generic argument must be provided for each generic parameter.");
        }
        Type[] arguments = [.. typeArguments];
        nint[] handles = new Instantiation(DeclaringType.Record.arguments, arguments).Check(this, Details.typeArguments, arguments);
        return (MethodInfo)Of(Natives.InstantiateMethod(Handle, handles));
    }

    public Delegate CreateDelegate(Type delegateType) => Delegate.CreateDelegate(delegateType, this);
    public Delegate CreateDelegate(Type delegateType, object target) => Delegate.CreateDelegate(delegateType, target, this);
    public T CreateDelegate<T>() where T : Delegate => (T)CreateDelegate(typeof(T));
    public T CreateDelegate<T>(object target) where T : Delegate => (T)CreateDelegate(typeof(T), target);
    public override bool Equals(object obj) => base.Equals(obj);
    public override int GetHashCode() => base.GetHashCode();

    internal override bool Hides(MemberInfo inherited) =>
        IsVirtual && inherited is MethodInfo { IsVirtual: true } method && Details.slot == method.Details.slot;

    private protected override Invoker NewInvoker() => Invoker.For(this);
}
