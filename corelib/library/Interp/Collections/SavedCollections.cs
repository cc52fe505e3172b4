using System.Runtime.Serialization;

namespace Interp;

/// <summary>
/// What collections were given by their serialization constructors. They fill themselves only in OnDeserialization, when their keys
/// are complete. It is kept here so that they need no field for it.
/// </summary>
internal static class SavedCollections
{
    private static readonly List<(WeakReference Collection, SerializationInfo Info)> waiting = [];

    internal static void Hold(object collection, SerializationInfo info)
    {
        if (waiting.Count == waiting.Capacity) waiting.RemoveAll(entry => !entry.Collection.IsAlive);
        waiting.Add((new WeakReference(collection), info));
    }

    internal static SerializationInfo Take(object collection)
    {
        int index = waiting.FindLastIndex(entry => entry.Collection.Target == collection);
        if (index < 0) return null;
        SerializationInfo info = waiting[index].Info;
        waiting.RemoveAt(index);
        return info;
    }

    internal static T[] Items<T>(SerializationInfo info, string name) =>
        (T[])info.GetValue(name, typeof(T[])) ?? throw new SerializationException("The items of this collection are missing.");
}
