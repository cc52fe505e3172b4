using System.Threading;

namespace System;

public sealed class LocalDataStoreSlot
{
    internal readonly ThreadLocal<object> Data = new();

    internal LocalDataStoreSlot() { }
}
