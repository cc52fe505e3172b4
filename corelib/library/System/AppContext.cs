using System.IO;

namespace System;

public static class AppContext
{
    private static Dictionary<string, object> Data => field ??= [];

    public static string BaseDirectory =>
        field ??= Path.GetFullPath(Natives.CommandLine() is [[_, ..] program, ..] ? program + "/../" : "./");

    public static object GetData(string name) => Data.GetValueOrDefault(name);
    public static void SetData(string name, object data) => Data[name] = data;
    public static void SetSwitch(string switchName, bool isEnabled) => SetData(switchName, isEnabled);

    public static bool TryGetSwitch(string switchName, out bool isEnabled)
    {
        isEnabled = GetData(switchName) is true;
        return GetData(switchName) is bool;
    }
}
