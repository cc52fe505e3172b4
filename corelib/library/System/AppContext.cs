using System.IO;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Runtime.Versioning;

namespace System;

public static class AppContext
{
    private const string BaseDirectoryName = "APP_CONTEXT_BASE_DIRECTORY";

    private static Dictionary<string, object> data;
    private static Dictionary<string, bool> switches;

    public static string BaseDirectory => GetData(BaseDirectoryName) as string ?? ProgramDirectory;
    public static string TargetFrameworkName => Assembly.GetEntryAssembly()?.GetCustomAttribute<TargetFrameworkAttribute>()?.FrameworkName;

    private static string ProgramDirectory =>
        field ??= Path.GetFullPath(Natives.CommandLine() is [[_, ..] program, ..] ? program + "/../" : "./");

    public static object GetData(string name)
    {
        ArgumentNullException.ThrowIfNull(name);
        if (data is not null && data.TryGetValue(name, out object value)) return value;
        return Natives.ConfigProperty(name) ?? name switch
        {
            BaseDirectoryName => ProgramDirectory,
            "RUNTIME_IDENTIFIER" => RuntimeInformation.RuntimeIdentifier,
            _ => null,
        };
    }

    public static void SetData(string name, object data)
    {
        ArgumentNullException.ThrowIfNull(name);
        (AppContext.data ??= [])[name] = data;
    }

    public static void SetSwitch(string switchName, bool isEnabled)
    {
        ArgumentException.ThrowIfNullOrEmpty(switchName);
        (switches ??= [])[switchName] = isEnabled;
    }

    /// <summary>A switch that was never set is read from the data of that name, if that is text.</summary>
    public static bool TryGetSwitch(string switchName, out bool isEnabled)
    {
        ArgumentException.ThrowIfNullOrEmpty(switchName);
        return switches is not null && switches.TryGetValue(switchName, out isEnabled)
            || bool.TryParse(GetData(switchName) as string, out isEnabled);
    }
}
