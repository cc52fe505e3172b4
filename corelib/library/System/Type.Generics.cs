using System.Reflection;
using Interp.Reflection;

namespace System;

public abstract partial class Type
{
    public virtual bool IsGenericType => false;
    public virtual bool IsGenericTypeDefinition => false;
    public virtual bool IsConstructedGenericType => throw Unanswered.NotImplemented();
    public virtual Type[] GenericTypeArguments => IsGenericType && !IsGenericTypeDefinition ? GetGenericArguments() : [];
    public virtual bool ContainsGenericParameters => HasElementType ? RootElement.ContainsGenericParameters
        : IsGenericParameter || (IsGenericType && Array.Exists(GetGenericArguments(), argument => argument.ContainsGenericParameters));

    public virtual bool IsGenericParameter => false;
    public virtual bool IsGenericTypeParameter => IsGenericParameter && DeclaringMethod is null;
    public virtual bool IsGenericMethodParameter => IsGenericParameter && DeclaringMethod is not null;
    public virtual int GenericParameterPosition => throw NotAParameter();
    public virtual GenericParameterAttributes GenericParameterAttributes => throw new NotSupportedException();
    public virtual MethodBase DeclaringMethod => null;

    /// <summary><c>T</c>, if this is <c>T?</c>.</summary>
    internal Type NullableOf => this is RuntimeType real ? real.NullableValue
        : IsGenericType && !IsGenericTypeDefinition && GetGenericTypeDefinition() == typeof(Nullable<>) ? GetGenericArguments()[0] : null;

    public static Type MakeGenericMethodParameter(int position)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(position);
        return SignatureType.MethodParameter(position);
    }

    public static Type MakeGenericSignatureType(Type genericTypeDefinition, params Type[] typeArguments)
    {
        ArgumentNullException.ThrowIfNull(genericTypeDefinition);
        ArgumentNullException.ThrowIfNull(typeArguments);
        if (!genericTypeDefinition.IsGenericTypeDefinition)
            Fail.Argument($"{genericTypeDefinition} is not a GenericTypeDefinition.", nameof(genericTypeDefinition));
        if (Array.Exists(typeArguments, argument => argument is null)) Fail.Null(nameof(typeArguments));
        return SignatureType.Instance(genericTypeDefinition, [.. typeArguments]);
    }

    public virtual Type[] GetGenericArguments() => throw Unanswered.LeftToSubclass();
    public virtual Type GetGenericTypeDefinition() => throw Unanswered.LeftToSubclass();
    public virtual Type[] GetGenericParameterConstraints() => throw NotAParameter();
    public virtual Type MakeGenericType(params Type[] typeArguments) => throw Unanswered.LeftToSubclass();

    private protected static InvalidOperationException NotAParameter() =>
        new("Method may only be called on a Type for which Type.IsGenericParameter is true.");
}
