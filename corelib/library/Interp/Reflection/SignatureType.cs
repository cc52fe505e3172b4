using System.Reflection;

namespace Interp.Reflection;

/// <summary>A pattern for <c>GetMethod</c>, which can name a generic method's own type parameters by position.</summary>
internal sealed class SignatureType(TypeKind kind, Type inner, int number, Type[] arguments) : ShapeOnlyType
{
    public override string Name => kind == TypeKind.Parameter ? $"!!{number}" : inner.Name + Suffix;
    public override string Namespace => inner?.Namespace;
    public override string FullName => null;
    public override string AssemblyQualifiedName => null;
    public override Assembly Assembly => throw NoAnswer();
    public override Module Module => throw NoAnswer();
    public override Guid GUID => throw NoAnswer();
    public override Type UnderlyingSystemType => this;
    public override bool IsSignatureType => true;
    public override bool IsTypeDefinition => false;
    public override bool IsSZArray => kind == TypeKind.Vector;
    public override bool IsEnum => IsGenericParameter ? throw NoAnswer() : IsGenericType && inner.IsEnum;
    public override bool IsByRefLike => IsGenericType && inner.IsByRefLike;
    public override bool IsGenericType => kind == TypeKind.Class;
    public override bool IsConstructedGenericType => IsGenericType;
    public override bool IsGenericParameter => kind == TypeKind.Parameter;
    public override bool IsGenericMethodParameter => IsGenericParameter;
    public override bool IsGenericTypeParameter => false;
    public override int GenericParameterPosition => IsGenericParameter ? number : throw NotAParameter();

    private string Suffix => kind switch
    {
        TypeKind.Vector => "[]",
        TypeKind.MultiArray => number == 1 ? "[*]" : $"[{new string(',', number - 1)}]",
        TypeKind.ByRef => "&",
        TypeKind.Pointer => "*",
        _ => "",
    };

    internal static Type MethodParameter(int position) => new SignatureType(TypeKind.Parameter, null, position, []);
    internal static Type Instance(Type definition, Type[] arguments) => new SignatureType(TypeKind.Class, definition, 0, arguments);

    /// <summary>Whether a parameter's type is the one that a pattern, or any other type, stands for.</summary>
    /// <param name="byPosition">Whether the type parameters of the runtime's own types count only by their positions too.</param>
    internal static bool Matches(Type pattern, Type actual, bool byPosition = false)
    {
        if (pattern is not SignatureType && !(byPosition && pattern.ContainsGenericParameters && !pattern.IsFunctionPointer)) return pattern == actual;
        if (pattern.IsGenericParameter)
        {
            return actual.IsGenericParameter && actual.IsGenericMethodParameter == pattern.IsGenericMethodParameter
                && actual.GenericParameterPosition == pattern.GenericParameterPosition;
        }
        if (pattern.HasElementType)
        {
            bool isSameShape = pattern.IsArray ? actual.IsArray && actual.IsSZArray == pattern.IsSZArray && actual.GetArrayRank() == pattern.GetArrayRank()
                : pattern.IsByRef ? actual.IsByRef : actual.IsPointer;
            return isSameShape && Matches(pattern.GetElementType(), actual.GetElementType(), byPosition);
        }
        if (!actual.IsGenericType || actual.GetGenericTypeDefinition() != pattern.GetGenericTypeDefinition()) return false;
        (Type[] wanted, Type[] given) = (pattern.GetGenericArguments(), actual.GetGenericArguments());
        for (int i = 0; i < wanted.Length; i++)
        {
            if (wanted.Length != given.Length || !Matches(wanted[i], given[i], byPosition)) return false;
        }
        return true;
    }

    public override Type GetElementType() => HasElementType ? inner : null;
    public override int GetArrayRank() => IsArray ? number : throw new ArgumentException("Must be an array type.");
    public override Type[] GetGenericArguments() => [.. arguments];
    public override Type GetGenericTypeDefinition() =>
        IsGenericType ? inner : throw new InvalidOperationException("This operation is only valid on generic types.");
    public override Type MakeArrayType() => new SignatureType(TypeKind.Vector, this, 1, []);
    public override Type MakeArrayType(int rank) => rank > 0 ? new SignatureType(TypeKind.MultiArray, this, rank, []) : throw new IndexOutOfRangeException();
    public override Type MakeByRefType() => new SignatureType(TypeKind.ByRef, this, 0, []);
    public override Type MakePointerType() => new SignatureType(TypeKind.Pointer, this, 0, []);
    public override string ToString() => IsGenericParameter ? Name : IsGenericType ? $"{inner}[{string.Join(",", (object[])arguments)}]" : inner + Suffix;

    protected override bool HasElementTypeImpl() => kind is >= TypeKind.Vector and <= TypeKind.Pointer;
    protected override bool IsArrayImpl() => kind is TypeKind.Vector or TypeKind.MultiArray;
    protected override bool IsByRefImpl() => kind == TypeKind.ByRef;
    protected override bool IsPointerImpl() => kind == TypeKind.Pointer;
    protected override bool IsValueTypeImpl() => IsGenericParameter ? throw NoAnswer() : IsGenericType && inner.IsValueType;
    protected override bool IsPrimitiveImpl() => throw NoAnswer();
    protected override bool IsCOMObjectImpl() => throw NoAnswer();
    protected override TypeAttributes GetAttributeFlagsImpl() => throw NoAnswer();
}
