using System.Reflection;
using System.Runtime.InteropServices;
using Interp.Reflection;

namespace Interp;

/// <summary>The one object that stands for a loaded type. The runtime allocates it and runs no constructor.</summary>
internal sealed partial class RuntimeType : TypeInfo
{
    internal const string GlobalsName = "<Module>";
    private const int MaxRank = 32;

    internal readonly nint handle;
    internal bool isHandleKnown;
    private TypeRecord record;
    private EnumTable enumTable;
    private string name, fullName, text, space;

    // Answers that the runtime has given, which are asked for again and again.
    internal nint multicastCode;
    internal Fieldwise fieldwise;
    private Type baseType;
    private Type[] interfaces;

    /// <summary>The latest answers of <see cref="CastsTo"/>. Both types keep them, since either may be the one that varies.</summary>
    private RuntimeType lastSubtype, lastSupertype, lastNonSubtype, lastNonSupertype;

    private RuntimeType() { }

    public override string Name => name ??= Natives.TypeName(handle, 0);
    public override string FullName => fullName ??= ContainsGenericParameters && !RootElement.IsGenericTypeDefinition ? null : BuildFullName();
    public override string AssemblyQualifiedName => FullName is { } own ? $"{own}, {Assembly.FullName}" : null;

    public override string Namespace
    {
        get
        {
            if (IsFunctionPointer) return null;
            if ((GetElementType() ?? DeclaringType) is { } home) return home.Namespace;
            string whole = Record.inner.FullName;
            return whole.Length > Name.Length ? space ??= whole[..^(Name.Length + 1)] : null;
        }
    }

    public override Assembly Assembly => Home.ShownFor(this);
    public override Module Module => Assembly.ManifestModule;
    public override Type DeclaringType => Record.enclosing;
    public override Type ReflectedType => Record.enclosing;
    public override MemberTypes MemberType => IsPublic || IsNotPublic ? MemberTypes.TypeInfo : MemberTypes.NestedType;
    public override Type UnderlyingSystemType => this;
    public override RuntimeTypeHandle TypeHandle => new(this);
    public override Guid GUID => IsNamed && this.GetCustomAttribute<GuidAttribute>(false) is { } stated ? new Guid(stated.Value)
        : IsNamed ? new Guid(Sha1.Of(System.Text.Encoding.UTF8.GetBytes(Record.inner.AssemblyQualifiedName)).AsSpan(0, 16)) : Guid.Empty;
    public override int MetadataToken => IsGenericParameter ? Home.Tokens.OfTypeParameter(this) : Tokens.Type + (IsNamed ? Record.number + 1 : 0);

    public override bool IsEnum => Known.kind == TypeKind.Enum || (IsGenericParameter && IsSubclassOf(typeof(Enum)));
    public override bool IsSZArray => Record.kind == TypeKind.Vector;
    public override bool IsFunctionPointer => Record.kind == TypeKind.FunctionPointer;
    public override bool IsByRefLike => Record.isByRefLike;
    public override bool IsTypeDefinition => (object)Record.inner == this;
    public override bool IsCollectible => false;
    public override bool IsSecurityCritical => true;
    public override bool IsSecuritySafeCritical => false;
    public override bool IsSecurityTransparent => false;

    public override Type BaseType
    {
        get
        {
            if (!IsGenericParameter) return baseType ??= Natives.BaseType(handle);
            const GenericParameterAttributes Kind =
                GenericParameterAttributes.ReferenceTypeConstraint | GenericParameterAttributes.NotNullableValueTypeConstraint;
            Type bound = Array.FindLast(GetGenericParameterConstraints(),
                constraint => constraint.IsGenericParameter ? (constraint.GenericParameterAttributes & Kind) != 0 : !constraint.IsInterface);
            return bound ?? (Requires(GenericParameterAttributes.NotNullableValueTypeConstraint) ? typeof(ValueType) : typeof(object));
        }
    }

    public override StructLayoutAttribute StructLayoutAttribute => HasElementType || IsGenericParameter || IsInterface ? null
        : new(IsExplicitLayout ? LayoutKind.Explicit : IsLayoutSequential ? LayoutKind.Sequential : LayoutKind.Auto)
        {
            CharSet = IsUnicodeClass ? CharSet.Unicode : IsAutoClass ? CharSet.Auto : CharSet.Ansi,
            Pack = Declared.Details.packing,
            Size = Declared.Details.size,
        };

    internal TypeRecord Record => record ??= Natives.DescribeType(handle);
    internal EnumTable EnumTable => enumTable ??= new EnumTable(this);
    internal RuntimeAssembly Home => HasElementType ? Record.inner.Home : RuntimeAssembly.Of(Record.assembly);
    internal RuntimeType Base => (RuntimeType)BaseType;
    /// <summary>What its members give as the type that declares them, which for those of the module itself is none.</summary>
    internal RuntimeType UnlessGlobal => Record.number == 0 && Name == GlobalsName ? null : this;
    /// <summary>Whether it is a class, interface, struct or enum, with or without type arguments.</summary>
    internal bool IsNamed => Record.kind <= TypeKind.Enum;
    /// <summary>What stands in for a missing class is in an assembly that was never loaded.</summary>
    internal bool IsMissing => !Home.IsLibrary && Array.IndexOf(Natives.LoadedAssemblies(), Home.handle) < 0;
    internal bool IsReference => Record.kind is TypeKind.Class or TypeKind.Interface or TypeKind.Vector or TypeKind.MultiArray;
    /// <summary>Whether a value of this type can be held in an object.</summary>
    internal bool IsBoxable => Record is { isByRefLike: false, primitive: not PrimitiveKind.Void }
        and { kind: not (TypeKind.ByRef or TypeKind.Pointer or TypeKind.FunctionPointer) };

    /// <summary>The runtime's own type that a program's argument is, or stands for.</summary>
    internal static RuntimeType Of(Type type, [CallerArgumentExpression(nameof(type))] string name = null) =>
        type as RuntimeType ?? Underlying(type, name);

    internal static NotSupportedException NotCloneable() => Fail.Lacking("The object that stands for a type cannot be cloned.");

    public override Type GetElementType() => HasElementType ? Record.inner : null;
    public override int GetArrayRank() => IsArray ? Record.number : throw new ArgumentException("Must be an array type.");
    public override Type MakeArrayType() => Compose(TypeKind.Vector, 1);
    public override Type MakeArrayType(int rank) => rank > 0 ? Compose(TypeKind.MultiArray, rank) : throw new IndexOutOfRangeException();
    public override Type MakeByRefType() => Compose(TypeKind.ByRef, 0);
    public override Type MakePointerType() => Compose(TypeKind.Pointer, 0);
    public override Type GetFunctionPointerReturnType() => FunctionParts()[^1];
    public override Type[] GetFunctionPointerParameterTypes() => [.. FunctionParts()[..^1]];

    /// <summary>They are modifiers, which only a modified type has.</summary>
    public override Type[] GetFunctionPointerCallingConventions()
    {
        FunctionParts();
        return [];
    }

    public override bool IsInstanceOfType(object o) => o is not null && Accepts((RuntimeType)o.GetType());

    /// <summary>As on .NET, this says that a <c>T[]</c> is a <c>T[*]</c>. Their layouts differ here, so it must not guard a store.</summary>
    public override bool IsAssignableFrom(Type c) => (c as RuntimeType ?? c?.UnderlyingSystemType as RuntimeType) is { } real
        && Accepts(real.IsSZArray && Record is { kind: TypeKind.MultiArray, number: 1 } ? real.Record.inner.Compose(TypeKind.MultiArray, 1) : real);

    public override bool IsSubclassOf(Type type)
    {
        ArgumentNullException.ThrowIfNull(type);
        return base.IsSubclassOf(type) || (type == typeof(object) && this != typeof(object));
    }

    public override Type[] GetInterfaces() => new ReadOnlySpan<Type>(interfaces ??= CollectInterfaces()).ToArray();

    private Type[] CollectInterfaces()
    {
        var found = new List<Type>();
        foreach (Type supertype in Natives.Supertypes(handle))
        {
            foreach (Type candidate in IsGenericParameter ? [supertype, .. supertype.GetInterfaces()] : (Type[])[supertype])
            {
                if (IsArray && !Record.inner.IsBoxable && candidate.IsGenericType) continue;
                if (candidate.IsInterface && !found.Contains(candidate)) found.Add(candidate);
            }
        }
        return found.ToArray();
    }

    public override Type GetInterface(string fullname, bool ignoreCase)
    {
        ArgumentNullException.ThrowIfNull(fullname);
        return Overloads.Only(Array.FindAll(GetInterfaces(), candidate => IsCalled(candidate, fullname, ignoreCase)));
    }

    public override Type GetEnumUnderlyingType() => EnumTable.Of(this).underlying;
    public override string[] GetEnumNames() => (string[])EnumTable.Of(this).names.Clone();
    public override string GetEnumName(object value) => Enum.NameOf(this, value);
    public override Array GetEnumValues() => EnumTable.Of(this).Values(this);
    public override Array GetEnumValuesAsUnderlyingType() => EnumTable.Of(this).Values(EnumTable.underlying);
    public override bool IsEnumDefined(object value) => Enum.Defines(this, value);

    public override bool Equals(object obj) => (object)this == obj;
    public override int GetHashCode() => Natives.IdentityHash(this);
    public override string ToString() => text ??= Natives.TypeName(handle, 2);

    /// <summary>Whether a value of the other type is one of this, and so may be stored in a variable of it.</summary>
    internal bool Accepts(RuntimeType other)
    {
        if ((object)other == this || other.CastsTo(this) || (object)other == NullableValue) return true;
        if (!other.IsGenericParameter) return false;
        if (this == typeof(ValueType)) return other.Requires(GenericParameterAttributes.NotNullableValueTypeConstraint);
        return other.IsSubclassOf(this) || Array.Exists(other.GetGenericParameterConstraints(), bound => Accepts((RuntimeType)bound));
    }

    /// <summary>By the runtime's rule for casts, which knows nothing of nullables and type parameters.</summary>
    internal bool CastsTo(RuntimeType target)
    {
        if ((object)this == target || (object)lastSupertype == target || (object)target.lastSubtype == this) return true;
        if ((object)lastNonSupertype == target || (object)target.lastNonSubtype == this) return false;
        bool casts = Natives.IsAssignable(handle, target.handle);
        if (casts) (lastSupertype, target.lastSubtype) = (target, this);
        else (lastNonSupertype, target.lastNonSubtype) = (target, this);
        return casts;
    }

    protected override bool IsValueTypeImpl() => Record.kind is TypeKind.Struct or TypeKind.Enum
        || (IsGenericParameter && IsSubclassOf(typeof(ValueType)));
    protected override bool IsPrimitiveImpl() => Record is { kind: TypeKind.Struct, primitive: >= PrimitiveKind.Bool and <= PrimitiveKind.USize };
    protected override bool IsArrayImpl() => Record.kind is TypeKind.Vector or TypeKind.MultiArray;
    protected override bool IsByRefImpl() => Record.kind == TypeKind.ByRef;
    protected override bool IsPointerImpl() => Record.kind == TypeKind.Pointer;
    protected override bool HasElementTypeImpl() => Record.kind is >= TypeKind.Vector and <= TypeKind.Pointer;
    protected override bool IsCOMObjectImpl() => false;

    protected override TypeAttributes GetAttributeFlagsImpl() => Known.kind switch
    {
        <= TypeKind.Enum => (TypeAttributes)Record.flags,
        TypeKind.Vector or TypeKind.MultiArray => TypeAttributes.Public | TypeAttributes.Sealed | TypeAttributes.Serializable,
        _ => TypeAttributes.Public,
    };

    protected override TypeCode GetTypeCodeImpl() => Known.primitive switch
    {
        // The two enums list these in the same order.
        >= PrimitiveKind.Bool and <= PrimitiveKind.F64 and var primitive => TypeCode.Boolean + (primitive - PrimitiveKind.Bool),
        PrimitiveKind.String => TypeCode.String,
        _ when this == typeof(decimal) => TypeCode.Decimal,
        _ when this == typeof(DateTime) => TypeCode.DateTime,
        _ => this == typeof(DBNull) ? TypeCode.DBNull : TypeCode.Object,
    };

    private static RuntimeType Underlying(Type type, string name) => (type ?? throw new ArgumentNullException(name)).UnderlyingSystemType
        as RuntimeType ?? throw new ArgumentException("Type must be a type provided by the runtime.", name);

    /// <summary>The namespace may be left out, and its case always counts.</summary>
    private static bool IsCalled(Type type, string name, bool ignoreCase)
    {
        int dot = name.LastIndexOf('.');
        return name.AsSpan(dot + 1).Equals(type.Name, ignoreCase ? StringComparison.OrdinalIgnoreCase : StringComparison.Ordinal)
            && (dot < 0 || name[..dot] == type.Namespace);
    }

    private string BuildFullName()
    {
        if (HasElementType) return Record.inner.FullName is { } element ? element + Name[Record.inner.Name.Length..] : null;
        if (!IsConstructedGenericType) return IsFunctionPointer ? null : Natives.TypeName(handle, 1);
        string[] arguments = Array.ConvertAll(Record.arguments, argument => argument.AssemblyQualifiedName);
        return $"{Record.inner.FullName}[[{string.Join("],[", arguments)}]]";
    }

    /// <summary>The record, for a question that cannot be answered of a missing class.</summary>
    private TypeRecord Known
    {
        get
        {
            if (Record.isStandIn) Natives.RequirePresent(handle);
            return Record;
        }
    }

    private RuntimeType[] FunctionParts() => IsFunctionPointer ? Record.arguments
        : throw new InvalidOperationException("Method may only be called on a Type for which Type.IsFunctionPointer is true.");

    private RuntimeType Compose(TypeKind kind, int rank)
    {
        bool isArray = kind is TypeKind.Vector or TypeKind.MultiArray;
        if (IsByRef || rank > MaxRank || (isArray && (IsByRefLike || this == typeof(void))))
            throw new TypeLoadException($"Could not create the requested array, pointer or byref type of '{this}'.");
        return Natives.ComposeType(handle, kind, rank);
    }
}
