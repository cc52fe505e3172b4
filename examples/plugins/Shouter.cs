// A well-behaved plug-in, which asks its host for a setting.
using System;
using System.Runtime.InteropServices;

static class Host
{
    [DllImport("host")]
    public static extern string Setting(string name);
}

public class Plugin
{
    public string Apply(string text)
    {
        Console.WriteLine($"shouting {text.Length} characters");
        return text.ToUpper() + Host.Setting("ending");
    }
}
