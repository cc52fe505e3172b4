using System.Reflection;

namespace Interp.Reflection;

/// <summary>The type of a field, parameter or result, with the custom modifiers that stand before it.</summary>
internal sealed class ModifiedType(Type plain, ModifierRecord[] modifiers = null) : ShapeOnlyType
{
    public override string Name => plain.Name;
    public override string Namespace => plain.Namespace;
    public override string FullName => plain.FullName;
    public override string AssemblyQualifiedName => plain.AssemblyQualifiedName;
    public override Assembly Assembly => plain.Assembly;
    public override Module Module => plain.Module;
    public override Guid GUID => plain.GUID;
    public override Type UnderlyingSystemType => plain;
    public override bool IsTypeDefinition => plain.IsTypeDefinition;
    public override bool IsSZArray => plain.IsSZArray;
    public override bool IsEnum => plain.IsEnum;
    public override bool IsByRefLike => plain.IsByRefLike;
    public override bool IsFunctionPointer => plain.IsFunctionPointer;
    public override bool IsUnmanagedFunctionPointer => plain.IsUnmanagedFunctionPointer;
    public override bool IsGenericType => plain.IsGenericType;
    public override bool IsConstructedGenericType => plain.IsConstructedGenericType;
    public override bool IsGenericParameter => plain.IsGenericParameter;
    public override bool IsGenericMethodParameter => plain.IsGenericMethodParameter;
    public override bool IsGenericTypeParameter => plain.IsGenericTypeParameter;
    public override int GenericParameterPosition => plain.GenericParameterPosition;
    public override bool ContainsGenericParameters => plain.ContainsGenericParameters;

    public override Type[] GetOptionalCustomModifiers() => ModifierRecord.Select(modifiers, isRequired: false);
    public override Type[] GetRequiredCustomModifiers() => ModifierRecord.Select(modifiers, isRequired: true);
    public override Type GetElementType() => HasElementType ? Part(plain.GetElementType()) : null;
    public override int GetArrayRank() => plain.GetArrayRank();
    public override Type[] GetGenericArguments() => Array.ConvertAll(plain.GetGenericArguments(), Part);
    public override Type GetGenericTypeDefinition() => plain.GetGenericTypeDefinition();
    public override Type GetFunctionPointerReturnType() => Part(plain.GetFunctionPointerReturnType());
    public override Type[] GetFunctionPointerParameterTypes() => Array.ConvertAll(plain.GetFunctionPointerParameterTypes(), Part);
    public override Type[] GetFunctionPointerCallingConventions() => plain.GetFunctionPointerCallingConventions();
    public override bool Equals(object o) => throw NoAnswer();
    public override bool Equals(Type o) => throw NoAnswer();
    public override int GetHashCode() => throw NoAnswer();
    public override string ToString() => plain.ToString();

    protected override bool HasElementTypeImpl() => plain.HasElementType;
    protected override bool IsArrayImpl() => plain.IsArray;
    protected override bool IsByRefImpl() => plain.IsByRef;
    protected override bool IsPointerImpl() => plain.IsPointer;
    protected override bool IsValueTypeImpl() => plain.IsValueType;
    protected override bool IsPrimitiveImpl() => plain.IsPrimitive;
    protected override bool IsCOMObjectImpl() => plain.IsCOMObject;
    protected override TypeAttributes GetAttributeFlagsImpl() => plain.Attributes;

    private static Type Part(Type type) => new ModifiedType(type);
}
