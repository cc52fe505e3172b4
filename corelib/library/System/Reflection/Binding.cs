using System.Globalization;
using System.Runtime.Serialization;

namespace System.Reflection;

public abstract class Binder
{
    protected Binder() { }

    public abstract FieldInfo BindToField(BindingFlags bindingAttr, FieldInfo[] match, object value, CultureInfo culture);
    public abstract MethodBase BindToMethod(BindingFlags bindingAttr, MethodBase[] match, ref object[] args, ParameterModifier[] modifiers,
        CultureInfo culture, string[] names, out object state);
    public abstract object ChangeType(object value, Type type, CultureInfo culture);
    public abstract void ReorderArgumentArray(ref object[] args, object state);
    public abstract MethodBase SelectMethod(BindingFlags bindingAttr, MethodBase[] match, Type[] types, ParameterModifier[] modifiers);
    public abstract PropertyInfo SelectProperty(BindingFlags bindingAttr, PropertyInfo[] match, Type returnType, Type[] indexes,
        ParameterModifier[] modifiers);
}

/// <summary>Says which arguments are passed by reference. Only a program's own binder gives it a meaning.</summary>
public readonly struct ParameterModifier
{
    private readonly bool[] isByRef;

    public ParameterModifier(int parameterCount)
    {
        if (parameterCount <= 0) Fail.Argument("Must specify one or more parameters.");
        isByRef = new bool[parameterCount];
    }

    public bool this[int index] { get => isByRef[index]; set => isByRef[index] = value; }
}

public sealed class Missing : ISerializable
{
    public static readonly Missing Value = new();

    private Missing() { }

    void ISerializable.GetObjectData(SerializationInfo info, StreamingContext context) => throw new PlatformNotSupportedException();
}

public struct InterfaceMapping
{
    public Type InterfaceType;
    public Type TargetType;
    public MethodInfo[] InterfaceMethods;
    public MethodInfo[] TargetMethods;
}

public delegate bool TypeFilter(Type m, object filterCriteria);

public delegate bool MemberFilter(MemberInfo m, object filterCriteria);

public interface IReflect
{
    Type UnderlyingSystemType { get; }

    FieldInfo GetField(string name, BindingFlags bindingAttr);
    FieldInfo[] GetFields(BindingFlags bindingAttr);
    MemberInfo[] GetMember(string name, BindingFlags bindingAttr);
    MemberInfo[] GetMembers(BindingFlags bindingAttr);
    MethodInfo GetMethod(string name, BindingFlags bindingAttr);
    MethodInfo GetMethod(string name, BindingFlags bindingAttr, Binder binder, Type[] types, ParameterModifier[] modifiers);
    MethodInfo[] GetMethods(BindingFlags bindingAttr);
    PropertyInfo GetProperty(string name, BindingFlags bindingAttr);
    PropertyInfo GetProperty(string name, BindingFlags bindingAttr, Binder binder, Type returnType, Type[] types,
        ParameterModifier[] modifiers);
    PropertyInfo[] GetProperties(BindingFlags bindingAttr);
    object InvokeMember(string name, BindingFlags invokeAttr, Binder binder, object target, object[] args, ParameterModifier[] modifiers,
        CultureInfo culture, string[] namedParameters);
}
