namespace System.Reflection;

[Flags]
public enum BindingFlags
{
    Default = 0x0,
    IgnoreCase = 0x1,
    DeclaredOnly = 0x2,
    Instance = 0x4,
    Static = 0x8,
    Public = 0x10,
    NonPublic = 0x20,
    FlattenHierarchy = 0x40,
    InvokeMethod = 0x100,
    CreateInstance = 0x200,
    GetField = 0x400,
    SetField = 0x800,
    GetProperty = 0x1000,
    SetProperty = 0x2000,
    PutDispProperty = 0x4000,
    PutRefDispProperty = 0x8000,
    ExactBinding = 0x10000,
    SuppressChangeType = 0x20000,
    OptionalParamBinding = 0x40000,
    IgnoreReturn = 0x1000000,
    DoNotWrapExceptions = 0x2000000,
}

[Flags]
public enum MemberTypes
{
    Constructor = 0x1,
    Event = 0x2,
    Field = 0x4,
    Method = 0x8,
    Property = 0x10,
    TypeInfo = 0x20,
    Custom = 0x40,
    NestedType = 0x80,
    All = 0xBF,
}

[Flags]
public enum CallingConventions
{
    Standard = 0x1,
    VarArgs = 0x2,
    Any = 0x3,
    HasThis = 0x20,
    ExplicitThis = 0x40,
}

[Flags]
public enum TypeAttributes
{
    NotPublic = 0x0,
    AutoLayout = 0x0,
    Class = 0x0,
    AnsiClass = 0x0,
    Public = 0x1,
    NestedPublic = 0x2,
    NestedPrivate = 0x3,
    NestedFamily = 0x4,
    NestedAssembly = 0x5,
    NestedFamANDAssem = 0x6,
    VisibilityMask = 0x7,
    NestedFamORAssem = 0x7,
    SequentialLayout = 0x8,
    ExplicitLayout = 0x10,
    LayoutMask = 0x18,
    Interface = 0x20,
    ClassSemanticsMask = 0x20,
    Abstract = 0x80,
    Sealed = 0x100,
    SpecialName = 0x400,
    RTSpecialName = 0x800,
    Import = 0x1000,
    Serializable = 0x2000,
    WindowsRuntime = 0x4000,
    UnicodeClass = 0x10000,
    AutoClass = 0x20000,
    StringFormatMask = 0x30000,
    CustomFormatClass = 0x30000,
    HasSecurity = 0x40000,
    ReservedMask = 0x40800,
    BeforeFieldInit = 0x100000,
    CustomFormatMask = 0xC00000,
}

[Flags]
public enum GenericParameterAttributes
{
    None = 0x0,
    Covariant = 0x1,
    Contravariant = 0x2,
    VarianceMask = 0x3,
    ReferenceTypeConstraint = 0x4,
    NotNullableValueTypeConstraint = 0x8,
    DefaultConstructorConstraint = 0x10,
    SpecialConstraintMask = 0x1C,
    AllowByRefLike = 0x20,
}

[Flags]
public enum FieldAttributes
{
    PrivateScope = 0x0,
    Private = 0x1,
    FamANDAssem = 0x2,
    Assembly = 0x3,
    Family = 0x4,
    FamORAssem = 0x5,
    Public = 0x6,
    FieldAccessMask = 0x7,
    Static = 0x10,
    InitOnly = 0x20,
    Literal = 0x40,
    NotSerialized = 0x80,
    HasFieldRVA = 0x100,
    SpecialName = 0x200,
    RTSpecialName = 0x400,
    HasFieldMarshal = 0x1000,
    PinvokeImpl = 0x2000,
    HasDefault = 0x8000,
    ReservedMask = 0x9500,
}

[Flags]
public enum MethodAttributes
{
    PrivateScope = 0x0,
    ReuseSlot = 0x0,
    Private = 0x1,
    FamANDAssem = 0x2,
    Assembly = 0x3,
    Family = 0x4,
    FamORAssem = 0x5,
    Public = 0x6,
    MemberAccessMask = 0x7,
    UnmanagedExport = 0x8,
    Static = 0x10,
    Final = 0x20,
    Virtual = 0x40,
    HideBySig = 0x80,
    NewSlot = 0x100,
    VtableLayoutMask = 0x100,
    CheckAccessOnOverride = 0x200,
    Abstract = 0x400,
    SpecialName = 0x800,
    RTSpecialName = 0x1000,
    PinvokeImpl = 0x2000,
    HasSecurity = 0x4000,
    RequireSecObject = 0x8000,
    ReservedMask = 0xD000,
}

public enum MethodImplAttributes
{
    IL = 0x0,
    Managed = 0x0,
    Native = 0x1,
    OPTIL = 0x2,
    CodeTypeMask = 0x3,
    Runtime = 0x3,
    ManagedMask = 0x4,
    Unmanaged = 0x4,
    NoInlining = 0x8,
    ForwardRef = 0x10,
    Synchronized = 0x20,
    NoOptimization = 0x40,
    PreserveSig = 0x80,
    AggressiveInlining = 0x100,
    AggressiveOptimization = 0x200,
    InternalCall = 0x1000,
    Async = 0x2000,
    MaxMethodImplVal = 0xFFFF,
}

[Flags]
public enum ParameterAttributes
{
    None = 0x0,
    In = 0x1,
    Out = 0x2,
    Lcid = 0x4,
    Retval = 0x8,
    Optional = 0x10,
    HasDefault = 0x1000,
    HasFieldMarshal = 0x2000,
    Reserved3 = 0x4000,
    Reserved4 = 0x8000,
    ReservedMask = 0xF000,
}

[Flags]
public enum PropertyAttributes
{
    None = 0x0,
    SpecialName = 0x200,
    RTSpecialName = 0x400,
    HasDefault = 0x1000,
    Reserved2 = 0x2000,
    Reserved3 = 0x4000,
    Reserved4 = 0x8000,
    ReservedMask = 0xF400,
}

[Flags]
public enum EventAttributes
{
    None = 0x0,
    SpecialName = 0x200,
    RTSpecialName = 0x400,
    ReservedMask = 0x400,
}
