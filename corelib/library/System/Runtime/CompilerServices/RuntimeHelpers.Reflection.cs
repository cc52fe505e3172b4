namespace System.Runtime.CompilerServices;

public static partial class RuntimeHelpers
{
    public static void RunClassConstructor(RuntimeTypeHandle type) =>
        Natives.RunClassConstructor((type.type ?? throw new ArgumentException("Handle is not initialized.", nameof(type))).handle);

    // The translator replaces the calls that the compiler writes, so this runs only for a handle from reflection.
    public static void InitializeArray(Array array, RuntimeFieldHandle fldHandle)
    {
        ArgumentNullException.ThrowIfNull(array);
        nint field = Reflection.FieldInfo.GetFieldFromHandle(fldHandle).Handle;
        if (!array.ElementType.IsPrimitive && !array.ElementType.IsEnum) Fail.Argument("Object must be an array of primitives.");
        Span<byte> bytes = new(ref Natives.ArrayData(array), checked(array.Length * Natives.ArrayElementSize(array)));
        if (!Natives.FieldData(field, bytes)) Fail.Argument("The field is invalid for initializing array or span.");
    }

    public static object GetUninitializedObject(Type type)
    {
        ArgumentNullException.ThrowIfNull(type);
        if (type.IsAbstract) throw new MemberAccessException("Cannot create an abstract class.");
        type = type.NullableOf ?? type;
        // The base library's classes count on what their constructors set up.
        if (type.Assembly.IsLibrary && !type.IsValueType && type != typeof(object))
            Fail.Argument($"An uninitialized instance of the base library's type '{type}' cannot be made.");
        object instance = Natives.NewInstance(type.handle);
        if ((type.Attributes & Reflection.TypeAttributes.BeforeFieldInit) == 0) RunClassConstructor(type.TypeHandle);
        return instance;
    }
}
