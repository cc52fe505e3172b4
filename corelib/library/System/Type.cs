using System.Reflection;
using Interp.Reflection;

namespace System;

/// <summary>What a type is called, what sort of type it is, and how it relates to others.</summary>
public abstract partial class Type : MemberInfo
{
    internal readonly nint handle;
    private TypeRecord record;
    private EnumTable enumTable;
    private string name;

    public static readonly Type[] EmptyTypes = [];
    public static readonly object Missing = Reflection.Missing.Value;
    public static readonly char Delimiter = '.';

    private protected Type() { }

    public override string Name => name ??= Natives.TypeName(handle, 0);
    public string FullName => ContainsGenericParameters && !IsGenericTypeDefinition ? null : Natives.TypeName(handle, 1);
    public string AssemblyQualifiedName => FullName is { } fullName ? $"{fullName}, {Assembly.FullName}" : null;

    public string Namespace
    {
        get
        {
            if ((GetElementType() ?? DeclaringType) is { } home) return home.Namespace;
            string fullName = Natives.TypeName((Record.inner ?? this).handle, 1);
            return fullName.Length > Name.Length ? fullName[..^(Name.Length + 1)] : null;
        }
    }

    public Assembly Assembly => HasElementType ? Record.inner.Assembly : Assembly.Of(Record.assembly);
    public override Module Module => Assembly.ManifestModule;
    public override Type DeclaringType => Record.enclosing;
    public override MemberTypes MemberType => IsPublic || IsNotPublic ? MemberTypes.TypeInfo : MemberTypes.NestedType;
    public Type UnderlyingSystemType => this;
    public RuntimeTypeHandle TypeHandle => new((RuntimeType)this);

    public TypeAttributes Attributes => Record.kind switch
    {
        <= TypeKind.Enum => (TypeAttributes)Record.flags,
        TypeKind.Vector or TypeKind.MultiArray => TypeAttributes.Public | TypeAttributes.Sealed | TypeAttributes.Serializable,
        _ => TypeAttributes.Public,
    };

    public bool IsValueType => Record.kind is TypeKind.Struct or TypeKind.Enum
        || (IsGenericParameter && Requires(GenericParameterAttributes.NotNullableValueTypeConstraint));
    public bool IsEnum => Record.kind == TypeKind.Enum;
    public bool IsPrimitive => Record is { kind: TypeKind.Struct, primitive: >= PrimitiveKind.Bool and <= PrimitiveKind.USize };
    public bool IsInterface => Record.kind == TypeKind.Interface;
    public bool IsClass => !IsInterface && !IsValueType;
    public bool IsArray => IsSZArray || IsVariableBoundArray;
    public bool IsSZArray => Record.kind == TypeKind.Vector;
    public bool IsVariableBoundArray => Record.kind == TypeKind.MultiArray;
    public bool IsByRef => Record.kind == TypeKind.ByRef;
    public bool IsPointer => Record.kind == TypeKind.Pointer;
    public bool IsFunctionPointer => Record.kind == TypeKind.FunctionPointer;
    public bool IsByRefLike => Record.isByRefLike;
    public bool HasElementType => IsArray || IsByRef || IsPointer;
    public bool IsTypeDefinition => Record.inner == this;
    public bool IsAbstract => (Attributes & TypeAttributes.Abstract) != 0;
    public bool IsSealed => (Attributes & TypeAttributes.Sealed) != 0;
    public bool IsSpecialName => (Attributes & TypeAttributes.SpecialName) != 0;
    public bool IsSerializable => (Attributes & TypeAttributes.Serializable) != 0 || IsEnum || IsPrimitive || this == typeof(string);
    public bool IsAutoLayout => (Attributes & TypeAttributes.LayoutMask) == TypeAttributes.AutoLayout;
    public bool IsLayoutSequential => (Attributes & TypeAttributes.LayoutMask) == TypeAttributes.SequentialLayout;
    public bool IsExplicitLayout => (Attributes & TypeAttributes.LayoutMask) == TypeAttributes.ExplicitLayout;

    public bool IsNested => DeclaringType != null;
    public bool IsPublic => Visibility == TypeAttributes.Public;
    public bool IsNotPublic => Visibility == TypeAttributes.NotPublic;
    public bool IsNestedPublic => Visibility == TypeAttributes.NestedPublic;
    public bool IsNestedPrivate => Visibility == TypeAttributes.NestedPrivate;
    public bool IsNestedFamily => Visibility == TypeAttributes.NestedFamily;
    public bool IsNestedAssembly => Visibility == TypeAttributes.NestedAssembly;
    public bool IsNestedFamANDAssem => Visibility == TypeAttributes.NestedFamANDAssem;
    public bool IsNestedFamORAssem => Visibility == TypeAttributes.NestedFamORAssem;
    public bool IsVisible => HasElementType ? Record.inner.IsVisible
        : (IsPublic || (IsNestedPublic && DeclaringType.IsVisible)) && Array.TrueForAll(Record.arguments, argument => argument.IsVisible);

    public Type BaseType
    {
        get
        {
            if (!IsGenericParameter) return Natives.BaseType(handle);
            return Array.Find(GetGenericParameterConstraints(), constraint => !constraint.IsInterface) ?? typeof(object);
        }
    }

    internal TypeRecord Record => record ??= Natives.DescribeType(handle);
    internal EnumTable EnumTable => enumTable ??= new EnumTable(this);
    internal Type NullableOf => Record.inner == typeof(Nullable<>) && IsConstructedGenericType ? Record.arguments[0] : null;
    /// <summary>Whether a value of this type can be held in an object.</summary>
    internal bool IsBoxable => !IsByRefLike && !IsByRef && !IsPointer && !IsFunctionPointer && this != typeof(void);
    /// <summary>The name in a member's <c>ToString</c>, which is short for primitives and nested types.</summary>
    internal string SignatureName
    {
        get
        {
            Type root = this;
            while (root.HasElementType) root = root.Record.inner;
            return root.IsPrimitive || root.IsNested || root == typeof(void) ? Name : ToString();
        }
    }

    internal override BindingFlags Binding => IsNestedPublic ? BindingFlags.Public : BindingFlags.NonPublic;
    private protected override AttributeRecord[] AttributeRecords => Declared.Details.attributes;
    private protected override MemberInfo Parent => BaseType;
    private TypeAttributes Visibility => Attributes & TypeAttributes.VisibilityMask;

    public static bool operator ==(Type left, Type right) => (object)left == right;
    public static bool operator !=(Type left, Type right) => (object)left != right;

    public static Type GetTypeFromHandle(RuntimeTypeHandle handle) => handle.type;
    public static RuntimeTypeHandle GetTypeHandle(object o) => (o ?? throw new ArgumentNullException(nameof(o))).GetType().TypeHandle;

    public static Type[] GetTypeArray(object[] args) =>
        Array.ConvertAll(args ?? throw new ArgumentNullException(nameof(args)), arg => GetTypeFromHandle(GetTypeHandle(arg)));

    // A direct call goes to Caller instead, which knows the calling assembly.
    public static Type GetType(string typeName) => GetType(typeName, false, false);
    public static Type GetType(string typeName, bool throwOnError) => GetType(typeName, throwOnError, false);
    public static Type GetType(string typeName, bool throwOnError, bool ignoreCase) =>
        TypeNameParser.Find(typeName, Assembly.GetExecutingAssembly(), throwOnError, ignoreCase);

    public static TypeCode GetTypeCode(Type type) => type?.Record.primitive switch
    {
        null => TypeCode.Empty,
        // The two enums list these in the same order.
        >= PrimitiveKind.Bool and <= PrimitiveKind.F64 and var primitive => TypeCode.Boolean + (primitive - PrimitiveKind.Bool),
        PrimitiveKind.String => TypeCode.String,
        _ when type == typeof(decimal) => TypeCode.Decimal,
        _ when type == typeof(DateTime) => TypeCode.DateTime,
        _ => type == typeof(DBNull) ? TypeCode.DBNull : TypeCode.Object,
    };

    public new Type GetType() => base.GetType();
    public Type GetElementType() => HasElementType ? Record.inner : null;
    public int GetArrayRank() => IsArray ? Record.number : throw new ArgumentException("Must be an array type.");
    public Type MakeArrayType() => Compose(TypeKind.Vector, 1);
    public Type MakeArrayType(int rank) => rank > 0 ? Compose(TypeKind.MultiArray, rank) : throw new IndexOutOfRangeException();
    public Type MakeByRefType() => Compose(TypeKind.ByRef, 0);
    public Type MakePointerType() => Compose(TypeKind.Pointer, 0);

    public bool IsInstanceOfType(object o) => o is not null && IsAssignableFrom(o.GetType());
    public bool IsAssignableTo(Type targetType) => targetType?.IsAssignableFrom(this) ?? false;
    public bool IsEquivalentTo(Type other) => this == other;

    public bool IsAssignableFrom(Type c)
    {
        if (c is null) return false;
        if (c == this || c == NullableOf || Natives.IsAssignable(c.handle, handle)) return true;
        return c.IsGenericParameter && (this == typeof(object) || Array.Exists(c.GetGenericParameterConstraints(), IsAssignableFrom));
    }

    public bool IsSubclassOf(Type c)
    {
        ArgumentNullException.ThrowIfNull(c, "type");
        Type ancestor = BaseType;
        while (ancestor != null && ancestor != c) ancestor = ancestor.BaseType;
        return ancestor != null || (c == typeof(object) && this != c);
    }

    public Type[] GetInterfaces()
    {
        var found = new List<Type>();
        foreach (Type supertype in Natives.Supertypes(handle))
        {
            foreach (Type candidate in IsGenericParameter ? [supertype, .. supertype.GetInterfaces()] : (Type[])[supertype])
            {
                if (candidate.IsInterface && !found.Contains(candidate)) found.Add(candidate);
            }
        }
        return found.ToArray();
    }

    public Type GetInterface(string name) => GetInterface(name, false);

    public Type GetInterface(string name, bool ignoreCase)
    {
        ArgumentNullException.ThrowIfNull(name, "fullname");
        StringComparison comparison = ignoreCase ? StringComparison.OrdinalIgnoreCase : StringComparison.Ordinal;
        int dot = name.LastIndexOf('.');
        return Overloads.Only(Array.FindAll(GetInterfaces(),
            candidate => name[(dot + 1)..].Equals(candidate.Name, comparison) && (dot < 0 || name[..dot] == candidate.Namespace)));
    }

    public Type[] FindInterfaces(TypeFilter filter, object filterCriteria)
    {
        ArgumentNullException.ThrowIfNull(filter);
        return Array.FindAll(GetInterfaces(), candidate => filter(candidate, filterCriteria));
    }

    public Type GetEnumUnderlyingType() => EnumTable.Of(this).underlying;
    public string[] GetEnumNames() => Enum.GetNames(this);
    public string GetEnumName(object value) => Enum.GetName(this, value);
    public Array GetEnumValues() => Enum.GetValues(this);
    public Array GetEnumValuesAsUnderlyingType() => Enum.GetValuesAsUnderlyingType(this);
    public bool IsEnumDefined(object value) => Enum.IsDefined(this, value);

    public bool Equals(Type o) => this == o;
    public override bool Equals(object o) => (object)this == o;
    public override int GetHashCode() => Natives.IdentityHash(this);
    public override string ToString() => Natives.TypeName(handle, 2);

    private Type Compose(TypeKind kind, int rank)
    {
        const int MaxRank = 32;
        bool isArray = kind is TypeKind.Vector or TypeKind.MultiArray;
        if (IsByRef || rank > MaxRank || (isArray && (IsByRefLike || this == typeof(void))))
            throw new TypeLoadException($"Could not create the requested array, pointer or byref type of '{this}'.");
        return Natives.ComposeType(handle, kind, rank);
    }
}
