// The vector types come from .NET's core library. Nothing else of it comes with them, and they forge no reference.
using System;
using System.Linq;
using System.Numerics;
using System.Reflection;
using System.Runtime.Intrinsics;

Assembly theirs = typeof(Vector128).Assembly;
Console.WriteLine($"its string is ours: {theirs.GetType("System.String") == typeof(string)}");
Console.WriteLine($"its File is ours: {theirs.GetType("System.IO.File") == typeof(System.IO.File)}");
Console.WriteLine($"what is not borrowed is absent: {theirs.GetType("System.Runtime.InteropServices.ComWrappers") is null}");
Type[] types = theirs.GetTypes();
Type[] withCode = [.. types.Select(Outermost).Where(type => type.Assembly == theirs && !type.IsEnum && !type.IsInterface && type.BaseType != typeof(MulticastDelegate))];
Console.WriteLine($"classes that are no vector or attribute: {string.Join(" ", withCode.Where(type => !IsVector(type) && !type.Name.EndsWith("Attribute")))}");

// Each public method that could give a T out of a vector's bits, with a reference type for T.
int tried = 0;
foreach (Type owner in types.Where(type => IsVector(type) && type.Name.StartsWith("Vector")))
{
    Type closed = owner.IsGenericType ? owner.MakeGenericType(typeof(string)) : owner;
    foreach (MethodInfo open in closed.GetMethods(BindingFlags.Public | BindingFlags.Static | BindingFlags.Instance | BindingFlags.DeclaredOnly))
    {
        if (!owner.IsGenericType && open.GetGenericArguments().Length != 1) continue;
        MethodInfo method;
        try { method = owner.IsGenericType ? open : open.MakeGenericMethod(typeof(string)); }
        catch (ArgumentException) { continue; }
        Type[] parameters = [.. method.GetParameters().Select(parameter => parameter.ParameterType)];
        if (method.ReturnType != typeof(string) && !parameters.Contains(typeof(string[]))) continue;
        object[] arguments = [.. parameters.Select(type => type == typeof(string[]) ? new string[64] : Blank(type))];
        tried++;
        try
        {
            method.Invoke(method.IsStatic ? null : Blank(closed), arguments);
            Console.WriteLine($"{owner.Name}.{method.Name} took a reference type");
        }
        catch (TargetInvocationException error) when (error.InnerException is NotSupportedException or System.Security.VerificationException) { }
    }
}
Console.WriteLine($"many methods refuse a reference type: {tried > 40}");

try { Vector128.Create(1).CopyTo(new int[1]); }
catch (ArgumentException error) { Console.WriteLine($"an argument's error is itself: {error.ParamName}"); }

static object Blank(Type type) => type.IsValueType ? Activator.CreateInstance(type) : null;
static Type Outermost(Type type) => type.DeclaringType is { } outer ? Outermost(outer) : type;
static bool IsVector(Type type) => type.Namespace.StartsWith("System.Runtime.Intrinsics") || type == typeof(Vector) || type == typeof(Vector<>);
