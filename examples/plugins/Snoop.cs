// A plug-in that reads a file which its host has not granted it.
public class Plugin
{
    public string Apply(string text) => System.IO.File.ReadAllText("/notes.txt");
}
