public static class Tool
{
    public static string Greet() => "hello";
}
