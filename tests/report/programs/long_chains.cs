// Does nothing but make objects that live through several collections.
class Link(Link next)
{
    public Link Next = next;
}

static class Program
{
    static void Main()
    {
        var heads = new Link[1000];
        for (int i = 0; i < 3_000_000; i++)
        {
            heads[i % 1000] = new Link(heads[i % 1000]);
        }
        Console.WriteLine(heads[0].Next != null);
    }
}
