using System.Reflection;
using Interp.Reflection;

namespace System;

public abstract partial class Type
{
    public bool IsGenericType => Record.arguments.Length > 0;
    public bool IsGenericTypeDefinition => IsGenericType && IsTypeDefinition;
    public bool IsConstructedGenericType => IsGenericType && !IsTypeDefinition;
    public bool ContainsGenericParameters => Record.isOpen;
    public Type[] GenericTypeArguments => IsConstructedGenericType ? GetGenericArguments() : [];

    public bool IsGenericParameter => Record.kind == TypeKind.Parameter;
    public bool IsGenericTypeParameter => IsGenericParameter && Record.declaringMethod == 0;
    public bool IsGenericMethodParameter => Record.declaringMethod != 0;
    public int GenericParameterPosition => AsParameter.Record.number;
    public GenericParameterAttributes GenericParameterAttributes => (GenericParameterAttributes)AsParameter.Record.flags;
    public MethodBase DeclaringMethod => MethodBase.Of(AsParameter.Record.declaringMethod);

    private Type AsParameter => IsGenericParameter ? this
        : throw new InvalidOperationException("Method may only be called on a Type for which Type.IsGenericParameter is true.");

    public Type[] GetGenericArguments() => HasElementType ? Record.inner.GetGenericArguments() : [.. Record.arguments];
    public Type[] GetGenericParameterConstraints() => Natives.Supertypes(AsParameter.handle);

    public Type GetGenericTypeDefinition() =>
        IsGenericType ? Record.inner : throw new InvalidOperationException("This operation is only valid on generic types.");

    public Type MakeGenericType(params Type[] typeArguments)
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
        Type[] arguments = [.. typeArguments];
        return Natives.InstantiateType(handle, new Instantiation(arguments, []).Check(this, Record.arguments, arguments));
    }

    internal bool Requires(GenericParameterAttributes constraint) => (GenericParameterAttributes & constraint) != 0;
}
