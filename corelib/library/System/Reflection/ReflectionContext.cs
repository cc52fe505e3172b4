namespace System.Reflection;

public abstract class ReflectionContext
{
    protected ReflectionContext() { }

    public abstract Assembly MapAssembly(Assembly assembly);
    public abstract TypeInfo MapType(TypeInfo type);

    public virtual TypeInfo GetTypeForObject(object value)
    {
        ArgumentNullException.ThrowIfNull(value);
        return MapType(value.GetType().GetTypeInfo());
    }
}
