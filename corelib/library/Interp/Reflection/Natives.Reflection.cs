using Interp.Reflection;

namespace Interp;

// An nint here is the runtime's handle for a type, method, field or assembly.
internal static partial class Natives
{
    /// <summary>Form 0 is the name, 1 the full name, and 2 what <c>ToString</c> gives.</summary>
    [MethodImpl(Native)] internal static extern string TypeName(nint type, int form);
    [MethodImpl(Native)] internal static extern TypeRecord DescribeType(nint type);
    [MethodImpl(Native)] internal static extern int TypeSize(nint type);
    [MethodImpl(Native)] internal static extern void RequirePresent(nint type);
    [MethodImpl(Native)] internal static extern Type BaseType(nint type);
    /// <summary>A type parameter's constraints, or any other type's interfaces. They may repeat.</summary>
    [MethodImpl(Native)] internal static extern Type[] Supertypes(nint type);
    [MethodImpl(Native)] internal static extern bool IsAssignable(nint from, nint to);
    [MethodImpl(Native)] internal static extern RuntimeType InstantiateType(nint definition, ReadOnlySpan<nint> arguments);
    [MethodImpl(Native)] internal static extern RuntimeType ComposeType(nint inner, TypeKind kind, int rank);

    [MethodImpl(Native)] internal static extern TypeDetailsRecord TypeDetails(nint type);
    [MethodImpl(Native)] internal static extern FieldRecord[] DeclaredFields(nint type);
    [MethodImpl(Native)] internal static extern MethodRecord[] DeclaredMethods(nint type);
    [MethodImpl(Native)] internal static extern MethodRecord DescribeMethod(nint method);
    [MethodImpl(Native)] internal static extern MethodDetailsRecord MethodDetails(nint method);
    [MethodImpl(Native)] internal static extern nint MethodSlot(nint method);
    [MethodImpl(Native)] internal static extern nint InstantiateMethod(nint definition, ReadOnlySpan<nint> arguments);
    /// <summary>Zero if the type has no implementation of the virtual method.</summary>
    [MethodImpl(Native)] internal static extern nint MethodImplementation(nint type, nint method);

    /// <summary>Throws if a build trimmed a member of this name from the type itself or, with no name, any of this kind.</summary>
    [MethodImpl(Native)]
    internal static extern void RequireMembersKept(nint type, System.Reflection.MemberTypes kind, string name, NameSearch how);
    /// <summary>Likewise for the classes that have this name in any case.</summary>
    [MethodImpl(Native)] internal static extern void RequireTypesKept(nint assembly, string name);

    [MethodImpl(Native)] internal static extern bool HidesFields(nint type);
    [MethodImpl(Native)] internal static extern object NewInstance(nint type);
    /// <summary>Whether the type's objects count on being made by a constructor, once.</summary>
    [MethodImpl(Native)] internal static extern bool NeedsOneConstruction(nint type);
    [MethodImpl(Native)] internal static extern void RunClassConstructor(nint type);
    [MethodImpl(Native)] internal static extern object GetField(nint field, object target);
    /// <summary>False if the field may not be changed any more.</summary>
    [MethodImpl(Native)] internal static extern bool SetField(nint field, object target, object value);
    /// <summary>The offset in an object, or the address of a static. Zero if each use needs the runtime's checks.</summary>
    [MethodImpl(Native)] internal static extern nint PlainFieldPlace(nint field, bool isForWriting);
    /// <summary>A cell is an array of one element of exactly the parameter's or result's type, or of what that refers to.</summary>
    [MethodImpl(Native)] internal static extern void Invoke(nint method, object target, Array[] cells, Array resultCell);
    /// <summary>Null if the signatures do not agree.</summary>
    [MethodImpl(Native)] internal static extern Delegate NewDelegate(nint type, nint method, object target, bool isClosed);
    /// <summary>The code of an <see cref="Invoker"/>, or null if the method can have none.</summary>
    [MethodImpl(Native)] internal static extern Delegate UnpackingDelegate(nint type, nint method, Invoker invoker);
    [MethodImpl(Native)] internal static extern nint DelegateMethod(nint code);
    [MethodImpl(Native)] internal static extern nint FunctionPointer(nint method);

    /// <summary>These four reach what the caller's own assembly hides, if it is one of the few methods that may.</summary>
    [MethodImpl(Native)] internal static extern MethodRecord[] OwnMethods(nint caller, nint type);
    [MethodImpl(Native)] internal static extern void InitializeOwn(nint caller, nint type);
    [MethodImpl(Native)] internal static extern void InvokeOwn(nint caller, nint method, object target, Array[] cells);
    [MethodImpl(Native)] internal static extern Delegate NewOwnDelegate(nint caller, nint type, nint method);

    [MethodImpl(Native)] internal static extern nint LoadAssemblyFile(string path);
    [MethodImpl(Native)] internal static extern nint LoadAssemblyBytes(ReadOnlySpan<byte> bytes);
    [MethodImpl(Native)] internal static extern nint LoadAssemblyName(string name);
    /// <summary>Null if the program can have the assembly, or if it is not one of .NET's.</summary>
    [MethodImpl(Native)] internal static extern string WhyAssemblyIsAbsent(string name);
    [MethodImpl(Native)] internal static extern AliasRecord[] LibraryAliases();
    [MethodImpl(Native)] internal static extern nint[] LoadedAssemblies();
    [MethodImpl(Native)] internal static extern AssemblyRecord DescribeAssembly(nint assembly);
    [MethodImpl(Native)] internal static extern AttributeRecord[] AssemblyAttributes(nint assembly, bool ofModule);
    [MethodImpl(Native)] internal static extern ManifestRecord DescribeManifest(nint assembly);
    /// <summary>How many rows of a metadata table each class or method has.</summary>
    [MethodImpl(Native)] internal static extern int[] RowCounts(nint assembly, int table);
    [MethodImpl(Native)] internal static extern string[] AssemblyTypeNames(nint assembly);
    [MethodImpl(Native)] internal static extern Type AssemblyType(nint assembly, string fullName);
    [MethodImpl(Native)] internal static extern string[] AssemblyResourceNames(nint assembly);
    [MethodImpl(Native)] internal static extern byte[] AssemblyResource(nint assembly, int index);
}
