// A plug-in that uses ever more memory.
public class Plugin
{
    public string Apply(string text)
    {
        while (true) text += text;
    }
}
