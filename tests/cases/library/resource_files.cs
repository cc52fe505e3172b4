// Writes .resources files and reads them back, directly and through a manager.
using System.Collections;
using System.Globalization;
using System.Reflection;
using System.Resources;

class Dialect(string name, CultureInfo parent) : CultureInfo("")
{
    public override string Name => name;
    public override CultureInfo Parent => parent;
}

static class Program
{
    static byte[] FileOf(params (string Name, object Value)[] resources)
    {
        var file = new MemoryStream();
        using (var writer = new ResourceWriter(file))
        {
            foreach ((string name, object value) in resources) writer.AddResource(name, value);
            writer.AddResourceData("raw", "Shop.Item, shop", [1, 2]);
        }
        return file.ToArray();
    }

    static void Main()
    {
        byte[] file = FileOf(("Title", "Shop"), ("count", 3), ("Price", 1.5m), ("Ratio", 0.5f), ("Open", true), ("None", null), ("Letter", 'x'),
            ("Wait", TimeSpan.FromHours(1)), ("Logo", new byte[] { 7, 8 }), ("Sound", new MemoryStream([9])));
        Console.WriteLine(Convert.ToBase64String(file));
        var reader = new ResourceReader(new MemoryStream(file));
        for (IDictionaryEnumerator entries = reader.GetEnumerator(); entries.MoveNext();)
        {
            reader.GetResourceData((string)entries.Key, out string type, out byte[] data);
            Console.WriteLine($"{entries.Key}: {type} {Convert.ToHexString(data)}");
        }
        Show(() => FileOf(("a", 1), ("A", 2)));
        Show(() => new ResourceReader(new MemoryStream(file[..190])));

        string folder = Directory.CreateTempSubdirectory().FullName;
        File.WriteAllBytes(Path.Combine(folder, "Texts.resources"), file);
        File.WriteAllBytes(Path.Combine(folder, "Texts.xx.resources"), FileOf(("Title", "Laden")));
        ResourceManager manager = ResourceManager.CreateFileBasedResourceManager("Texts", folder, null);
        var dialect = new Dialect("xx-YY", new Dialect("xx", CultureInfo.InvariantCulture));
        Show(() => $"{manager.GetString("Title")} {manager.GetString("Title", dialect)} {manager.GetObject("count", dialect)}");
        Show(() => manager.GetString("Price"));
        Show(() => manager.GetStream("Sound").ReadByte());
        Show(() => manager.GetStream("Logo"));
        Show(() => manager.GetResourceSet(new Dialect("zz", CultureInfo.InvariantCulture), true, false));
        Show(() => ResourceManager.CreateFileBasedResourceManager("Absent", folder, null).GetString("Title"));
        manager.ReleaseAllResources();
        Directory.Delete(folder, true);
    }

    static void Show(Func<object> probe, [System.Runtime.CompilerServices.CallerArgumentExpression(nameof(probe))] string label = null)
    {
        string answer;
        try { answer = Text(probe()); }
        catch (Exception e) { answer = e.GetType().Name + (e is TargetInvocationException ? " of " + e.InnerException.GetType().Name : ""); }
        Console.WriteLine($"{label[6..].Split((char)10)[0]}: {answer}");
    }

    static string Text(object value) =>
        value is Array items ? $"{items.GetType().Name}[{string.Join(", ", items.Cast<object>().Select(Text))}]" : $"{value ?? "null"}";
}
