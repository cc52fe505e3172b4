// Members that the sweep leaves out, since they load assemblies, stop in a debugger or use the console.
using System.Diagnostics;
using System.Reflection;

if (args.Length > 0)
{
    Console.WriteLine($"run again with {string.Join(" ", args)}");
    return args.Length;
}

Show("by name", () => AppDomain.CurrentDomain.ExecuteAssemblyByName("process_entry", "a", "b"));
Show("no entry point", () => AppDomain.CurrentDomain.ExecuteAssembly("tool.dll", ["a"]));
Show("no file", () => AppDomain.CurrentDomain.ExecuteAssembly("absent.dll"));
Show("loaded", () => Assembly.UnsafeLoadFrom("tool.dll").GetType("Tool").GetMethod("Greet").Invoke(null, null));
Show("loaded once", () => Assembly.UnsafeLoadFrom("tool.dll") == Assembly.LoadFrom("tool.dll"));
Show("not loaded", () => Assembly.UnsafeLoadFrom("absent.dll"));

Debugger.Break();
Show("attached", () => Debugger.IsAttached);

Show("cursor", () => { Console.SetCursorPosition(2, 3); return "moved"; });
Show("cursor left of the window", () => { Console.SetCursorPosition(-1, 0); return "moved"; });
Show("cursor far below", () => { Console.SetCursorPosition(0, short.MaxValue); return "moved"; });
return 0;

static void Show(string title, Func<object> query)
{
    try { Console.WriteLine($"{title}: {query()}"); }
    catch (Exception e) { Console.WriteLine($"{title}: {e.GetType().Name}"); }
}
