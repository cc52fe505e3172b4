using System.Threading;

namespace Interp;

/// <summary>
/// The locks that are held now. A lock belongs to the event loop's depth at which it was taken. Its holder cannot run again until the jobs
/// above it return, so such a job could never get it.
/// </summary>
internal static class LockTable
{
    private struct Hold
    {
        internal object Key;
        internal int Depth;
        internal int Count;
    }

    private static Hold[] holds = new Hold[4];
    private static int size;

    /// <summary>How many holds there are on reader-writer locks, which keep their own lists.</summary>
    internal static int Unlisted;

    internal static bool AnyHeld => size + Unlisted > 0;

    internal static bool IsHeld(object key) => Find(key) is >= 0 and int index && holds[index].Depth == EventLoop.Depth;
    internal static bool IsAvailable(object key) => Find(key) < 0 || IsHeld(key);

    internal static void Enter(object key, int times = 1)
    {
        if (!TryEnter(key, times)) throw EventLoop.Deadlock();
    }

    internal static bool TryEnter(object key, int times = 1)
    {
        int index = Find(key);
        if (index < 0)
        {
            if (size == holds.Length) Array.Resize(ref holds, size * 2);
            holds[size++] = new Hold { Key = key, Depth = EventLoop.Depth, Count = times };
            return true;
        }
        if (holds[index].Depth != EventLoop.Depth) return false;
        holds[index].Count += times;
        return true;
    }

    internal static bool TryEnterWithin(object key, int milliseconds)
    {
        if (Timeouts.Check(milliseconds) != Timeout.Infinite) return TryEnter(key);
        Enter(key);
        return true;
    }

    internal static void Exit(object key)
    {
        int index = Owned(key);
        if (--holds[index].Count == 0) Drop(index);
    }

    /// <summary>Releases the lock however often it was entered, and returns that number.</summary>
    internal static int ExitAll(object key)
    {
        int index = Owned(key), count = holds[index].Count;
        Drop(index);
        return count;
    }

    internal static int Owned(object key) =>
        Find(key) is >= 0 and int index && holds[index].Depth == EventLoop.Depth ? index : throw new SynchronizationLockException();

    private static void Drop(int index)
    {
        holds[index] = holds[--size];
        holds[size].Key = null;
    }

    private static int Find(object key)
    {
        int index = size - 1;
        while (index >= 0 && holds[index].Key != key) index--;
        return index;
    }
}
