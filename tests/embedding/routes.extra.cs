// An assembly beside routes.dll, which itself refers to that one.
public class Extra
{
    public static string Name() => typeof(Shared).Name;
}
