// The binder loads classes that derive from missing ones, which must not fail a search through all that are loaded.
dynamic one = 1;
Console.WriteLine(one + one);
var loaded = AppDomain.CurrentDomain.GetAssemblies().SelectMany(assembly => assembly.GetTypes());
Console.WriteLine(loaded.Count(typeof(Plugin).IsAssignableFrom));

class Plugin;
