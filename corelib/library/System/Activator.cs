namespace System;

public static class Activator
{
    public static T CreateInstance<T>() where T : allows ref struct => Intrinsics.New<T>();

    public static object CreateInstance(Type type)
    {
        ArgumentNullException.ThrowIfNull(type);
        object instance = Natives.NewInstance(type.handle);
        foreach (var method in Natives.DeclaredMethods(type.handle))
        {
            if (method.name != ".ctor" || Natives.MethodDetails(method.handle).parameters.Length > 0) continue;
            Natives.Invoke(method.handle, instance, [], null);
            return instance;
        }
        return type.IsValueType ? instance : throw new MissingMethodException($"No parameterless constructor defined for type '{type}'.");
    }
}
