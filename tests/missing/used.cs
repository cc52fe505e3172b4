// Each use of something missing throws where it stands, after all that comes before it.
using System.Reflection.Emit;

class Failure : System.Runtime.InteropServices.SafeArrayRankMismatchException { public Failure() => Console.WriteLine("constructed"); }

static class Program
{
    static int steps;

    static void Midway()
    {
        steps++;
        try { _ = new DynamicMethod("Made", typeof(int), []); }
        finally { steps += 10; }
        steps += 100;
    }

    static extern int abs(int value);

    static void Show(string label, Func<object> use)
    {
        try { Console.WriteLine($"{label}: {use()}"); }
        catch (Exception e) { Console.WriteLine($"{label}: {e.GetType().Name}"); }
    }

    static void Main()
    {
        for (int i = 0; i < 100; i++)
        {
            try { Midway(); }
            catch (TypeLoadException) { }
        }
        Console.WriteLine(steps);
        Show("static field", () => OpCodes.Nop.Size);
        Show("name of a value", () => OpCodeType.Prefix.ToString());
        Show("box", () => OpCodeType.Prefix);
        Show("base constructor", () => new Failure());
        Show("reflection", () => typeof(DynamicMethod).GetMethods().Length);
        Show("names of an enum", () => Enum.GetNames<OpCodeType>().Length);
        Show("native", () => abs(-1));
        Show("native again", () => abs(-2));
    }
}
