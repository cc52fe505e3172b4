// What load contexts do that needs no isolation.
using System.Reflection;
using System.Runtime.Loader;

AssemblyLoadContext main = AssemblyLoadContext.Default;
Show("default", () => (main, main.IsCollectible, AssemblyLoadContext.GetLoadContext(typeof(Plugins).Assembly) == main));
Try("default unloaded", main.Unload);
Show("relative path", () => main.LoadFromAssemblyPath("tool.dll"));
Show("no assembly", () => main.LoadFromStream(new MemoryStream([1, 2, 3])));

var plugins = new Plugins();
main.Resolving += (_, name) => Asked("default", name);
plugins.Resolving += (_, name) => Asked("plugins", name);
AppDomain.CurrentDomain.AssemblyResolve += (_, wanted) => Asked("domain", new(wanted.Name));
Show("absent", () => plugins.LoadFromAssemblyName(new("absent")));
Show("absent by default", () => Assembly.Load("nowhere"));

Assembly tool = plugins.LoadFromAssemblyName(new("tool"));
Show("called", () => tool.GetType("Tool").GetMethod("Twice").Invoke(null, [21]));
Show("loaded once", () => plugins.LoadFromAssemblyName(new("tool")) == tool);
Show("owner", () => (AssemblyLoadContext.GetLoadContext(tool), plugins.Assemblies.Single() == tool, main.Assemblies.Contains(tool)));
using (AssemblyLoadContext.EnterContextualReflection(tool))
{
    Show("contextual", () => (AssemblyLoadContext.CurrentContextualReflectionContext == plugins, Assembly.Load("tool") == tool));
}
Show("after the scope", () => AssemblyLoadContext.CurrentContextualReflectionContext);

plugins.Unloading += context => Console.WriteLine($"unloading {context.Name}");
Show("listed", () => AssemblyLoadContext.All.Contains(plugins));
plugins.Unload();
Show("listed once unloaded", () => AssemblyLoadContext.All.Contains(plugins));
Show("loaded late", () => plugins.LoadFromAssemblyPath(Path.GetFullPath("tool.dll")));

static Assembly Asked(string who, AssemblyName name)
{
    Console.WriteLine($"{who} is asked for {name.Name}");
    return null;
}

static void Show(string label, Func<object> compute)
{
    try { Console.WriteLine($"{label}: {compute() ?? "null"}"); }
    catch (Exception e) { Console.WriteLine($"{label}: {e.GetType().Name} {(e as ArgumentException)?.ParamName}".TrimEnd()); }
}

static void Try(string label, Action act) => Show(label, () => { act(); return "done"; });

class Plugins() : AssemblyLoadContext("plugins", isCollectible: true)
{
    protected override Assembly Load(AssemblyName name) =>
        name.Name == "tool" ? LoadFromStream(new MemoryStream(File.ReadAllBytes("tool.dll"))) : null;
}
