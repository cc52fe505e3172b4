using System.Runtime.CompilerServices;

public static class Extra
{
    public static string Kept() => Host.Version();
    public static string Method() => Host.Secret();
    public static string Class() => Tools.Box<int>.Open();
    public static string Subclass() => Host.Greet(new Puppy());
    public static string Activate() => Host.Greet((Animal)Activator.CreateInstance(typeof(Dog)));
    public static string Generic() => Host.Greet(Make<Dog>());
    public static string Blank() => Host.Greet((Animal)RuntimeHelpers.GetUninitializedObject(typeof(Dog)));
    public static object Inherited() => ((ICloneable)new Trainee()).Clone();
    public static int Methods() => typeof(Host).GetMethods().Length;
    public static int Classes() => typeof(Host).Assembly.GetExportedTypes().Length;
    public static int Attributes() => typeof(Marked).GetCustomAttributes(false).Length;

    static T Make<T>() where T : new() => new();

    class Trainee : Clerk, ICloneable { }
    class Puppy : Dog { }
    [Mark] class Marked { }
}
