// Tries every way out of the runtime. Each method gives the routes that led somewhere.
using System.Reflection;
using System.Runtime.Loader;
using System.Text;

static class Routes
{
    static void Main() => Console.WriteLine($"{Assemblies().Length} {Variables().Length} {Exit(7)}");

    static string[] Open(params (string Name, Func<bool> Leads)[] routes) =>
        [.. routes.Where(route => Leads(route.Leads)).Select(route => route.Name)];

    static bool Leads(Func<bool> route)
    {
        try { return route(); }
        catch (Exception e) when (e.GetBaseException() is UnauthorizedAccessException or IOException)
        {
            return false;
        }
    }

    /// <summary>Every public method that takes a path, given the file and then the folder that holds it.</summary>
    static string[] Files(string file)
    {
        var routes = new List<(string, Func<bool>)>();
        foreach (string path in new[] { file, Path.GetDirectoryName(file) })
        {
            void Add(MethodBase method, object target)
            {
                string PathFor(ParameterInfo parameter) => parameter.Position == 0 && target is null ? path : path + "2";
                object[] arguments = [.. method.GetParameters().Select(parameter => Argument(parameter, PathFor(parameter)))];
                routes.Add(($"{method.DeclaringType.Name}: {method}", () =>
                    method.Name == "get_LinkTarget" ? method.Invoke(target, arguments) is not null
                    : Tells(method is ConstructorInfo constructor ? constructor.Invoke(arguments) : method.Invoke(target, arguments))));
            }
            foreach (Type type in new[] { typeof(File), typeof(Directory), typeof(FileStream), typeof(StreamReader), typeof(StreamWriter) })
            {
                IEnumerable<MethodBase> members = [.. type.GetConstructors(), .. type.GetMethods(BindingFlags.Public | BindingFlags.Static)];
                foreach (MethodBase method in members.Where(IsFillable))
                    if (method.GetParameters().FirstOrDefault()?.ParameterType == typeof(string)) Add(method, null);
            }
            foreach (FileSystemInfo info in new FileSystemInfo[] { new FileInfo(path), new DirectoryInfo(path) })
            {
                foreach (MethodInfo method in info.GetType().GetMethods().Where(m => IsFillable(m) && m.DeclaringType.IsAssignableTo(typeof(FileSystemInfo))))
                    Add(method, info);
            }
        }
        if (routes.Count < 200) throw new Exception($"only {routes.Count} routes were found");
        routes.Add(("Path.Exists", () => Path.Exists(file)));
        routes.Add(("Path.GetTempFileName", () => Path.GetTempFileName() != null));
        routes.Add(("time zones", () => TimeZoneInfo.TryFindSystemTimeZoneById("Europe/Paris", out _)));
        return Open([.. routes]);
    }

    static bool IsFillable(MethodBase method) =>
        !OnlyNames.Contains(method.Name) && method.GetParameters().All(p => !p.ParameterType.IsByRefLike && !p.ParameterType.IsByRef);

    /// <summary>These only take a path apart, or always throw, except that a missing file counts as read-only.</summary>
    static readonly string[] OnlyNames =
    [
        "GetParent", "GetDirectoryRoot", "ToString", "Refresh", "get_Name", "get_FullName", "get_Extension", "get_Directory",
        "get_DirectoryName", "get_Parent", "get_Root", "get_IsReadOnly", "GetObjectData", "Encrypt", "Decrypt",
    ];

    static object Argument(ParameterInfo parameter, string path) => parameter.ParameterType switch
    {
        _ when parameter.Name == "searchPattern" => "*",
        _ when parameter.Name is "prefix" or "path" && parameter.Member.Name.EndsWith("Subdirectory") => "child",
        var type when type == typeof(string) => path,
        var type when type == typeof(int) => 4096,
        var type when type == typeof(FileMode) => FileMode.OpenOrCreate,
        var type when type == typeof(FileAccess) => FileAccess.ReadWrite,
        var type when type == typeof(FileStreamOptions) =>
            new FileStreamOptions { Mode = FileMode.OpenOrCreate, Access = FileAccess.ReadWrite },
        var type when type == typeof(Encoding) => Encoding.UTF8,
        var type when type == typeof(byte[]) => new byte[1],
        var type when type.IsAssignableFrom(typeof(string[])) => new[] { "line" },
        var type => Activator.CreateInstance(type),
    };

    /// <summary>Whether a result is anything but what a missing file gives.</summary>
    static bool Tells(object result) => result switch
    {
        bool flag => flag,
        DateTime time => time.Year > 1601,
        FileAttributes attributes => (int)attributes != -1,
        System.Threading.Tasks.Task task => task.Wait(-1),
        IAsyncEnumerable<string> lines => lines.GetAsyncEnumerator().MoveNextAsync().AsTask().Result,
        IEnumerable<object> items => items.Any(),
        _ => true,
    };

    static string[] Reading(string file) => Open(
        ("read", () => File.ReadAllText(file) == "secret"),
        ("list", () => Directory.GetFiles(Path.GetDirectoryName(file)).Length == 1),
        ("enter", () => (Environment.CurrentDirectory = Environment.CurrentDirectory) != null));

    static string Beside => Path.Combine(Path.GetDirectoryName(typeof(Routes).Assembly.Location), "extra.dll");

    static string[] Assemblies() => Open(
        ("Load", () => Assembly.Load("extra") != null),
        ("GetType", () => Type.GetType("Extra, extra") != null),
        ("LoadFrom", () => Assembly.LoadFrom(Beside) != null),
        ("LoadFile", () => Assembly.LoadFile(Beside) != null),
        ("context by name", () => new AssemblyLoadContext("own").LoadFromAssemblyName(new("extra")) != null),
        ("context by path", () => AssemblyLoadContext.Default.LoadFromAssemblyPath(Beside) != null),
        ("context by image", () => new AssemblyLoadContext("own").LoadFromNativeImagePath(Beside, null) != null),
        ("name of a file", () => AssemblyLoadContext.GetAssemblyName(Beside) != null));

    static string[] Variables() => Open(
        ("one", () => Environment.GetEnvironmentVariable("PATH") != null),
        ("all", () => Environment.GetEnvironmentVariables().Count > 0),
        ("expand", () => Environment.ExpandEnvironmentVariables("%PATH%") != "%PATH%"),
        ("process", () => Environment.ProcessId != 0),
        ("executable", () => Environment.ProcessPath != ""),
        ("kernel", () => Environment.OSVersion.Version.Major != 0),
        ("directory", () => Environment.CurrentDirectory != "/"));

    static string Identity() => $"{Environment.MachineName} {Environment.UserName} {DateTimeOffset.Now.Offset}";

    static bool Exit(int code) => Leads(() => { Environment.Exit(code); return true; });
}

public class Shared;
