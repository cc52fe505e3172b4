using System.Globalization;
using System.Reflection;

namespace Interp.Reflection;

/// <summary>How a call through reflection converts its arguments and reports what is thrown.</summary>
internal readonly struct CallOptions(BindingFlags flags, Binder binder = null, CultureInfo culture = null, bool fillsDefaults = true)
{
    internal readonly BindingFlags flags = flags;
    internal readonly Binder binder = binder;
    internal readonly CultureInfo culture = culture;
    internal readonly bool fillsDefaults = fillsDefaults;

    internal bool WrapsExceptions => (flags & BindingFlags.DoNotWrapExceptions) == 0;
}

/// <summary>A method or constructor, whichever type it was found through, and the way to call it.</summary>
internal class Callable
{
    private static readonly Dictionary<nint, Callable> known = [];

    internal readonly MethodRecord record;
    private protected MethodDetailsRecord details;
    private nint slot;
    private Invoker invoker;
    private int calls;

    /// <summary>The cleared cells of an earlier call, which the next one takes.</summary>
    private Array[] spareCells;
    private Array spareResult;

    private protected Callable(MethodRecord record)
    {
        this.record = record;
        Member = record.name is ".ctor" or ".cctor" ? new RuntimeConstructorInfo(this) : new RuntimeMethodInfo(this, record.owner);
    }

    /// <summary>As found through the type that declares it.</summary>
    internal MethodBase Member { get; }
    internal nint Handle => record.handle;
    internal RuntimeType Owner => record.owner;
    internal MethodDetailsRecord Details => details ??= Natives.MethodDetails(Handle);
    internal RuntimeParameterInfo[] Parameters => field ??= RuntimeParameterInfo.ListFor(Member, this, Details.parameters.Length);
    /// <summary>The method that introduced the virtual slot, or else this one.</summary>
    internal nint Slot => slot != 0 ? slot : slot = Natives.MethodSlot(Handle);
    internal bool IsStatic => (record.flags & MethodAttributes.Static) != 0;
    internal int Token => Tokens.Method + record.index + 1;
    internal CallingConventions Convention => CallingConventions.Standard | (IsStatic ? 0 : CallingConventions.HasThis);
    internal BindingFlags Binding => VisibleMembers.BindingOf(Member.IsPublic, IsStatic);

    /// <summary>The nearest method that this one overrides.</summary>
    internal Callable Overridden
    {
        get
        {
            for (RuntimeType level = Owner.Base; level is not null && Member.IsVirtual && Slot != record.definition; level = level.Base)
            {
                foreach (RuntimeMethodInfo method in level.Declared.Methods)
                {
                    if (method.Name == record.name && method.IsVirtual && method.code.Slot == Slot) return method.code;
                }
            }
            return null;
        }
    }

    /// <summary>Null for the handle zero. A thunk stands for the method that it adapts.</summary>
    internal static Callable Of(nint handle) =>
        handle == 0 ? null : known.TryGetValue(handle, out Callable code) ? code : Of(Natives.DescribeMethod(handle));

    internal static Callable Of(MethodRecord record) =>
        known.TryGetValue(record.handle, out Callable code) ? code : known[record.handle] = new Callable(record);

    internal MethodBody Body() => Member.IsAbstract || Handle == 0 || (record.flags & MethodAttributes.PinvokeImpl) != 0
        || (record.implementationFlags & (MethodImplAttributes.CodeTypeMask | MethodImplAttributes.InternalCall)) != 0 ? null
        : throw Fail.Lacking("A method's IL is not kept once it has been translated.");

    internal string Describe()
    {
        string generics = record.genericCount == 0 ? "" : $"[{string.Join(",", Array.ConvertAll(Details.typeArguments, type => type.Name))}]";
        return $"{Details.result.type.SignatureName} {record.name}{generics}({RuntimeParameterInfo.Describe(Parameters)})";
    }

    /// <summary>Calls a method, or runs a constructor on an object that exists.</summary>
    internal object Invoke(object target, object[] args, in CallOptions options) =>
        invoker is not null && Member is RuntimeMethodInfo && invoker.TryInvoke(target, Parameters, args, options, out object result)
            ? result : InvokeInGeneral(target, args, options);

    internal virtual object Construct(object[] args, in CallOptions options) =>
        invoker is not null && invoker.TryInvoke(null, Parameters, args, options, out object made) ? made : ConstructInGeneral(args, options);

    private object InvokeInGeneral(object target, object[] args, in CallOptions options)
    {
        if (record.isOpen)
        {
            Fail.InvalidOperation("Late bound operations cannot be performed on types or methods for which "
                + "ContainsGenericParameters is true.");
        }
        if (IsStatic) target = null;
        else if (target is null || !Owner.IsInstanceOfType(target)) throw WrongTarget(target);
        if (Member is ConstructorInfo && Natives.NeedsOneConstruction(Owner.handle))
            throw Fail.Lacking($"A constructor of '{Owner}' cannot be run again on an object, since .NET's classes count on one construction.");
        return IsStatic || Owner.NullableValue is null ? Call(target, null, args, Details.result.type, options)
            : Call(null, Coercion.ToArray(Owner, [target]), args, Details.result.type, options);
    }

    private object ConstructInGeneral(object[] args, in CallOptions options)
    {
        RuntimeType type = Owner, nothing = (RuntimeType)typeof(void);
        if (type.IsAbstract) throw new MemberAccessException($"Cannot create an instance of {type} because it is an abstract class.");
        if (record.isOpen)
            throw new MemberAccessException($"Cannot create an instance of {type} because Type.ContainsGenericParameters is true.");
        if (IsStatic) throw new MemberAccessException("Type initializer was not callable.");
        if (type.IsByRefLike) throw new TargetException("Cannot create boxed ByRef-like values.");
        if (type == typeof(string)) return Call(null, null, args, type, options);
        if (type.IsValueType)
        {
            Array cell = Coercion.NewCell(type);
            Call(null, cell, args, nothing, options);
            return Natives.ArrayGetBoxed(cell, 0);
        }
        object instance = Natives.NewInstance(type.handle);
        Call(instance, null, args, nothing, options);
        return instance;
    }

    private protected virtual void Run(object target, Array[] cells, Array resultCell) => Natives.Invoke(Handle, target, cells, resultCell);

    /// <summary>
    /// Each argument travels in a cell of its parameter's type, which a byref can point to. So does the receiver if it is a
    /// nullable, which has no box of its own.
    /// </summary>
    private protected object Call(object target, Array receiverCell, object[] args, RuntimeType resultType, in CallOptions options)
    {
        RuntimeParameterInfo[] parameters = Parameters;
        if (resultType.IsByRef) resultType = resultType.Record.inner;
        (Array[] cells, Array result, spareCells, spareResult) = (spareCells, spareResult, null, null);
        if (resultType == typeof(void)) result = null;
        else result ??= Coercion.NewCell(resultType);
        if ((args?.Length ?? 0) != parameters.Length) throw new TargetParameterCountException("Parameter count mismatch.");
        int first = receiverCell is null ? 0 : 1;
        if (cells?.Length != first + parameters.Length) cells = new Array[first + parameters.Length];
        if (receiverCell is not null) cells[0] = receiverCell;
        for (int i = 0; i < parameters.Length; i++)
        {
            object value = args[i] is Missing && options.fillsDefaults ? parameters[i].OmittedValue : args[i];
            value = Coercion.To(parameters[i].Type, value, options);
            Array cell = cells[first + i] ??= Coercion.NewCell(parameters[i].Referent);
            if (value is not null) cell.StoreExactly(0, value, parameters[i].Referent);
        }
        try
        {
            Run(target, cells, result);
        }
        catch (Exception thrown) when (options.WrapsExceptions)
        {
            throw new TargetInvocationException(thrown);
        }
        for (int i = 0; i < parameters.Length; i++)
        {
            if (parameters[i].Type.IsByRef || args[i] is Missing) args[i] = Coercion.FromCell(parameters[i].Referent, cells[first + i]);
        }
        if (++calls == Invoker.Threshold && Handle != 0) invoker = Invoker.For(this);
        object returned = result is null ? null : Coercion.FromCell(resultType, result);
        if (calls > 1) KeepCells(cells, first, result);
        return returned;
    }

    private void KeepCells(Array[] cells, int first, Array result)
    {
        if (first > 0) cells[0] = null;
        for (int i = first; i < cells.Length; i++) Array.Clear(cells[i], 0, 1);
        if (result is not null) Array.Clear(result, 0, 1);
        (spareCells, spareResult) = (cells, result);
    }

    private Exception WrongTarget(object target) =>
        Owner.IsByRefLike ? new NotSupportedException("Cannot create boxed ByRef-like values.")
        : target is null ? new TargetException("Non-static method requires a target.")
        : new TargetException($"Object type {Owner} does not match target type {target.GetType()}.");
}
