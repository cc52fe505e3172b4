namespace System.Threading;

public static class LazyInitializer
{
    public static T EnsureInitialized<T>(ref T target) where T : class => EnsureInitialized(ref target, Construct<T>);

    public static T EnsureInitialized<T>(ref T target, Func<T> valueFactory) where T : class
    {
        if (target is not null) return target;
        T made = valueFactory() ?? throw new InvalidOperationException("ValueFactory returned null.");
        return target ??= made;
    }

    public static T EnsureInitialized<T>(ref T target, ref object syncLock, Func<T> valueFactory) where T : class
    {
        if (target is not null) return target;
        lock (syncLock ??= new object()) return EnsureInitialized(ref target, valueFactory);
    }

    public static T EnsureInitialized<T>(ref T target, ref bool initialized, ref object syncLock) =>
        EnsureInitialized(ref target, ref initialized, ref syncLock, Construct<T>);

    public static T EnsureInitialized<T>(ref T target, ref bool initialized, ref object syncLock, Func<T> valueFactory)
    {
        if (initialized) return target;
        lock (syncLock ??= new object())
        {
            if (!initialized) (target, initialized) = (valueFactory(), true);
        }
        return target;
    }

    internal static T Construct<T>()
    {
        try
        {
            return Intrinsics.New<T>();
        }
        catch (MissingMethodException) when (!typeof(T).IsValueType && typeof(T).GetConstructor(Type.EmptyTypes) == null)
        {
            throw new MissingMemberException("The lazily-initialized type does not have a public, parameterless constructor.");
        }
    }
}
