// A typed reference carries a variable and its type.
struct Point { public int X, Y; public override string ToString() => $"({X}, {Y})"; }

static class Program
{
    static void Bump(TypedReference variable)
    {
        if (__reftype(variable) == typeof(int)) __refvalue(variable, int)++;
        else if (__reftype(variable) == typeof(Point)) __refvalue(variable, Point).Y += 2;
        else __refvalue(variable, string) += "!";
        Console.WriteLine($"{TypedReference.GetTargetType(variable)}: {TypedReference.ToObject(variable)}");
    }

    static T Read<T>(ref T variable) => __refvalue(__makeref(variable), T);

    static void Main()
    {
        var (number, point, texts, wide) = (1, new Point(), new[] { "hi" }, 5L);
        Bump(__makeref(number));
        Bump(__makeref(point));
        Bump(__makeref(texts[0]));
        Console.WriteLine($"{number} {Read(ref point)} {Read(ref texts[0])}");
        try { Bump(__makeref(wide)); }
        catch (InvalidCastException) { Console.WriteLine("not a string"); }
    }
}
