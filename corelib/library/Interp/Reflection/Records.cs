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
    /// <summary>An array's rank, or a type parameter's position.</summary>
    internal int number;
    internal bool isOpen;
    internal bool isByRefLike;
    /// <summary>The element type, or a named type's definition.</summary>
    internal Type inner;
    internal Type[] arguments;
    internal Type enclosing;
    internal nint declaringMethod;
    internal nint assembly;
}

internal sealed class TypeDetailsRecord
{
    internal AttributeRecord[] attributes;
    internal AccessorsRecord[] properties;
    internal AccessorsRecord[] events;
}

/// <summary>A property with its getter and setter, or an event with its adder and remover.</summary>
internal sealed class AccessorsRecord
{
    internal string name;
    internal nint first;
    internal nint second;
    internal AttributeRecord[] attributes;
}

internal sealed class AttributeRecord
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
    internal Type type;
    internal object constant;
    internal AttributeRecord[] attributes;
}

internal sealed class MethodRecord
{
    internal nint handle;
    /// <summary>The same method without type arguments of its own.</summary>
    internal nint definition;
    internal int index;
    internal string name;
    internal Type owner;
    internal MethodAttributes flags;
    internal MethodImplAttributes implementationFlags;
    internal int genericCount;
    internal bool isOpen;
}

internal sealed class MethodDetailsRecord
{
    internal Type result;
    internal ParameterRecord[] parameters;
    internal Type[] typeArguments;
    /// <summary>The method that introduced the virtual slot, or else this one.</summary>
    internal nint slot;
    internal AttributeRecord[] attributes;
}

internal sealed class ParameterRecord
{
    internal Type type;
    internal string name;
    internal ParameterAttributes flags;
    internal object constant;
    internal AttributeRecord[] attributes;
}

internal sealed class AssemblyRecord
{
    internal string name;
    internal string path;
    internal int[] version;
    internal bool isLibrary;
    internal nint entryPoint;
}
