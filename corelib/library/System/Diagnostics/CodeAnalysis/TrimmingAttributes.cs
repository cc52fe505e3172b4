namespace System.Diagnostics.CodeAnalysis;

[Flags]
public enum DynamicallyAccessedMemberTypes
{
    All = -1,
    None = 0x0,
    PublicParameterlessConstructor = 0x1,
    PublicConstructors = 0x3,
    NonPublicConstructors = 0x4,
    PublicMethods = 0x8,
    NonPublicMethods = 0x10,
    PublicFields = 0x20,
    NonPublicFields = 0x40,
    PublicNestedTypes = 0x80,
    NonPublicNestedTypes = 0x100,
    PublicProperties = 0x200,
    NonPublicProperties = 0x400,
    PublicEvents = 0x800,
    NonPublicEvents = 0x1000,
    Interfaces = 0x2000,
    NonPublicConstructorsWithInherited = NonPublicConstructors | 0x4000,
    NonPublicMethodsWithInherited = NonPublicMethods | 0x8000,
    AllMethods = PublicMethods | NonPublicMethodsWithInherited,
    NonPublicFieldsWithInherited = NonPublicFields | 0x10000,
    AllFields = PublicFields | NonPublicFieldsWithInherited,
    NonPublicNestedTypesWithInherited = NonPublicNestedTypes | 0x20000,
    NonPublicPropertiesWithInherited = NonPublicProperties | 0x40000,
    AllProperties = PublicProperties | NonPublicPropertiesWithInherited,
    NonPublicEventsWithInherited = NonPublicEvents | 0x80000,
    AllEvents = PublicEvents | NonPublicEventsWithInherited,
    PublicConstructorsWithInherited = PublicConstructors | 0x100000,
    AllConstructors = PublicConstructorsWithInherited | NonPublicConstructorsWithInherited,
    PublicNestedTypesWithInherited = PublicNestedTypes | 0x200000,
    AllNestedTypes = PublicNestedTypesWithInherited | NonPublicNestedTypesWithInherited,
}

[AttributeUsage(AttributeTargets.Class | AttributeTargets.Struct | AttributeTargets.Method | AttributeTargets.Property
    | AttributeTargets.Field | AttributeTargets.Interface | AttributeTargets.Parameter | AttributeTargets.ReturnValue
    | AttributeTargets.GenericParameter, Inherited = false)]
public sealed class DynamicallyAccessedMembersAttribute(DynamicallyAccessedMemberTypes memberTypes) : Attribute
{
    public DynamicallyAccessedMemberTypes MemberTypes => memberTypes;
}

[AttributeUsage(AttributeTargets.Class | AttributeTargets.Constructor | AttributeTargets.Method, Inherited = false)]
public sealed class RequiresUnreferencedCodeAttribute(string message) : Attribute
{
    public string Message => message;
    public string Url { get; set; }
    public bool ExcludeStatics { get; set; }
}

[AttributeUsage(AttributeTargets.Class | AttributeTargets.Constructor | AttributeTargets.Method, Inherited = false)]
public sealed class RequiresDynamicCodeAttribute(string message) : Attribute
{
    public string Message => message;
    public string Url { get; set; }
    public bool ExcludeStatics { get; set; }
}

[AttributeUsage(AttributeTargets.All, AllowMultiple = true, Inherited = false)]
public sealed class UnconditionalSuppressMessageAttribute(string category, string checkId) : Attribute
{
    public string Category => category;
    public string CheckId => checkId;
    public string Justification { get; set; }
    public string MessageId { get; set; }
    public string Scope { get; set; }
    public string Target { get; set; }
}
