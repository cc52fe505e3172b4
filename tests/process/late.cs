// Its library is found only after its classes have been laid out.
using System;
using System.Collections.Generic;
using System.IO;
using System.Reflection;
using System.Runtime.CompilerServices;

class Store
{
    public Part One;
    public List<Part> List;
    public Part[] Array;
    public Func<Part> Maker;
    public int Count;
}

class Forged : Part { public long Address; }

static class Program
{
    static Store store;
    static List<Part> spares;

    static void Main()
    {
        store = new Store { Count = 2 };
        Try(Forge);
        Try(() => typeof(Part).Name);
        AppDomain.CurrentDomain.AssemblyResolve += (_, _) => Assembly.LoadFrom("elsewhere/Parts.dll");
        Try(Fill);
    }

    // Once `Part` is real, this object's `Address` would be read as one of its references.
    static object Forge()
    {
        object forged = RuntimeHelpers.GetUninitializedObject(Type.GetType("Forged", true));
        typeof(Store).GetField("One").SetValue(store, forged);
        return "forged";
    }

    static object Fill()
    {
        (store.One, store.List, store.Array, store.Maker, spares) = (new(), [new()], [new()], () => new(), [new()]);
        return string.Join(" ", store.One.Name, store.List[0].Name, store.Array[0].Name, store.Maker().Name, spares[0].Name);
    }

    static void Try(Func<object> action)
    {
        try { Console.WriteLine(action()); }
        catch (FileNotFoundException) { Console.WriteLine("not found"); }
    }
}
