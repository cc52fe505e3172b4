using System.Globalization;
using System.Reflection;
using static System.Reflection.BindingFlags;

namespace Interp.Reflection;

/// <summary>One use of <c>Type.InvokeMember</c>, or of <c>Activator</c> with arguments.</summary>
internal sealed class LateCall(RuntimeType type, BindingFlags flags, Binder binder, CultureInfo culture,
    ParameterModifier[] modifiers = null, string[] names = null)
{
    private const BindingFlags Actions = (BindingFlags)0xFF00, Lookup = (BindingFlags)0xFF;

    /// <summary>What the binder said, if it found no method.</summary>
    private MissingMethodException refusal;

    internal object Invoke(string name, object target, object[] args)
    {
        if (type.IsGenericParameter) Fail.InvalidOperation("Method must be called on a Type for which Type.IsGenericParameter is false.");
        if (!Asks(Actions)) Fail.Argument("Must specify binding flags describing the invoke operation required.", "bindingFlags");
        if (names is not null && (names.Length > (args?.Length ?? 0) || Array.IndexOf(names, null) >= 0))
            Fail.Argument("Each named parameter must have a name and an argument.", "namedParams");
        Refuse(CreateInstance, InvokeMethod | GetField | SetField | GetProperty | SetProperty);
        if (Asks(CreateInstance)) return Activator.CreateInstance(type, flags, binder, args, culture);
        if (!Asks(Lookup)) flags |= Public | Instance | Static;
        if (Asks(PutDispProperty | PutRefDispProperty)) flags |= SetProperty;
        ArgumentNullException.ThrowIfNull(name);
        if (name is "" or "[DISPID=0]") name = type.GetCustomAttribute<DefaultMemberAttribute>()?.MemberName ?? "ToString";
        Refuse(GetField | GetProperty | InvokeMethod, SetField | SetProperty);
        if (Asks(SetField) && args is null) Fail.Null("providedArgs");
        args ??= [];
        if (Asks(GetField | SetField) && FindField(name, args) is { } field) return Access(field, target, args);

        // These options are taken for a sign that a method was wanted.
        const BindingFlags ForMethods = ExactBinding | SuppressChangeType | OptionalParamBinding;
        if (!Asks(InvokeMethod | GetProperty | SetProperty | ForMethods)) throw new MissingFieldException(type.FullName, name);
        MethodBase method = Bind(FindMethods(name, args.Length), ref args, out object state)
            ?? throw new MissingMethodException(type.FullName, name);
        object result = method.Invoke(target, flags, binder, args, culture);
        if (state is not null) binder.ReorderArgumentArray(ref args, state);
        return result;
    }

    internal object Construct(object[] args)
    {
        object[] given = args;
        Type[] types = Array.ConvertAll(args, arg => arg?.GetType());
        MethodBase[] candidates = Array.FindAll(type.GetConstructors(flags), constructor => Overloads.CanTake(constructor, types, flags | CreateInstance));
        if (Bind(candidates, ref args, out object state) is not ConstructorInfo chosen)
            throw new MissingMethodException($"Constructor on type '{type.FullName}' not found.", refusal);
        if (args.Length == 0 && chosen.GetParameters().Length == 0) return Activator.CreateDefault(type, flags | NonPublic | Public);
        if (binder is DefaultBinder && args == given && state is null)
            type.Declared.lastChoice = new ConstructorChoice(flags, types, chosen);
        object instance = chosen.Invoke(flags, binder, args, culture);
        if (state is not null) binder.ReorderArgumentArray(ref args, state);
        return instance;
    }

    private bool Asks(BindingFlags any) => (flags & any) != 0;

    private void Refuse(BindingFlags these, BindingFlags with)
    {
        if (Asks(these) && Asks(with)) Fail.Argument($"Cannot specify both {flags & these} and {flags & with}.", "bindingFlags");
    }

    /// <summary>Null if no candidate fits.</summary>
    private MethodBase Bind(MethodBase[] candidates, ref object[] args, out object state)
    {
        state = null;
        try
        {
            return candidates.Length == 0 ? null : binder.BindToMethod(flags, candidates, ref args, modifiers, culture, names, out state);
        }
        catch (MissingMethodException error)
        {
            refusal = error;
            return null;
        }
    }

    private MethodBase[] FindMethods(string name, int argumentCount)
    {
        Predicate<MethodBase> fits = method => method is not null && Overloads.CanTake(method, new Type[argumentCount], flags);
        MethodBase[] found = Asks(InvokeMethod) ? Array.FindAll((MethodInfo[])type.GetMember(name, MemberTypes.Method, flags), fits) : [];
        if (found.Length > 0 || !Asks(GetProperty | SetProperty)) return found;
        var properties = (PropertyInfo[])type.GetMember(name, MemberTypes.Property, flags);
        return Array.FindAll(Array.ConvertAll(properties, property => Asks(SetProperty) ? property.SetMethod : property.GetMethod), fits);
    }

    private FieldInfo FindField(string name, object[] args) => (FieldInfo[])type.GetMember(name, MemberTypes.Field, flags) switch
    {
        [] => null,
        [var only] => only,
        var several => binder.BindToField(flags, several, Asks(SetField) && args.Length > 0 ? args[0] : null, culture),
    };

    /// <summary>The arguments before any value are indices into the array that the field holds.</summary>
    private object Access(FieldInfo field, object target, object[] args)
    {
        int indexCount = args.Length - (Asks(SetField) ? 1 : 0);
        if (indexCount > 0 && typeof(Array).IsAssignableFrom(field.FieldType))
        {
            int[] indices = Array.ConvertAll(args[..indexCount], index =>
                (index as IConvertible ?? throw new ArgumentException("All indexes must be of type Int32.")).ToInt32(null));
            var array = (Array)field.GetValue(target);
            if (Asks(GetField)) return array.GetValue(indices);
            array.SetValue(args[^1], indices);
            return null;
        }
        if (indexCount != 0)
            Fail.Argument(Asks(GetField) ? "No arguments can be provided to Get a field value." : "Only the field value can be specified to set a field value.", "bindingFlags");
        if (Asks(GetField)) return field.GetValue(target);
        field.SetValue(target, args[0], flags, binder, culture);
        return null;
    }
}
