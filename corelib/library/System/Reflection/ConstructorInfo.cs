using System.Globalization;
using Interp.Reflection;

namespace System.Reflection;

public sealed class ConstructorInfo : MethodBase
{
    public static readonly string ConstructorName = ".ctor";
    public static readonly string TypeConstructorName = ".cctor";

    internal ConstructorInfo(MethodRecord record) : base(record) { }

    public override MemberTypes MemberType => MemberTypes.Constructor;

    public static bool operator ==(ConstructorInfo left, ConstructorInfo right) => (object)left == right;
    public static bool operator !=(ConstructorInfo left, ConstructorInfo right) => (object)left != right;

    public object Invoke(object[] parameters) => Invoke(BindingFlags.Default, null, parameters, null);

    public object Invoke(BindingFlags invokeAttr, Binder binder, object[] parameters, CultureInfo culture)
    {
        if (invoker is not null && parameters is null or []) return invoker.Invoke(null, [], null, invokeAttr);
        Type type = DeclaringType;
        if (IsStatic) throw new MemberAccessException("Type initializer was not callable.");
        if (type.IsAbstract) throw new MemberAccessException($"Cannot create an instance of {type} because it is an abstract class.");
        if (ContainsGenericParameters)
            throw new MemberAccessException($"Cannot create an instance of {type} because Type.ContainsGenericParameters is true.");
        if (type == typeof(string)) return Call(null, null, parameters, type, invokeAttr);
        if (type.IsValueType)
        {
            Array cell = Coercion.ToArray(type, [null]);
            Call(null, cell, parameters, typeof(void), invokeAttr);
            return Natives.ArrayGetBoxed(cell, 0);
        }
        object instance = Natives.NewInstance(type.handle);
        Call(instance, null, parameters, typeof(void), invokeAttr);
        return instance;
    }

    public override bool Equals(object obj) => base.Equals(obj);
    public override int GetHashCode() => base.GetHashCode();

    private protected override Invoker NewInvoker() =>
        IsPublic && Parameters.Length == 0 && DeclaringType is { IsClass: true, IsAbstract: false } ? Invoker.Making(DeclaringType) : null;

    /// <summary>A static constructor runs once, however often it is invoked.</summary>
    private protected override object InvokeStatic(object[] args, BindingFlags flags)
    {
        Natives.RunClassConstructor(DeclaringType.handle);
        return null;
    }
}
