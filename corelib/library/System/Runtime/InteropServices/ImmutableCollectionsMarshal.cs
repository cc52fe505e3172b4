using System.Collections.Immutable;

namespace System.Runtime.InteropServices;

public static class ImmutableCollectionsMarshal
{
    public static ImmutableArray<T> AsImmutableArray<T>(T[] array) => new(array);
    public static T[] AsArray<T>(ImmutableArray<T> array) => array.array;
    public static Memory<T> AsMemory<T>(ImmutableArray<T>.Builder builder) => builder?.list.items.AsMemory(0, builder.Count) ?? default;
}
