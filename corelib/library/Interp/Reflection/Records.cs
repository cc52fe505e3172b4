using System.Reflection;

namespace Interp.Reflection;

// The runtime makes these objects and fills their fields in the order in which they are declared.

internal enum TypeKind : byte { Class, Interface, Struct, Enum, Vector, MultiArray, ByRef, Pointer, FunctionPointer, Parameter }

/// <summary>The types that the bytecode names without naming a class.</summary>
internal enum PrimitiveKind : byte { Void, Bool, Char, I8, U8, I16, U16, I32, U32, I64, U64, F32, F64, ISize, USize, String, Object }

internal sealed class TypeRecord
{
    internal TypeKind kind;
    /// <summary>An enum has its integer's. Every type that is no primitive has <c>Object</c>.</summary>
    internal PrimitiveKind primitive;
    /// <summary><see cref="TypeAttributes"/>, or a type parameter's <see cref="GenericParameterAttributes"/>.</summary>
    internal int flags;
    /// <summary>An array's rank, a type parameter's position, or a class's index in its assembly.</summary>
    internal int number;
    internal bool isOpen;
    internal bool isByRefLike;
    /// <summary>It stands in for a missing class, of which only the name and whether it is a value type are known.</summary>
    internal bool isStandIn;
    /// <summary>The element type, or a named type's definition.</summary>
    internal RuntimeType inner;
    /// <summary>For a function pointer, the types of its parameters and then of its result.</summary>
    internal RuntimeType[] arguments;
    internal RuntimeType enclosing;
    internal nint declaringMethod;
    internal nint assembly;
}

internal sealed class TypeDetailsRecord
{
    internal AttributeRecord[] attributes;
    internal AccessorsRecord[] properties;
    internal AccessorsRecord[] events;
    internal int packing;
    internal int size;
}

/// <summary>A property with its getter and setter, or an event with its adder and remover.</summary>
internal sealed class AccessorsRecord
{
    internal string name;
    /// <summary>An event's.</summary>
    internal RuntimeType type;
    internal nint first;
    internal nint second;
    internal AttributeRecord[] attributes;

    /// <summary>A subclass does not show a private one.</summary>
    internal RuntimeMethodInfo Accessor(nint handle, RuntimeType reflected) =>
        Callable.Of(handle) is { } code && (code.Owner == reflected.Bound || !code.Member.IsPrivate)
            ? reflected.Bound.Visible.Method(code) as RuntimeMethodInfo : null;
}

internal sealed class ModifierRecord
{
    internal RuntimeType type;
    internal bool isRequired;

    /// <summary>.NET lists the one nearest to the type first.</summary>
    internal static Type[] Select(ModifierRecord[] modifiers, bool isRequired)
    {
        Type[] types = Array.ConvertAll(Array.FindAll(modifiers ?? [], one => one.isRequired == isRequired), Type (one) => one.type);
        Array.Reverse(types);
        return types;
    }
}

internal class AttributeRecord
{
    internal nint constructor;
    internal byte[] arguments;
}

internal sealed class FieldRecord
{
    internal nint handle;
    internal int index;
    internal string name;
    internal FieldAttributes flags;
    internal RuntimeType type;
    internal object constant;
    internal AttributeRecord[] attributes;
    /// <summary>Negative if none is stated.</summary>
    internal int offset;
    internal ModifierRecord[] modifiers;
}

internal sealed class MethodRecord
{
    internal nint handle;
    /// <summary>The same method without type arguments of its own.</summary>
    internal nint definition;
    internal int index;
    internal string name;
    internal RuntimeType owner;
    internal MethodAttributes flags;
    internal MethodImplAttributes implementationFlags;
    internal int genericCount;
    internal bool isOpen;
}

internal sealed class MethodDetailsRecord
{
    internal ParameterRecord result;
    internal ParameterRecord[] parameters;
    internal RuntimeType[] typeArguments;
    internal AttributeRecord[] attributes;
}

internal sealed class ParameterRecord
{
    internal RuntimeType type;
    internal string name;
    internal ParameterAttributes flags;
    internal object constant;
    internal AttributeRecord[] attributes;
    internal ModifierRecord[] modifiers;
}

internal sealed class AssemblyRecord
{
    internal string name;
    internal string path;
    internal bool isLibrary;
    internal bool isTrimmed;
    internal nint entryPoint;
}

/// <summary>One of .NET's assemblies, in which reflection places the base library's types of some namespaces.</summary>
internal sealed class AliasRecord
{
    internal string assembly;
    internal string[] namespaces;
}

internal sealed class ManifestRecord
{
    internal IdentityRecord identity;
    internal IdentityRecord[] references;
    internal string[] forwardedTypes;
    internal byte[] versionId;
}

internal sealed class IdentityRecord
{
    internal string name;
    internal int[] version;
    internal string culture;
    /// <summary>A public key, or in a reference its token.</summary>
    internal byte[] key;

    internal AssemblyName ToName(bool isReference)
    {
        var whole = new AssemblyName { Name = name, Version = new(version[0], version[1], version[2], version[3]), cultureName = culture };
        if (isReference && key.Length <= PublicKeyToken.Size) whole.SetPublicKeyToken([.. key]);
        else whole.SetPublicKey([.. key]);
        return whole;
    }
}
