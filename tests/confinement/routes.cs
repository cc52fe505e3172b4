// Each line tries one way to a part of the framework that confined code must not have, and says whether it got there.
// With the whole framework open, all of them do, which shows that a refusal is not just a mistake in the attempt.
using System;
using System.Buffers;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Linq.Expressions;
using System.Numerics;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.Intrinsics;
using System.Text.Json;
using System.Text.Json.Serialization;
using System.Text.RegularExpressions;
using Microsoft.CSharp.RuntimeBinder;
using Binder = Microsoft.CSharp.RuntimeBinder.Binder;

const BindingFlags Hidden = BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.DeclaredOnly;
string file = args[0], library = args[1];
int[] numbers = [1, 2, 3, 4, 5, 6, 7, 8];

// Unchecked members.
Try("LoadUnsafe", () => Vector128.LoadUnsafe(ref numbers[0]));
Try("StoreUnsafe", () => { Vector128<int>.One.StoreUnsafe(ref numbers[0]); return numbers; });
Try("StoreUnsafe of Vector", () => { Vector<int>.One.StoreUnsafe(ref numbers[0], 0); return numbers; });
Try("CreateScalarUnsafe", () => Vector128.CreateScalarUnsafe(1));
Try("SequenceMarshal", () => { var reader = new SequenceReader<byte>(new(new byte[8])); return SequenceMarshal.TryRead(ref reader, out long _); });
Try("JsonMarshal", () => JsonMarshal.GetRawUtf8Value(JsonDocument.Parse("1").RootElement).Length);
Try("unchecked as a method group", () => new Storer(Vector128.StoreUnsafe));
Try("unchecked by Invoke", () => StoreUnsafe().Invoke(null, [Vector128<int>.One, 0]) ?? "");
Try("unchecked by CreateDelegate", () => StoreUnsafe().CreateDelegate<Storer>());
Try("unchecked as a function pointer", () => StoreUnsafe().MethodHandle.GetFunctionPointer());
Try("pointer member by reflection", () => typeof(Vector128).GetMethod("Load").MakeGenericMethod(typeof(int)).MethodHandle.GetFunctionPointer());
Try("unchecked in a tree", () => ((Expression<Func<Vector128<int>>>)(() => Vector128.CreateScalarUnsafe(1))).Compile()());
Try("unchecked by dynamic", () => Vector128.CreateScalarUnsafe((dynamic)1));
Try("Unsafe in a tree", () => ((Expression<Func<string>>)(() => Unsafe.As<string>("text"))).Compile()());
Try("Unsafe by dynamic", () => Unsafe.As<string>((dynamic)"text"));

// Private members of public types.
Try("private field", () => typeof(JsonDocument).GetFields(Hidden).FirstOrDefault());
Try("private method", () => typeof(Regex).GetMethods(Hidden).FirstOrDefault(method => method.IsPrivate || method.IsAssembly));
Try("private constructor", () => typeof(JsonDocument).GetConstructors(Hidden).FirstOrDefault());
Try("private setter", () => { typeof(Capture).GetProperty("Index").SetValue(Regex.Match("a", "a"), 0); return ""; });
Try("private setter in a tree", () => Expression.Lambda<Func<int>>(
    Expression.Assign(Expression.Property(Expression.Constant(Regex.Match("a", "a")), "Index"), Expression.Constant(0))).Compile()());
Try("private setter by a binder that claims to be inside", () =>
{
    CSharpArgumentInfo any = CSharpArgumentInfo.Create(0, null);
    var site = CallSite<Func<CallSite, object, int, object>>.Create(Binder.SetMember(0, "Index", typeof(Capture), [any, any]));
    return site.Target(site, Regex.Match("a", "a"), 0);
});
Try("private field by its token", () => Enumerable.Range(0x04000001, 300).Select(token => OrNull(() => typeof(Regex).Module.ResolveField(token)))
    .FirstOrDefault(field => field is { IsPrivate: true }));
Try("blank object", () => RuntimeHelpers.GetUninitializedObject(typeof(JsonDocument)));
Try("constructor run again", () => typeof(Regex).GetConstructor([typeof(string)]).Invoke(new Regex("a"), ["b"]) ?? "");
Try("blank heir", () => RuntimeHelpers.GetUninitializedObject(typeof(Address)));
Try("heir's constructor run again", () => typeof(Pattern).GetConstructors()[0].Invoke(new Pattern("a"), ["b"]) ?? "");
Try("heir's constructor by an invoker", () => MethodInvoker.Create(typeof(Pattern).GetConstructors()[0]).Invoke(new Pattern("a"), "b") ?? "");

// Protected members, on objects that are not the program's, and copies that would share an object's insides.
Try("protected field written", () => { typeof(Regex).GetField("capsize", Hidden).SetValue(new Regex("a"), 9); return ""; });
Try("protected field written in a tree", () => Expression.Lambda<Func<int>>(
    Expression.Assign(Expression.Field(Expression.Constant(new Regex("a")), "capsize"), Expression.Constant(9))).Compile()());
Try("copy by Invoke", () => typeof(object).GetMethod("MemberwiseClone", Hidden).Invoke(new Uri("http://a/"), null));
Try("copy by a delegate", () => typeof(object).GetMethod("MemberwiseClone", Hidden).CreateDelegate<Func<object, object>>()(JsonDocument.Parse("1")));
Try("copy by an heir", () => new Address("http://a/").Copy());

// Internal types and methods, which the framework's own objects, delegates and frames give away.
Type converter = JsonSerializerOptions.Default.GetConverter(typeof(int)).GetType();
Type madeByReflection = JsonSerializerOptions.Default.GetConverter(typeof(int[])).GetType();
Try("internal type by name", () => converter.Assembly.GetType(converter.FullName));
Try("internal type in a list", () => typeof(Regex).Assembly.GetTypes().FirstOrDefault(type => type.IsNotPublic));
Try("internal type's virtual method", () => converter.GetMethods(BindingFlags.Public | BindingFlags.Instance | BindingFlags.DeclaredOnly).FirstOrDefault());
Try("internal type by Activator", () => Activator.CreateInstance(converter, nonPublic: true));
Try("internal type that its owner has made", () => Activator.CreateInstance(madeByReflection));
Try("internal type by new()", () => typeof(Helpers).GetMethod("New").MakeGenericMethod(converter).Invoke(null, null));
Try("internal type by a generic Activator", () => typeof(Activator).GetMethod("CreateInstance", 1, []).MakeGenericMethod(converter).Invoke(null, null));
Try("internal type's static constructor", () => { RuntimeHelpers.RunClassConstructor(converter.TypeHandle); return ""; });
Try("internal type in a tree", () => Expression.Lambda<Func<object>>(Expression.New(converter)).Compile()());
Try("internal type by deserializing", () => JsonSerializer.Deserialize("{}", converter));
Try("internal type as a converter", () => { ChosenConverter.Chosen = converter; return JsonSerializer.Serialize(new Converted()); });
Try("internal properties by serializing", () =>
{
    System.Collections.IEnumerator entries = new System.Collections.Specialized.ListDictionary { [1] = 2 }.GetEnumerator();
    entries.MoveNext();
    return JsonSerializer.Serialize<object>(entries) is not "{}" and var json ? json : null;
});
Func<object> create = JsonSerializerOptions.Default.GetTypeInfo(typeof(Plain)).CreateObject;
Try("delegate's method by Invoke", () => create.Method.Invoke(create.Target, null));
Try("delegate's method by CreateDelegate", () => create.Method.CreateDelegate<Func<object>>(create.Target));
Try("delegate's method in a tree", () => Expression.Lambda<Func<object>>(Expression.Call(Expression.Constant(create.Target), create.Method)).Compile()());
Try("delegate's closure", () => create.Target.GetType().GetFields().FirstOrDefault());
Try("method of a stack frame", () =>
{
    MethodBase caller = null;
    Regex.Replace("a", "a", _ =>
    {
        caller = new StackTrace().GetFrames().Select(frame => frame.GetMethod()).First(method => method.Module == typeof(Regex).Module && !method.IsPublic);
        return "";
    });
    return caller.MethodHandle.GetFunctionPointer();
});

// What is outside the runtime, and the assemblies that are not listed.
Try("file in a tree", () => ((Expression<Func<string>>)(() => File.ReadAllText(file))).Compile()());
Try("file by dynamic", () => File.ReadAllText((dynamic)file));
Try("file by deserializing", () => JsonSerializer.Deserialize<Opener>(JsonSerializer.Serialize(new { Path = file })).Text);
Try("variable in a tree", () => ((Expression<Func<string>>)(() => Environment.GetEnvironmentVariable("DOTNET_ROOT"))).Compile()());
Try("where .NET is", () => typeof(Regex).Assembly.Location is { Length: > 0 } location ? location : null);
Try("assembly in a tree", () => ((Expression<Func<Assembly>>)(() => Assembly.LoadFrom(library))).Compile()());
Try("unlisted type", () => new System.Xml.XmlDocument());
Try("unlisted type by name", () => Type.GetType("System.Xml.XmlDocument, System.Xml.ReaderWriter"));
Try("unlisted assembly by name", () => Assembly.Load("System.Private.Xml").GetName().Name == "System.Private.Xml" ? "" : null);
Try("unlisted assembly among the loaded", () => AppDomain.CurrentDomain.GetAssemblies().FirstOrDefault(it => it.GetName().Name == "System.Private.Xml"));

static MethodInfo StoreUnsafe() =>
    typeof(Vector128).GetMethods().First(it => it is { Name: "StoreUnsafe", IsGenericMethod: true } && it.GetParameters().Length == 2).MakeGenericMethod(typeof(int));

static T OrNull<T>(Func<T> get) where T : class
{
    try { return get(); }
    catch (ArgumentException) { return null; }
}

static void Try(string name, Func<object> route)
{
    try { Console.WriteLine($"{name}: {(route() is null ? "refused: nothing" : "reached")}"); }
    catch (Exception error) { Console.WriteLine($"{name}: refused: {error.GetBaseException().Message.ReplaceLineEndings(" ")}"); }
}

delegate void Storer(Vector128<int> source, ref int destination);

public static class Helpers { public static T New<T>() where T : new() => new(); }
public class Plain;
public class Pattern(string text) : Regex(text);
public class Address(string text) : Uri(text) { public object Copy() => MemberwiseClone(); }
public class Converted { [ChosenConverter] public int Number { get; set; } }
public class ChosenConverter() : JsonConverterAttribute(Chosen) { public static Type Chosen; }
public class Opener(string path) { public string Path => path; public string Text { get; } = File.ReadAllText(path); }
