namespace System;

public static class Activator
{
    public static T CreateInstance<T>() where T : allows ref struct => Intrinsics.New<T>();
}
