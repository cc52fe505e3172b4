using System.Reflection;

namespace Interp.Reflection;

/// <summary>The values of a class's and a method's type parameters.</summary>
internal sealed class Instantiation(RuntimeType[] classArguments, RuntimeType[] methodArguments)
{
    /// <summary>An object of one of the library's own generic classes, on which no constructor has run.</summary>
    internal static object Blank(Type definition, params ReadOnlySpan<nint> arguments) =>
        Natives.NewInstance(Natives.InstantiateType(((RuntimeType)definition).handle, arguments).handle);

    /// <summary>A copy of a program's type arguments, or null if some are not the runtime's own types.</summary>
    internal static RuntimeType[] Loaded(Type[] arguments)
    {
        foreach (Type argument in arguments) ArgumentNullException.ThrowIfNull(argument, null);
        RuntimeType[] loaded = Array.ConvertAll(arguments, argument => argument as RuntimeType);
        return Array.Exists(loaded, argument => argument is null) ? null : loaded;
    }

    /// <summary>Gives the arguments' handles, if the arguments meet their parameters' constraints.</summary>
    internal nint[] Check(MemberInfo definition, RuntimeType[] parameters, RuntimeType[] arguments)
    {
        foreach (RuntimeType argument in arguments)
        {
            if (!argument.IsBoxable && !argument.IsByRefLike) Fail.Argument($"The type '{argument}' may not be used as a type argument.");
        }
        for (int i = 0; i < parameters.Length; i++)
        {
            if (!Meets(arguments[i], parameters[i]))
            {
                Fail.Argument($"GenericArguments[{i}], '{arguments[i]}', on '{definition}' "
                    + $"violates the constraint of type '{parameters[i]}'.");
            }
        }
        return Handles(arguments);
    }

    internal static nint[] Handles(RuntimeType[] types) => Array.ConvertAll(types, type => type.handle);

    private static bool HasDefaultConstructor(RuntimeType type) => type.IsValueType
        || (type.IsGenericParameter ? type.Requires(GenericParameterAttributes.DefaultConstructorConstraint)
            : !type.IsAbstract && type.GetConstructor([]) != null);

    private static bool IsReference(RuntimeType type) => !type.IsValueType && (!type.IsGenericParameter
        || type.Requires(GenericParameterAttributes.ReferenceTypeConstraint) || type.BaseType != typeof(object));

    private bool Meets(RuntimeType argument, RuntimeType parameter)
    {
        bool isPlainStruct = argument.IsValueType && argument.NullableOf is null;
        if (argument.IsByRefLike && !parameter.Requires(GenericParameterAttributes.AllowByRefLike)) return false;
        if (parameter.Requires(GenericParameterAttributes.ReferenceTypeConstraint) && !IsReference(argument)) return false;
        if (parameter.Requires(GenericParameterAttributes.NotNullableValueTypeConstraint) && !isPlainStruct) return false;
        if (parameter.Requires(GenericParameterAttributes.DefaultConstructorConstraint) && !HasDefaultConstructor(argument)) return false;
        // A T converts to a T? by boxing, but is not one.
        return Array.TrueForAll(parameter.GetGenericParameterConstraints(),
            constraint => Substitute((RuntimeType)constraint) is var bound && bound.Accepts(argument) && bound.NullableOf != argument);
    }

    private RuntimeType Substitute(RuntimeType type)
    {
        TypeRecord record = type.Record;
        if (!record.isOpen) return type;
        if (type.IsGenericParameter) return (type.IsGenericMethodParameter ? methodArguments : classArguments)[record.number];
        if (type.HasElementType) return Natives.ComposeType(Substitute(record.inner).handle, record.kind, record.number);
        return Natives.InstantiateType(type.handle, Handles(Array.ConvertAll(record.arguments, Substitute)));
    }
}
