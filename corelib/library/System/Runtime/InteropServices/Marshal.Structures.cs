using System.Reflection;
using Interp.Foreign;
using Interp.Reflection;

namespace System.Runtime.InteropServices;

// Structs and functions, in the forms in which P/Invoke passes them.
public static unsafe partial class Marshal
{
    public static int SizeOf<T>() => SizeOf(typeof(T));
    public static int SizeOf<T>(T structure) => SizeOf((object)structure);
    public static int SizeOf(object structure) => FormOf((structure ?? throw new ArgumentNullException(nameof(structure))).GetType()).Size;
    public static int SizeOf(Type t) => FormOf(NotGeneric(t)).Size;
    public static nint OffsetOf<T>(string fieldName) => OffsetOf(typeof(T), fieldName);

    public static nint OffsetOf(Type t, string fieldName)
    {
        ArgumentNullException.ThrowIfNull(t);
        if (RuntimeType.Of(t).GetField(fieldName, AttributeReader.Settable) is null)
            Fail.Argument($"Field passed in is not a marshaled member of the type '{t}'.", nameof(fieldName));
        return (FormOf(t) as StructConverter)?.OffsetOf(fieldName) ?? 0;
    }

    public static void StructureToPtr<T>(T structure, nint ptr, bool fDeleteOld) => StructureToPtr((object)structure, ptr, fDeleteOld);

    public static void StructureToPtr(object structure, nint ptr, bool fDeleteOld)
    {
        ArgumentNullException.ThrowIfNull(structure);
        if (ptr == 0) Fail.Null(nameof(ptr));
        Converter form = FormOf(NotGeneric(structure.GetType(), nameof(structure)));
        if (fDeleteOld) form.Release((byte*)ptr);
        form.ToNative(ref Natives.ObjectData(structure), (byte*)ptr);
    }

    public static T PtrToStructure<T>(nint ptr) => (T)PtrToStructure(ptr, typeof(T));
    public static void PtrToStructure<T>(nint ptr, T structure) => PtrToStructure(ptr, (object)structure);

    public static object PtrToStructure(nint ptr, Type structureType)
    {
        if (ptr == 0) return null;
        Converter form = FormOf(NotGeneric(structureType));
        object structure = Activator.CreateInstance(structureType, nonPublic: true);
        form.ToManaged((byte*)ptr, ref Natives.ObjectData(structure));
        return structure;
    }

    public static void PtrToStructure(nint ptr, object structure)
    {
        if (ptr == 0) Fail.Null(nameof(ptr));
        ArgumentNullException.ThrowIfNull(structure);
        if (structure is ValueType) Fail.Argument("Only an object of a class can be filled in.", nameof(structure));
        FormOf(structure.GetType()).ToManaged((byte*)ptr, ref Natives.ObjectData(structure));
    }

    public static void DestroyStructure<T>(nint ptr) => DestroyStructure(ptr, typeof(T));

    public static void DestroyStructure(nint ptr, Type structuretype)
    {
        if (ptr == 0) Fail.Null(nameof(ptr));
        FormOf(NotGeneric(structuretype)).Release((byte*)ptr);
    }

    public static nint GetFunctionPointerForDelegate<TDelegate>(TDelegate d) => GetFunctionPointerForDelegate((Delegate)(object)d);
    public static nint GetFunctionPointerForDelegate(Delegate d) => Callback.AddressOf(d ?? throw new ArgumentNullException(nameof(d)));
    public static TDelegate GetDelegateForFunctionPointer<TDelegate>(nint ptr) =>
        (TDelegate)(object)GetDelegateForFunctionPointer(ptr, typeof(TDelegate));

    public static Delegate GetDelegateForFunctionPointer(nint ptr, Type t)
    {
        if (ptr == 0) Fail.Null(nameof(ptr));
        RuntimeType type = RuntimeType.Of(NotGeneric(t));
        Natives.RequireNativeCode();
        if (Callback.DelegateAt(ptr) is { } original && type.IsInstanceOfType(original)) return original;
        if (type.Base != typeof(MulticastDelegate)) Fail.Argument("The type is not that of a delegate.", nameof(t));
        return Natives.ForeignDelegate(type.handle, new ForeignFunction(ForeignSignature.OfDelegate(type), ptr));
    }

    public static void Prelink(MethodInfo m)
    {
        ArgumentNullException.ThrowIfNull(m);
        if (m is RuntimeMethodInfo method && (m.Attributes & MethodAttributes.PinvokeImpl) != 0) Imports.Of(method.code.Handle);
    }

    public static void PrelinkAll(Type c) => Array.ForEach((c ?? throw new ArgumentNullException(nameof(c))).GetMethods(), Prelink);

    private static Type NotGeneric(Type type, [CallerArgumentExpression(nameof(type))] string name = null)
    {
        ArgumentNullException.ThrowIfNull(type, name);
        return type.IsGenericType ? throw new ArgumentException("The specified Type must not be a generic type.", name) : type;
    }

    private static Converter FormOf(Type t)
    {
        RuntimeType type = RuntimeType.Of(t);
        try
        {
            return type.IsPrimitive || type.IsPointer || type.IsFunctionPointer
                ? Converter.For(new(type, null, IsUnicode: false, Converts: true))
                : StructConverter.Of(type);
        }
        catch (MarshalDirectiveException cause)
        {
            throw new ArgumentException($"{type} has no form in native memory. {cause.Message}");
        }
    }
}
