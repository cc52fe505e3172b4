using System.Reflection;
using System.Reflection.Emit;

namespace Sweep;

/// <summary>
/// An assembly with a static method for each target, which reflection can invoke whatever the target is. It takes the receiver
/// first, has .NET's parameter names, and takes and gives a stand-in for each ref struct or pointer, such as an array for a span.
/// </summary>
sealed class Adapters
{
    const int MethodsPerClass = 50;

    readonly PersistedAssemblyBuilder assembly = new(new AssemblyName("adapters"), typeof(object).Assembly);
    readonly ModuleBuilder module;
    readonly List<TypeBuilder> classes = [];
    int count;

    public Adapters() => module = assembly.DefineDynamicModule("adapters");

    public static Type Referent(Type type) => type.IsByRef ? type.GetElementType() : type;

    public static Type StandIn(Type type) => NeedsStandIn(type) ? Opener(type).GetParameters()[0].ParameterType : type;

    public static bool CanAdapt(Target target) => CanCapture(Referent(target.Result))
        && target.Parameters.Select(parameter => Referent(parameter.Type)).All(type => !NeedsStandIn(type) || Opener(type) is not null);

    public static bool CanAdaptCallback(MethodInfo invoke) => invoke.ReturnType is { IsByRef: false, IsByRefLike: false }
        && invoke.GetParameters().All(parameter => !parameter.ParameterType.IsByRef && CanCapture(parameter.ParameterType));

    /// <summary>Gives the adapter's class and name.</summary>
    public string Add(Target target)
    {
        Type result = Referent(target.Result);
        Type[] types = [.. target.Parameters.Select(parameter => AdaptedType(parameter.Type))];
        MethodBuilder method = Define(result.IsByRefLike ? Capturer(result).ReturnType : result, types);
        ILGenerator il = method.GetILGenerator();
        var borrowed = new List<(short Position, LocalBuilder Local)>();
        for (short i = 0; i < types.Length; i++)
        {
            var (type, name, isOut) = target.Parameters[i];
            method.DefineParameter(i + 1, isOut ? ParameterAttributes.Out : ParameterAttributes.None, name);
            if (LoadArgument(il, i, type) is { } local) borrowed.Add((i, local));
        }
        Use(il, target);
        if (target.Result.IsByRef) il.Emit(OpCodes.Ldobj, result);
        if (result.IsByRefLike) il.Emit(OpCodes.Call, Capturer(result));
        foreach (var (position, local) in borrowed)
        {
            if (Capturer(local.LocalType) is not { } capturer || capturer.ReturnType != StandIn(local.LocalType)) continue;
            il.Emit(OpCodes.Ldarg, position);
            il.Emit(OpCodes.Ldloc, local);
            il.Emit(OpCodes.Call, capturer);
            il.Emit(OpCodes.Stobj, capturer.ReturnType);
        }
        il.Emit(OpCodes.Ret);
        return Address(method);
    }

    /// <summary>Adds a method that turns a <see cref="Callback"/> into a delegate of the type.</summary>
    public string AddDelegate(Type type)
    {
        MethodBuilder body = AddCallbackBody(type), maker = Define(type, [typeof(Callback)]);
        maker.DefineParameter(1, ParameterAttributes.None, "callback");
        ILGenerator il = maker.GetILGenerator();
        il.Emit(OpCodes.Ldarg_0);
        il.Emit(OpCodes.Ldftn, body);
        il.Emit(OpCodes.Newobj, type.GetConstructors()[0]);
        il.Emit(OpCodes.Ret);
        return Address(maker);
    }

    public void Save(string file)
    {
        foreach (TypeBuilder type in classes) type.CreateType();
        assembly.Save(file);
    }

    static string Address(MethodBuilder method) => $"{method.DeclaringType.Name}.{method.Name}";

    static Type AdaptedType(Type type) => type.IsByRef ? StandIn(Referent(type)).MakeByRefType() : StandIn(type);

    static bool NeedsStandIn(Type type) => type.IsByRefLike || type.IsPointer || type.IsFunctionPointer;

    static bool CanCapture(Type type) => !NeedsStandIn(type) || Capturer(type) is not null;

    static MethodInfo Opener(Type type) => Conversion(type, method => method.ReturnType);

    static MethodInfo Capturer(Type type) => Conversion(type, method => method.GetParameters()[0].ParameterType);

    static MethodInfo Conversion(Type type, Func<MethodInfo, Type> side)
    {
        MethodInfo found = typeof(StandIns).GetMethods(BindingFlags.Public | BindingFlags.Static)
            .FirstOrDefault(method => side(method) == type || (side(method).IsByRefLike && side(method).HasSameMetadataDefinitionAs(type)));
        return found is { IsGenericMethod: true } ? found.MakeGenericMethod(type.GenericTypeArguments) : found;
    }

    /// <summary>Gives the local that holds the argument, if that is a ref struct passed by reference.</summary>
    static LocalBuilder LoadArgument(ILGenerator il, short position, Type type)
    {
        Type referent = Referent(type);
        il.Emit(OpCodes.Ldarg, position);
        if (!NeedsStandIn(referent)) return null;
        if (type.IsByRef) il.Emit(OpCodes.Ldobj, StandIn(referent));
        il.Emit(OpCodes.Call, Opener(referent));
        if (!type.IsByRef) return null;
        LocalBuilder local = il.DeclareLocal(referent);
        il.Emit(OpCodes.Stloc, local);
        il.Emit(OpCodes.Ldloca, local);
        return local;
    }

    static void Use(ILGenerator il, Target target)
    {
        switch (target.Member)
        {
            case ConstructorInfo constructor:
                il.Emit(OpCodes.Newobj, constructor);
                break;
            case FieldInfo { IsLiteral: true } constant:
                il.Emit(OpCodes.Ldtoken, target.Owner);
                il.Emit(OpCodes.Ldstr, constant.Name);
                il.Emit(OpCodes.Call, typeof(Worker).GetMethod(nameof(Worker.ReadConstant)));
                break;
            case FieldInfo field:
                il.Emit(field.IsStatic ? OpCodes.Ldsfld : OpCodes.Ldfld, field);
                break;
            case MethodInfo method:
                bool isDirect = method.DeclaringType == target.Owner && (method.IsStatic || target.Owner.IsValueType);
                if (!isDirect && (method.IsStatic || target.Owner.IsValueType)) il.Emit(OpCodes.Constrained, target.Owner);
                il.Emit(isDirect || method.IsStatic ? OpCodes.Call : OpCodes.Callvirt, method);
                break;
        }
    }

    MethodBuilder AddCallbackBody(Type type)
    {
        MethodInfo invoke = type.GetMethod("Invoke");
        Type[] types = [.. invoke.GetParameters().Select(parameter => parameter.ParameterType)];
        MethodBuilder body = Define(invoke.ReturnType, [typeof(Callback), .. types]);
        ILGenerator il = body.GetILGenerator();
        il.Emit(OpCodes.Ldarg_0);
        il.Emit(OpCodes.Ldtoken, type);
        il.Emit(OpCodes.Ldc_I4, types.Length);
        il.Emit(OpCodes.Newarr, typeof(object));
        for (int i = 0; i < types.Length; i++)
        {
            il.Emit(OpCodes.Dup);
            il.Emit(OpCodes.Ldc_I4, i);
            il.Emit(OpCodes.Ldarg, (short)(i + 1));
            if (types[i].IsByRefLike) il.Emit(OpCodes.Call, Capturer(types[i]));
            else if (types[i].IsValueType) il.Emit(OpCodes.Box, types[i]);
            il.Emit(OpCodes.Stelem_Ref);
        }
        il.Emit(OpCodes.Call, typeof(Callback).GetMethod(nameof(Callback.Invoke)));
        if (invoke.ReturnType == typeof(void)) il.Emit(OpCodes.Pop);
        else il.Emit(OpCodes.Unbox_Any, invoke.ReturnType);
        il.Emit(OpCodes.Ret);
        return body;
    }

    MethodBuilder Define(Type result, Type[] parameters)
    {
        if (count % MethodsPerClass == 0) classes.Add(module.DefineType($"C{classes.Count}", TypeAttributes.Public));
        return classes[^1].DefineMethod($"M{count++}", MethodAttributes.Public | MethodAttributes.Static, result, parameters);
    }
}
