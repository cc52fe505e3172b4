using System.Globalization;

namespace System.Reflection;

/// <summary>Passes on the questions that .NET's does. The rest, such as those about type arguments, get <see cref="Type"/>'s answers.</summary>
public class TypeDelegator : TypeInfo
{
    protected Type typeImpl;

    protected TypeDelegator() { }
    public TypeDelegator(Type delegatingType) => typeImpl = delegatingType ?? throw new ArgumentNullException(nameof(delegatingType));

    public override string Name => typeImpl.Name;
    public override string FullName => typeImpl.FullName;
    public override string Namespace => typeImpl.Namespace;
    public override string AssemblyQualifiedName => typeImpl.AssemblyQualifiedName;
    public override Assembly Assembly => typeImpl.Assembly;
    public override Module Module => typeImpl.Module;
    public override Guid GUID => typeImpl.GUID;
    public override int MetadataToken => typeImpl.MetadataToken;
    public override RuntimeTypeHandle TypeHandle => typeImpl.TypeHandle;
    public override Type BaseType => typeImpl.BaseType;
    public override Type UnderlyingSystemType => typeImpl.UnderlyingSystemType;

    public override bool IsTypeDefinition => typeImpl.IsTypeDefinition;
    public override bool IsSZArray => typeImpl.IsSZArray;
    public override bool IsVariableBoundArray => typeImpl.IsVariableBoundArray;
    public override bool IsGenericTypeParameter => typeImpl.IsGenericTypeParameter;
    public override bool IsGenericMethodParameter => typeImpl.IsGenericMethodParameter;
    public override bool IsByRefLike => typeImpl.IsByRefLike;
    public override bool IsConstructedGenericType => typeImpl.IsConstructedGenericType;
    public override bool IsCollectible => typeImpl.IsCollectible;
    public override bool IsFunctionPointer => typeImpl.IsFunctionPointer;
    public override bool IsUnmanagedFunctionPointer => typeImpl.IsUnmanagedFunctionPointer;

    public override bool IsAssignableFrom(TypeInfo typeInfo) => typeInfo is not null && IsAssignableFrom(typeInfo.AsType());
    public override int GetArrayRank() => typeImpl.GetArrayRank();
    public override Type GetElementType() => typeImpl.GetElementType();
    public override Type GetFunctionPointerReturnType() => typeImpl.GetFunctionPointerReturnType();
    public override Type[] GetFunctionPointerParameterTypes() => typeImpl.GetFunctionPointerParameterTypes();
    public override Type[] GetFunctionPointerCallingConventions() => typeImpl.GetFunctionPointerCallingConventions();
    public override Type GetInterface(string name, bool ignoreCase) => typeImpl.GetInterface(name, ignoreCase);
    public override Type[] GetInterfaces() => typeImpl.GetInterfaces();
    public override InterfaceMapping GetInterfaceMap(Type interfaceType) => typeImpl.GetInterfaceMap(interfaceType);

    public override ConstructorInfo[] GetConstructors(BindingFlags bindingAttr) => typeImpl.GetConstructors(bindingAttr);
    public override MethodInfo[] GetMethods(BindingFlags bindingAttr) => typeImpl.GetMethods(bindingAttr);
    public override FieldInfo GetField(string name, BindingFlags bindingAttr) => typeImpl.GetField(name, bindingAttr);
    public override FieldInfo[] GetFields(BindingFlags bindingAttr) => typeImpl.GetFields(bindingAttr);
    public override EventInfo GetEvent(string name, BindingFlags bindingAttr) => typeImpl.GetEvent(name, bindingAttr);
    public override EventInfo[] GetEvents() => typeImpl.GetEvents();
    public override EventInfo[] GetEvents(BindingFlags bindingAttr) => typeImpl.GetEvents(bindingAttr);
    public override PropertyInfo[] GetProperties(BindingFlags bindingAttr) => typeImpl.GetProperties(bindingAttr);
    public override Type GetNestedType(string name, BindingFlags bindingAttr) => typeImpl.GetNestedType(name, bindingAttr);
    public override Type[] GetNestedTypes(BindingFlags bindingAttr) => typeImpl.GetNestedTypes(bindingAttr);
    public override MemberInfo[] GetMember(string name, MemberTypes type, BindingFlags bindingAttr) =>
        typeImpl.GetMember(name, type, bindingAttr);
    public override MemberInfo[] GetMembers(BindingFlags bindingAttr) => typeImpl.GetMembers(bindingAttr);
    public override MemberInfo GetMemberWithSameMetadataDefinitionAs(MemberInfo member) =>
        typeImpl.GetMemberWithSameMetadataDefinitionAs(member);

    public override object[] GetCustomAttributes(bool inherit) => typeImpl.GetCustomAttributes(inherit);
    public override object[] GetCustomAttributes(Type attributeType, bool inherit) => typeImpl.GetCustomAttributes(attributeType, inherit);
    public override bool IsDefined(Type attributeType, bool inherit) => typeImpl.IsDefined(attributeType, inherit);

    public override object InvokeMember(string name, BindingFlags invokeAttr, Binder binder, object target, object[] args,
        ParameterModifier[] modifiers, CultureInfo culture, string[] namedParameters) =>
        typeImpl.InvokeMember(name, invokeAttr, binder, target, args, modifiers, culture, namedParameters);

    protected override TypeAttributes GetAttributeFlagsImpl() => typeImpl.Attributes;
    protected override bool HasElementTypeImpl() => typeImpl.HasElementType;
    protected override bool IsArrayImpl() => typeImpl.IsArray;
    protected override bool IsByRefImpl() => typeImpl.IsByRef;
    protected override bool IsPointerImpl() => typeImpl.IsPointer;
    protected override bool IsPrimitiveImpl() => typeImpl.IsPrimitive;
    protected override bool IsValueTypeImpl() => typeImpl.IsValueType;
    protected override bool IsCOMObjectImpl() => typeImpl.IsCOMObject;

    protected override ConstructorInfo GetConstructorImpl(BindingFlags bindingAttr, Binder binder, CallingConventions callConvention,
        Type[] types, ParameterModifier[] modifiers) => typeImpl.GetConstructor(bindingAttr, binder, callConvention, types, modifiers);

    protected override MethodInfo GetMethodImpl(string name, BindingFlags bindingAttr, Binder binder, CallingConventions callConvention,
        Type[] types, ParameterModifier[] modifiers) =>
        types is null ? typeImpl.GetMethod(name, bindingAttr) : typeImpl.GetMethod(name, bindingAttr, binder, callConvention, types, modifiers);

    protected override PropertyInfo GetPropertyImpl(string name, BindingFlags bindingAttr, Binder binder, Type returnType, Type[] types,
        ParameterModifier[] modifiers) => returnType is null && types is null ? typeImpl.GetProperty(name, bindingAttr)
        : typeImpl.GetProperty(name, bindingAttr, binder, returnType, types, modifiers);
}
