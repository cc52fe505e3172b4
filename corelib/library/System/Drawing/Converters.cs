namespace System.Drawing;

internal static class Converters
{
    /// <summary>The assembly in which <c>TypeDescriptor</c> looks for these structs' converters, which are the framework's.</summary>
    internal const string Home = "System.Drawing, Version=4.0.0.0, Culture=neutral, PublicKeyToken=b03f5f7f11d50a3a";
}
