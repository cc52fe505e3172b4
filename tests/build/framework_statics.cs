// A static that holds the framework's private fields.
Console.WriteLine(Flags.Initial.Data);

static class Flags
{
    public static readonly System.Collections.Specialized.BitVector32 Initial = new(5);
}
