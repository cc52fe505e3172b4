namespace System.Runtime.CompilerServices;

public static partial class RuntimeHelpers
{
    public static void RunClassConstructor(RuntimeTypeHandle type) =>
        Natives.RunClassConstructor((type.type ?? throw new ArgumentException("Handle is not initialized.", nameof(type))).handle);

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
