using System.Reflection;
using Interp.Reflection;

namespace Interp;

internal sealed partial class RuntimeType
{
    public override bool IsGenericType => Record is { kind: <= TypeKind.Enum, arguments.Length: > 0 };
    public override bool IsGenericTypeDefinition => IsGenericType && IsTypeDefinition;
    public override bool IsConstructedGenericType => IsGenericType && !IsTypeDefinition;
    public override bool ContainsGenericParameters => Record.isOpen;

    public override bool IsGenericParameter => Record.kind == TypeKind.Parameter;
    public override int GenericParameterPosition => AsParameter.Record.number;
    public override GenericParameterAttributes GenericParameterAttributes => (GenericParameterAttributes)AsParameter.Record.flags;
    public override MethodBase DeclaringMethod => MethodBase.Of(AsParameter.Record.declaringMethod);

    internal RuntimeType NullableValue => Record.inner == typeof(Nullable<>) && IsConstructedGenericType ? Record.arguments[0] : null;

    /// <summary>The class that a type parameter's values are known to be. Any other type stands for itself.</summary>
    internal RuntimeType Bound => IsGenericParameter ? Base.Bound : this;

    private RuntimeType AsParameter => IsGenericParameter ? this : throw NotAParameter();

    public override Type[] GetGenericArguments() => HasElementType ? Record.inner.GetGenericArguments() : IsNamed ? [.. Record.arguments] : [];
    public override Type[] GetGenericParameterConstraints() => Natives.Supertypes(AsParameter.handle);

    public override Type GetGenericTypeDefinition() =>
        IsGenericType ? Record.inner : throw new InvalidOperationException("This operation is only valid on generic types.");

    public override Type MakeGenericType(params Type[] typeArguments)
    {
        ArgumentNullException.ThrowIfNull(typeArguments);
        if (!IsGenericTypeDefinition)
        {
            Fail.InvalidOperation($"{this} is not a GenericTypeDefinition. "
                + "MakeGenericType may only be called on a type for which Type.IsGenericTypeDefinition is true.");
        }
        if (typeArguments.Length != Record.arguments.Length)
        {
            Fail.Argument("The number of generic arguments provided doesn't equal the arity of the generic type definition.",
                nameof(typeArguments));
        }
        if (Instantiation.Loaded(typeArguments) is not { } arguments) return MakeGenericSignatureType(this, typeArguments);
        return Natives.InstantiateType(handle, new Instantiation(arguments, []).Check(this, Record.arguments, arguments));
    }

    internal bool Requires(GenericParameterAttributes constraint) => (GenericParameterAttributes & constraint) != 0;
}
