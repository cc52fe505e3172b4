using System.Runtime.InteropServices;
using System.Text;

namespace Interp.Foreign;

/// <summary>The system's loader of shared libraries.</summary>
internal static unsafe class DynamicLoader
{
    private const int BindLazily = 1;

    /// <summary>With no path, this is the program itself. Gives 0 and the reason if it fails.</summary>
    internal static nint Open(string path, out string failure)
    {
        // Looking for a function clears the last error.
        nint open = Find(0, "dlopen"), describe = Find(0, "dlerror");
        // The file of the C library's plain name is a script for the linker.
        fixed (byte* name = path is null ? null : Terminated(path == "libc" ? "libc.so.6" : path))
        {
            nint library = Registers.Call(open, (nint)name, BindLazily);
            failure = library == 0 ? Marshal.PtrToStringUTF8(Registers.Call(describe)) : null;
            return library;
        }
    }

    /// <summary>0 if it is not there.</summary>
    internal static nint Find(nint library, string symbol)
    {
        fixed (byte* name = Terminated(symbol)) return Registers.Call(Natives.SymbolFinder(), library, (nint)name);
    }

    internal static bool Close(nint library) => (int)Registers.Call(Find(0, "dlclose"), library) == 0;

    private static byte[] Terminated(string text) => Encoding.UTF8.GetBytes(text + '\0');
}
