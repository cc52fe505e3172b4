using System.Reflection;
using System.Runtime.InteropServices;
using Interp.Reflection;

namespace System;

/// <summary>
/// What a type is called, what sort of type it is, and how it relates to others. Programs may derive from it, so the rest of the
/// library trusts only the answers of a <see cref="RuntimeType"/>.
/// </summary>
public abstract partial class Type : MemberInfo, IReflect
{
    public static readonly Type[] EmptyTypes = [];
    public static readonly object Missing = Reflection.Missing.Value;
    public static readonly char Delimiter = '.';

    protected Type() { }

    public abstract string FullName { get; }
    public abstract string Namespace { get; }
    public abstract string AssemblyQualifiedName { get; }
    public abstract Assembly Assembly { get; }
    public new abstract Module Module { get; }
    public abstract Guid GUID { get; }
    public abstract Type BaseType { get; }
    public abstract Type UnderlyingSystemType { get; }
    public override Type DeclaringType => null;
    public override Type ReflectedType => null;
    public override MemberTypes MemberType => MemberTypes.TypeInfo;
    public virtual RuntimeTypeHandle TypeHandle => throw new NotSupportedException();
    public virtual StructLayoutAttribute StructLayoutAttribute => throw new NotSupportedException();
    public TypeAttributes Attributes => GetAttributeFlagsImpl();

    public bool IsValueType => IsValueTypeImpl();
    public bool IsPrimitive => IsPrimitiveImpl();
    public bool IsInterface => Has(TypeAttributes.Interface);
    public bool IsClass => !IsInterface && !IsValueType;
    public bool IsArray => IsArrayImpl();
    public bool IsByRef => IsByRefImpl();
    public bool IsPointer => IsPointerImpl();
    public bool HasElementType => HasElementTypeImpl();
    public bool IsCOMObject => IsCOMObjectImpl();
    public bool IsContextful => IsContextfulImpl();
    public bool IsMarshalByRef => IsMarshalByRefImpl();
    public virtual bool IsEnum => IsSubclassOf(typeof(Enum));
    public virtual bool IsSZArray => throw Unanswered.NotImplemented();
    public virtual bool IsVariableBoundArray => IsArray && !IsSZArray;
    public virtual bool IsByRefLike => throw Unanswered.LeftToSubclass();
    public virtual bool IsFunctionPointer => false;
    public virtual bool IsUnmanagedFunctionPointer => false;
    public virtual bool IsTypeDefinition => throw Unanswered.NotImplemented();
    public virtual bool IsSignatureType => false;
    public virtual bool IsSecurityCritical => throw Unanswered.NotImplemented();
    public virtual bool IsSecuritySafeCritical => throw Unanswered.NotImplemented();
    public virtual bool IsSecurityTransparent => throw Unanswered.NotImplemented();

    public bool IsAbstract => Has(TypeAttributes.Abstract);
    public bool IsSealed => Has(TypeAttributes.Sealed);
    public bool IsImport => Has(TypeAttributes.Import);
    public bool IsSpecialName => Has(TypeAttributes.SpecialName);
    public bool IsAutoLayout => (Attributes & TypeAttributes.LayoutMask) == TypeAttributes.AutoLayout;
    public bool IsLayoutSequential => (Attributes & TypeAttributes.LayoutMask) == TypeAttributes.SequentialLayout;
    public bool IsExplicitLayout => (Attributes & TypeAttributes.LayoutMask) == TypeAttributes.ExplicitLayout;
    public bool IsAnsiClass => (Attributes & TypeAttributes.StringFormatMask) == TypeAttributes.AnsiClass;
    public bool IsAutoClass => (Attributes & TypeAttributes.StringFormatMask) == TypeAttributes.AutoClass;
    public bool IsUnicodeClass => (Attributes & TypeAttributes.StringFormatMask) == TypeAttributes.UnicodeClass;
    public virtual bool IsSerializable => Has(TypeAttributes.Serializable) || (UnderlyingSystemType is RuntimeType real
        && (real == typeof(Delegate) || real == typeof(Enum) || real.IsSubclassOf(typeof(Delegate)) || real.IsSubclassOf(typeof(Enum))));

    public bool IsNested => DeclaringType is not null;
    public bool IsPublic => Visibility == TypeAttributes.Public;
    public bool IsNotPublic => Visibility == TypeAttributes.NotPublic;
    public bool IsNestedPublic => Visibility == TypeAttributes.NestedPublic;
    public bool IsNestedPrivate => Visibility == TypeAttributes.NestedPrivate;
    public bool IsNestedFamily => Visibility == TypeAttributes.NestedFamily;
    public bool IsNestedAssembly => Visibility == TypeAttributes.NestedAssembly;
    public bool IsNestedFamANDAssem => Visibility == TypeAttributes.NestedFamANDAssem;
    public bool IsNestedFamORAssem => Visibility == TypeAttributes.NestedFamORAssem;

    public bool IsVisible
    {
        get
        {
            if (IsGenericParameter) return true;
            if (HasElementType) return GetElementType().IsVisible;
            if (IsFunctionPointer) return GetFunctionPointerReturnType().IsVisible && AreVisible(GetFunctionPointerParameterTypes());
            bool isReachable = IsNested ? IsNestedPublic && DeclaringType.IsVisible : IsPublic;
            return isReachable && AreVisible(GenericTypeArguments);
        }
    }

    /// <summary>The type that is left once every array, pointer and byref is taken off.</summary>
    internal Type RootElement => HasElementType ? GetElementType().RootElement : this;

    /// <summary>The name in a member's <c>ToString</c>, which is short for primitives and nested types.</summary>
    internal string SignatureName => RootElement is var root && (root.IsPrimitive || root.IsNested || root == typeof(void)) ? Name : ToString();

    private TypeAttributes Visibility => Attributes & TypeAttributes.VisibilityMask;

    // Where one side is `typeof`, `GetType()` or null, the runtime compares the references itself.
    public static bool operator ==(Type left, Type right) =>
        (object)left == right || (left is not (RuntimeType or null) && right is not (RuntimeType or null) && left.Equals(right));
    public static bool operator !=(Type left, Type right) => !(left == right);

    public static TypeCode GetTypeCode(Type type) => type?.GetTypeCodeImpl() ?? TypeCode.Empty;

    public new Type GetType() => base.GetType();
    public abstract Type GetElementType();
    public virtual int GetArrayRank() => throw Unanswered.LeftToSubclass();
    public virtual Type MakeArrayType() => throw new NotSupportedException();
    public virtual Type MakeArrayType(int rank) => throw new NotSupportedException();
    public virtual Type MakeByRefType() => throw new NotSupportedException();
    public virtual Type MakePointerType() => throw new NotSupportedException();
    public virtual Type GetFunctionPointerReturnType() => throw new NotSupportedException();
    public virtual Type[] GetFunctionPointerParameterTypes() => throw new NotSupportedException();
    public virtual Type[] GetFunctionPointerCallingConventions() => throw new NotSupportedException();
    public virtual Type[] GetOptionalCustomModifiers() => [];
    public virtual Type[] GetRequiredCustomModifiers() => [];

    public virtual bool IsInstanceOfType(object o) => o is not null && IsAssignableFrom(o.GetType());
    public bool IsAssignableTo(Type targetType) => targetType?.IsAssignableFrom(this) ?? false;
    public virtual bool IsEquivalentTo(Type other) => this == other;

    public virtual bool IsAssignableFrom(Type c)
    {
        if (c is null) return false;
        if (this == c) return true;
        if (UnderlyingSystemType is RuntimeType real) return real.IsAssignableFrom(c);
        if (c.IsSubclassOf(this)) return true;
        if (IsInterface) return c.Implements(this);
        return IsGenericParameter && Array.TrueForAll(GetGenericParameterConstraints(), constraint => constraint.IsAssignableFrom(c));
    }

    public virtual bool IsSubclassOf(Type c)
    {
        if (this == c) return false;
        Type ancestor = BaseType;
        while (ancestor is not null && ancestor != c) ancestor = ancestor.BaseType;
        return ancestor is not null;
    }

    public abstract Type[] GetInterfaces();
    public Type GetInterface(string name) => GetInterface(name, false);
    public abstract Type GetInterface(string name, bool ignoreCase);
    public virtual InterfaceMapping GetInterfaceMap(Type interfaceType) => throw Unanswered.LeftToSubclass();

    public virtual Type[] FindInterfaces(TypeFilter filter, object filterCriteria)
    {
        ArgumentNullException.ThrowIfNull(filter);
        return Array.FindAll(GetInterfaces(), candidate => filter(candidate, filterCriteria));
    }

    public virtual bool Equals(Type o) => o is not null && (object)UnderlyingSystemType == o.UnderlyingSystemType;
    public override bool Equals(object o) => o is Type other && Equals(other);
    public override int GetHashCode() => UnderlyingSystemType is var real && (object)real != this ? real.GetHashCode() : base.GetHashCode();
    public override string ToString() => "Type: " + Name;

    protected abstract TypeAttributes GetAttributeFlagsImpl();
    protected abstract bool HasElementTypeImpl();
    protected abstract bool IsArrayImpl();
    protected abstract bool IsByRefImpl();
    protected abstract bool IsPointerImpl();
    protected abstract bool IsPrimitiveImpl();
    protected abstract bool IsCOMObjectImpl();
    protected virtual bool IsContextfulImpl() => false;
    protected virtual bool IsMarshalByRefImpl() => false;
    protected virtual bool IsValueTypeImpl() => IsSubclassOf(typeof(ValueType));
    protected virtual TypeCode GetTypeCodeImpl() =>
        UnderlyingSystemType is { } real && (object)real != this ? GetTypeCode(real) : TypeCode.Object;

    private static bool AreVisible(Type[] types) => Array.TrueForAll(types, type => type.IsVisible);

    private bool Has(TypeAttributes flag) => (GetAttributeFlagsImpl() & flag) != 0;

    private bool Implements(Type wanted) =>
        Array.Exists(GetInterfaces() ?? [], own => own == wanted || (own?.Implements(wanted) ?? false))
        || (BaseType?.Implements(wanted) ?? false);
}
