using System.Runtime.InteropServices;
using Interp.Reflection;

namespace Interp.Foreign;

/// <summary>Binds each <c>[DllImport]</c> method at its first call. One that fails is tried again at the next.</summary>
internal static class Imports
{
    private static readonly Dictionary<nint, ForeignFunction> bound = [];

    internal static ForeignFunction Of(nint method) =>
        bound.TryGetValue(method, out ForeignFunction function) ? function : Add(method);

    private static ForeignFunction Add(nint method)
    {
        ForeignFunction function = Bind(method);
        // A resolver, or another thread, may have bound it meanwhile.
        if (bound.TryAdd(method, function)) function.OfferDirectCalls(method);
        return bound[method];
    }

    private static ForeignFunction Bind(nint handle)
    {
        Natives.RequireNativeCode();
        Callable method = Callable.Of(handle);
        (AttributeRecord[] attributes, RuntimeAssembly home) = (method.Details.attributes, method.Owner.Home);
        DllImportAttribute import = Declared.Attribute<DllImportAttribute>(attributes, home)
            ?? throw Fail.Lacking($"The file does not say which native library has {method.record.name}. Build it again.");
        DllImportSearchPath? paths = (Declared.Attribute<DefaultDllImportSearchPathsAttribute>(attributes, home)
            ?? LibrarySearch.DefaultOf(home))?.Paths;
        var signature = ForeignSignature.Of(method, import.CharSet, import.SetLastError, givesStatus: !import.PreserveSig);
        nint library = LibrarySearch.ForImport(import.Value, home, paths);
        string name = import.EntryPoint ?? method.record.name;
        nint address = DynamicLoader.Find(library, name);
        if (address == 0)
            throw new EntryPointNotFoundException($"Unable to find an entry point named '{name}' in shared library '{import.Value}'.");
        return new(signature, address, Substitutes.For(import.Value, name));
    }
}
