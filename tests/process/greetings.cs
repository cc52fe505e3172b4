// Writes the resources of app.cs: for each argument, such as de=Hallo, a file with that culture's greeting.
using System.Resources;

foreach (string[] pair in args.Select(word => word.Split('=')))
{
    using var writer = new ResourceWriter(pair[0] == "" ? "Texts.resources" : $"Texts.{pair[0]}.resources");
    writer.AddResource("Greeting", pair[1]);
}
