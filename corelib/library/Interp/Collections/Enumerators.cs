using System.Collections;

namespace Interp;

internal static class Enumerators
{
    /// <summary>Resets a struct enumerator in place, where a cast to the interface would reset a boxed copy.</summary>
    internal static void Reset<TEnumerator>(ref TEnumerator enumerator) where TEnumerator : struct, IEnumerator => enumerator.Reset();
}
