using System.Reflection;
using System.Text;

namespace Sweep;

/// <summary>Makes the arguments of one call. A parameter's name tells what its values should look like.</summary>
sealed class Source(Plan plan, Describer describer, Sandbox sandbox, string member, Dice dice)
{
    /// <summary>The names that the planner gives to a receiver and to any parameter that is a path.</summary>
    public const string Receiver = "this", Path = "path";

    const int Deepest = 5, Attempts = 6;

    static readonly Type[] Boxed =
    [
        typeof(int), typeof(int), typeof(string), typeof(string), typeof(long), typeof(byte), typeof(double), typeof(char), typeof(bool),
        typeof(decimal), typeof(float), typeof(ulong), typeof(DayOfWeek), typeof(int[]),
    ];

    readonly List<(object Value, string Origin)> made = [];
    readonly List<object> earlier = [];
    readonly List<Type> related = [];
    int depth;

    public IEnumerable<object> Made => made.Select(pair => pair.Value);

    public bool MayRunInBackground => Background.MayServe(member);

    public static bool MakesByItself(Type type) => Scalars.Makes(type) || type.IsEnum || IsItems(type)
        || type == typeof(string) || type == typeof(object) || type == typeof(Dice) || type == typeof(Callback);

    /// <summary>How an object was made, or null if its description says all.</summary>
    public string Origin(object value) => value is null or ValueType ? null : made.FindLast(pair => pair.Value == value).Origin;

    /// <summary>Null if there is no receiver. In about half of the calls, all arguments are ordinary.</summary>
    public object[] Arguments(ParameterInfo[] parameters)
    {
        bool hasEdges = dice.OneIn(2);
        var arguments = new object[parameters.Length];
        foreach (ParameterInfo parameter in parameters.Where(parameter => !parameter.IsOut))
        {
            Type type = parameter.ParameterType.IsByRef ? parameter.ParameterType.GetElementType() : parameter.ParameterType;
            bool isEdge = hasEdges && dice.Below(parameters.Length + 1) < 2;
            object value = arguments[parameter.Position] = Repeat(type, parameter.Name) ?? Make(type, parameter.Name, isEdge);
            if (value is null && parameter.Name == Receiver && !type.IsValueType) return null;
            earlier.Add(value);
            related.AddRange(type.GenericTypeArguments.Prepend(type.IsArray ? type.GetElementType() : type).Where(t => t != typeof(object)));
        }
        return arguments;
    }

    public object OrdinaryArgument(ParameterInfo parameter) => MakerArgument(parameter, isEdge: false);

    /// <summary>Sometimes an earlier argument, or a part of one, since equal values and successful searches are rare by chance.</summary>
    object Repeat(Type type, string name)
    {
        bool mustBeFresh = name == Path || Scalars.IsMeasure(name) || Texts.IsFormat(name) || member.Contains('*');
        if (mustBeFresh || earlier.Count == 0 || !dice.OneIn(4)) return null;
        object value = earlier[dice.Below(earlier.Count)];
        // The sandbox has another name on each runtime, and copying a stream to itself can block for ever.
        if (value is Stream || value is string path && sandbox.Anonymize(path) != path) return null;
        if (value is string { Length: > 1 } text)
        {
            int start = dice.Below(text.Length);
            if (type == typeof(char)) return text[start];
            if (type == typeof(string) && dice.OneIn(2)) return Texts.Harmless(text.Substring(start, dice.Between(1, text.Length - start)));
        }
        if (type.IsInstanceOfType(value)) return value;
        if ((value is IItems items ? items.Untyped : value) is not Array { Rank: 1, Length: > 0 } array) return null;
        return array.GetType().GetElementType() == type ? array.GetValue(dice.Below(array.Length)) : null;
    }

    object Make(Type type, string name, bool isEdge)
    {
        if (name == Path && type == typeof(string)) return sandbox.NextPath(dice, isEdge);
        if (type == typeof(Dice)) return dice;
        if (type == typeof(Callback)) return NewCallback();
        if (Nullable.GetUnderlyingType(type) is { } underlying) return dice.OneIn(4) ? null : Make(underlying, name, isEdge);
        if (isEdge && !type.IsValueType && MayBeNull(name) && dice.OneIn(type == typeof(string) || type.IsArray ? 4 : 2)) return null;
        if (type == typeof(string)) return Texts.Make(dice, member, name, isEdge);
        if (type.IsEnum) return Scalars.Enumeration(dice, type, isEdge);
        if (Scalars.Makes(type)) return Scalars.Make(dice, type, member, name, isEdge);
        if (type == typeof(object))
            return Make(related.Count > 0 && !dice.OneIn(3) ? dice.Pick([.. related]) : dice.Pick(Boxed), name, isEdge);
        if (depth >= Deepest) return Default(type);
        // How many choices this value takes must not change the next one.
        Dice outer = dice;
        dice = outer.Fork();
        depth++;
        object value = type.IsArray ? NewArray(type, name, isEdge)
            : IsItems(type) ? NewItems(type, name, isEdge)
            : FromMaker(type, isEdge);
        depth--;
        dice = outer;
        return value;
    }

    /// <summary>A null callback that is posted ends the process when its turn comes.</summary>
    bool MayBeNull(string name) => name != Receiver && !(name == "d" && member.Contains("::Post("));

    /// <summary>Such a member gets the sweep's own types, since the library's have other private members and attributes on .NET.</summary>
    bool IsOfReflection => member.StartsWith("System.Reflection.") || member.StartsWith("System.Type::") || member.StartsWith("System.Attribute::");

    static bool IsItems(Type type) => type.IsGenericType && type.GetGenericTypeDefinition() == typeof(Items<>);

    static object Default(Type type) => type.IsValueType ? Array.CreateInstance(type, 1).GetValue(0) : null;

    Callback NewCallback()
    {
        ulong seed = dice.Next();
        Source For(string inputs) => new(plan, describer, sandbox, "", new Dice($"{seed} {inputs}"));
        return new(describer, (type, inputs) => For(inputs).Make(type, "item", isEdge: false));
    }

    object NewItems(Type type, string name, bool isEdge)
    {
        Type element = type.GenericTypeArguments[0];
        bool isText = element == typeof(char) || (element == typeof(byte) && Texts.IsUtf8(member, name));
        if (!isText) return Activator.CreateInstance(type, [NewArray(element.MakeArrayType(), name, isEdge)]);
        string text = (string)Make(typeof(string), name, isEdge) ?? "";
        return element == typeof(char) ? new Items<char>(text.ToCharArray()) : new Items<byte>(Encoding.UTF8.GetBytes(text));
    }

    Array NewArray(Type type, string name, bool isEdge)
    {
        Type element = type.GetElementType();
        if (!type.IsSZArray) return Array.CreateInstance(element, Enumerable.Repeat(2, type.GetArrayRank()).ToArray());
        bool isForOutput = name.Contains("estination") || name is "dest" or "outArray" or "buffer" or "chars" or "bytes" or "array";
        int length = isEdge ? dice.Pick(0, 0, 1, 2, 17, 33)
            : name == Path ? dice.Between(1, 3)
            : isForOutput && element.IsPrimitive ? dice.Pick(4, 8, 16, 40, 70)
            : element == typeof(byte) ? dice.Pick(2, 4, 5, 8, 16, 16)
            : dice.Between(2, 7);
        var array = Array.CreateInstance(element, length);
        if (name.Contains("estination") && element.IsPrimitive) return array;
        string itemName = name == Path || Texts.IsFormat(name) ? name : "item";
        bool hasEdges = isEdge || dice.OneIn(5);
        for (int i = 0; i < length; i++) array.SetValue(Make(element, itemName, hasEdges && dice.OneIn(3)), i);
        return array;
    }

    object FromMaker(Type type, bool isEdge)
    {
        var makers = plan.MakersOf(type).FindAll(maker => !IsOfReflection || maker.Name != nameof(Samples.AnyType));
        if (isEdge && type.IsValueType && dice.OneIn(5)) return Default(type);
        for (int attempt = 0; attempt < Attempts && makers.Count > 0; attempt++)
        {
            var (name, address) = makers[dice.Below(makers.Count)];
            MethodInfo maker = plan.Adapter(address);
            object[] arguments = Array.ConvertAll(maker.GetParameters(), parameter => MakerArgument(parameter, isEdge && attempt == 0));
            var shown = arguments.Where(argument => argument is not (Dice or Callback));
            string origin = $"{name}({string.Join(", ", shown.Select(argument => Origin(argument) ?? describer.State(argument)))})";
            try
            {
                object value = Worker.Invoke(maker, arguments);
                made.Add((value, arguments is [Dice] ? null : origin));
                return value;
            }
            catch (Exception)
            {
                // Other arguments or another maker may do. If only one runtime gets here, the inputs differ, and that is reported.
            }
        }
        return Default(type);
    }

    object MakerArgument(ParameterInfo parameter, bool isEdge)
    {
        Type type = parameter.ParameterType.IsByRef ? parameter.ParameterType.GetElementType() : parameter.ParameterType;
        // A receiver that holds a null or is huge would only hide what the member under test does.
        bool mayBeEdge = (type.IsValueType && !Scalars.IsMeasure(parameter.Name)) || parameter.Name == Path;
        return Make(type, parameter.Name, isEdge && mayBeEdge && dice.OneIn(2));
    }
}
