namespace System.Runtime.CompilerServices;

[AttributeUsage(AttributeTargets.Class | AttributeTargets.Struct | AttributeTargets.Property | AttributeTargets.Field
    | AttributeTargets.Parameter | AttributeTargets.ReturnValue)]
public sealed class DynamicAttribute(bool[] transformFlags) : Attribute
{
    public DynamicAttribute() : this([true]) { }

    public IList<bool> TransformFlags { get; } = transformFlags ?? throw new ArgumentNullException(nameof(transformFlags));
}

[AttributeUsage(AttributeTargets.Class)]
public class CompilerGlobalScopeAttribute : Attribute;

[AttributeUsage(AttributeTargets.Assembly, Inherited = false)]
public sealed class DisableRuntimeMarshallingAttribute : Attribute;

[AttributeUsage(AttributeTargets.Assembly | AttributeTargets.Module)]
public sealed class SuppressIldasmAttribute : Attribute;

[AttributeUsage(AttributeTargets.Field)]
public sealed class FixedAddressValueTypeAttribute : Attribute;

// Like IsVolatile, this is a custom modifier.
public static class IsConst;
