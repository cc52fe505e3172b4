using System.Collections;
using System.IO;

namespace System;

public static partial class Environment
{
    public enum SpecialFolder
    {
        Desktop = 0,
        Personal = 5,
        MyDocuments = 5,
        DesktopDirectory = 16,
        ApplicationData = 26,
        LocalApplicationData = 28,
        CommonApplicationData = 35,
        UserProfile = 40,
    }

    /// <summary>A copy of the process's variables, so that changes reach only this program.</summary>
    private static Dictionary<string, string> Variables => field ??= ReadVariables();

    public static string CurrentDirectory { get => Directory.GetCurrentDirectory(); set => Directory.SetCurrentDirectory(value); }
    public static string UserName => GetEnvironmentVariable("USER") ?? "";

    public static string GetEnvironmentVariable(string variable) =>
        Variables.GetValueOrDefault(variable ?? throw new ArgumentNullException(nameof(variable)));
    public static IDictionary GetEnvironmentVariables() => new Dictionary<string, string>(Variables);

    public static void SetEnvironmentVariable(string variable, string value)
    {
        ArgumentException.ThrowIfNullOrEmpty(variable);
        if (variable.Contains('=')) Fail.Argument("Environment variable name cannot contain equal character.", nameof(variable));
        if (value is null) Variables.Remove(variable);
        else Variables[variable] = value;
    }

    public static string ExpandEnvironmentVariables(string name)
    {
        for (int open = Chars.Of(name).IndexOf('%'); open >= 0 && name.IndexOf('%', open + 1) is >= 0 and var close; open = close)
        {
            if (GetEnvironmentVariable(name[(open + 1)..close]) is { } value)
                return name[..open] + value + ExpandEnvironmentVariables(name[(close + 1)..]);
        }
        return name;
    }

    /// <summary>Empty for a folder that does not exist.</summary>
    public static string GetFolderPath(SpecialFolder folder)
    {
        string home = GetEnvironmentVariable("HOME");
        string path = folder switch
        {
            SpecialFolder.UserProfile => home,
            SpecialFolder.Desktop or SpecialFolder.DesktopDirectory => home + "/Desktop",
            SpecialFolder.MyDocuments => home + "/Documents",
            SpecialFolder.ApplicationData => GetEnvironmentVariable("XDG_CONFIG_HOME") ?? home + "/.config",
            SpecialFolder.LocalApplicationData => GetEnvironmentVariable("XDG_DATA_HOME") ?? home + "/.local/share",
            SpecialFolder.CommonApplicationData => "/usr/share",
            _ => null,
        };
        return Directory.Exists(path) ? path : "";
    }

    private static Dictionary<string, string> ReadVariables()
    {
        var variables = new Dictionary<string, string>();
        string[] pairs = Natives.EnvironmentVariables();
        for (int i = 0; i < pairs.Length; i += 2) variables[pairs[i]] = pairs[i + 1];
        return variables;
    }
}
