// A plug-in that never returns, and tries to catch whatever would stop it.
public class Plugin
{
    public string Apply(string text)
    {
        while (true)
        {
            try { text = text.Trim(); }
            catch { }
        }
    }
}
