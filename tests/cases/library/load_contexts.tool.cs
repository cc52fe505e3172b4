public static class Tool
{
    public static int Twice(int number) => 2 * number;
}
