// Reads the files of reader.embedded/. Game.Texts.resources is what .NET's ResourceWriter makes of the values printed here.
using System.Collections;
using System.Globalization;
using System.Resources;

namespace Game;

class Texts
{
    static void Main()
    {
        var assembly = typeof(Texts).Assembly;
        Show(() => string.Join(" ", assembly.GetManifestResourceNames().Order()));
        Show(() => new StreamReader(assembly.GetManifestResourceStream("Game.notes.txt")).ReadToEnd());
        Show(() => assembly.GetManifestResourceStream(typeof(Texts), "notes.txt") is { Length: var length, CanWrite: false } ? length : 0);
        Show(() => assembly.GetManifestResourceStream("game.notes.txt"));

        var texts = new ResourceManager("Game.Texts", assembly);
        Show(() => texts.GetString("Greeting", CultureInfo.InvariantCulture));
        Show(() => texts.GetString("greeting"));
        Show(() => new ResourceManager(typeof(Texts)) { IgnoreCase = true }.GetString("greeting"));
        Show(() => texts.GetString("Lives"));
        Show(() => texts.GetString(null));
        Show(() => new ResourceManager("Game.Sounds", assembly).GetString("Jump"));
        var entries = texts.GetResourceSet(CultureInfo.InvariantCulture, true, true).Cast<DictionaryEntry>();
        foreach (DictionaryEntry entry in entries.OrderBy(entry => entry.Key)) Show(() => $"{entry.Key}: {Describe(entry.Value)}");
        Show(() => new ResourceSet(new MemoryStream(new byte[20])));
    }

    static string Describe(object value) => value switch
    {
        byte[] bytes => Convert.ToHexString(bytes),
        Stream stream => $"a stream of {stream.Length}",
        _ => $"{value} {value?.GetType().Name}",
    };

    static void Show(Func<object> get)
    {
        try { Console.WriteLine(get() ?? "null"); }
        catch (Exception e) { Console.WriteLine($"{e.GetType().Name}: {e.Message}"); }
    }
}
