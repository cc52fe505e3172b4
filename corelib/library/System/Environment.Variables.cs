using System.Collections;
using System.IO;
using System.Text;

namespace System;

/// <summary>Unix has variables only for the process.</summary>
public enum EnvironmentVariableTarget { Process, User, Machine }

public static partial class Environment
{
    /// <summary>A copy of the process's variables, so that changes reach only this program.</summary>
    private static Dictionary<string, string> Variables => field ??= ReadVariables();

    public static string CurrentDirectory
    {
        get => Directory.GetCurrentDirectory();
        set => Directory.SetCurrentDirectory(FileSystem.Full(value));
    }

    public static string GetEnvironmentVariable(string variable) => Variables.GetValueOrDefault(UpToNull(variable));
    public static IDictionary GetEnvironmentVariables() => new Hashtable(Variables);
    public static IDictionary GetEnvironmentVariables(EnvironmentVariableTarget target) =>
        IsProcess(target) ? GetEnvironmentVariables() : new Hashtable();
    public static void SetEnvironmentVariable(string variable, string value) =>
        SetEnvironmentVariable(variable, value, EnvironmentVariableTarget.Process);

    public static string GetEnvironmentVariable(string variable, EnvironmentVariableTarget target)
    {
        ArgumentNullException.ThrowIfNull(variable);
        return IsProcess(target) ? GetEnvironmentVariable(variable) : null;
    }

    public static void SetEnvironmentVariable(string variable, string value, EnvironmentVariableTarget target)
    {
        ArgumentException.ThrowIfNullOrEmpty(variable);
        if (variable[0] == '\0') Fail.Argument("The first char in the string is the null character.", nameof(variable));
        if (variable.Contains('=')) Fail.Argument("Environment variable name cannot contain equal character.", nameof(variable));
        if (!IsProcess(target)) return;
        if (value is null) Variables.Remove(UpToNull(variable));
        else Variables[UpToNull(variable)] = UpToNull(value);
    }

    public static string ExpandEnvironmentVariables(string name)
    {
        var expanded = new StringBuilder();
        int copied = 0;
        for (int open = Chars.Of(name).IndexOf('%'); open >= 0 && name.IndexOf('%', open + 1) is >= 0 and var close;)
        {
            if (GetEnvironmentVariable(name[(open + 1)..close]) is { } value)
            {
                expanded.Append(name.AsSpan(copied..open)).Append(value);
                open = name.IndexOf('%', copied = close + 1);
            }
            else
            {
                open = close;
            }
        }
        return expanded.Append(name.AsSpan(copied)).ToString();
    }

    private static bool IsProcess(EnvironmentVariableTarget target) => target is < 0 or > EnvironmentVariableTarget.Machine
        ? throw IllegalEnum(nameof(target), target)
        : target == EnvironmentVariableTarget.Process;

    internal static ArgumentOutOfRangeException IllegalEnum(string name, object value) => new(name, value, $"Illegal enum value: {value}.");

    private static string UpToNull(string variable) => Chars.Of(variable).IndexOf('\0') is >= 0 and var end ? variable[..end] : variable;

    private static Dictionary<string, string> ReadVariables()
    {
        var variables = new Dictionary<string, string>();
        string[] pairs = Natives.EnvironmentVariables();
        for (int i = 0; i < pairs.Length; i += 2) variables.TryAdd(pairs[i], pairs[i + 1]);
        return variables;
    }
}
