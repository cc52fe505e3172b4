// Heirs of the framework's and the base library's classes, in the shapes that the compiler gives their constructors.
using System.Text.RegularExpressions;

Console.WriteLine(new Address("example.org", secure: true).Shown);
Console.WriteLine(new Address(8080).Port);
Console.WriteLine(new Digits().Match("a12").Value);
Console.WriteLine(new Late(7).Value);
try { Console.WriteLine(new Leaky("http://example.org/").Text); }
catch (System.Security.VerificationException error) { Console.WriteLine(error.Message.Split(": ")[^1]); }

class Address(string host, bool secure) : Uri((secure ? "https://" : "http://") + host)
{
    readonly int length = host.Length;

    public Address(int port) : this(port switch { 80 => "localhost", _ => $"localhost:{port}" }, port == 443)
    {
        try { length = int.Parse(Host); }
        catch (FormatException) when (Port == port) { length = 0; }
    }

    public string Shown => $"{this} {host} {length}";
}

class Digits : Regex
{
    public Digits() : base(@"\d+") => typeof(Regex).GetField("capsize", (System.Reflection.BindingFlags)(-1)).SetValue(this, capsize);
}

// The lambda's target is `this`, on which no constructor has run yet. The base library allows for that, and Uri does not.
class Late(int number) : Lazy<int>(() => number)
{
    public int Number => number;
}

class Leaky(string text) : Uri(new Func<string>(() => text)())
{
    public string Text => text;
}
