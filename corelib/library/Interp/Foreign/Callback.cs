using System.Runtime.InteropServices;
using Interp.Reflection;

namespace Interp.Foreign;

/// <summary>A C function that calls a delegate or a static method. As on .NET, it does not keep a delegate alive.</summary>
internal sealed unsafe class Callback(nint entry)
{
    /// <summary>By their ids.</summary>
    private static readonly List<Callback> all = [];
    private static readonly Dictionary<nint, Callback> ofMethods = [], ofAddresses = [];
    private static readonly ConditionalWeakTable<Delegate, Callback> ofDelegates = [];
    /// <summary>The runtime frees none, so those whose delegates have died are used again.</summary>
    private static readonly Queue<Callback> unused = [];
    private static int countAtNextSweep = 256;

    private readonly nint address = entry;
    private ForeignSignature signature;
    private Callable method;
    /// <summary>Null for a static method.</summary>
    private WeakHandle target;
    /// <summary>Where the managed variable of each parameter starts, then the result's, then their end.</summary>
    private int[] offsets;

    internal static nint AddressOf(nint handle)
    {
        if (ofMethods.TryGetValue(handle, out Callback known)) return known.address;
        Natives.RequireNativeCode();
        Callable method = Callable.Of(handle);
        if (!method.IsStatic) throw new InvalidProgramException($"{method.record.name} is for unmanaged callers, so it must be static.");
        var signature = new ForeignSignature(method.Details.parameters, method.Details.result, method.Owner.Home, false, converts: false);
        return (ofMethods[handle] = Make(signature, method, null)).address;
    }

    internal static nint AddressOf(Delegate function)
    {
        if (function.target is ForeignFunction native) return native.Address;
        if (ofDelegates.TryGetValue(function, out Callback known)) return known.address;
        Natives.RequireNativeCode();
        var type = (RuntimeType)function.GetType();
        if (type.IsGenericType) Fail.Argument("A delegate of a generic type cannot be passed to native code.", "delegate");
        Callback made = Make(ForeignSignature.OfDelegate(type), ForeignSignature.InvokeOf(type), function);
        ofDelegates.AddOrUpdate(function, made);
        return made.address;
    }

    /// <summary>The delegate that this is the address of, if there is one.</summary>
    internal static Delegate DelegateAt(nint address) => (Delegate)ofAddresses.GetValueOrDefault(address)?.target?.Target;

    internal static void Run(int id, Registers* registers) => all[id].Run(registers);

    private static Callback Make(ForeignSignature signature, Callable method, Delegate target)
    {
        if (unused.Count == 0 && all.Count >= countAtNextSweep)
        {
            all.FindAll(callback => callback.target is { Target: null }).ForEach(unused.Enqueue);
            countAtNextSweep = 2 * (all.Count - unused.Count);
        }
        if (!unused.TryDequeue(out Callback made))
        {
            all.Add(made = new Callback(Natives.NewCallback(all.Count)));
            ofAddresses[made.address] = made;
        }
        ParameterRecord[] variables = [.. method.Details.parameters, method.Details.result];
        var offsets = new int[variables.Length + 1];
        for (int i = 0; i < variables.Length; i++)
            offsets[i + 1] = StructConverter.AlignUp(offsets[i] + Natives.TypeSize(variables[i].type.handle), Registers.Word);
        (made.signature, made.method, made.target, made.offsets) = (signature, method, target is null
            ? null : new WeakHandle(target), offsets);
        return made;
    }

    private void Run(Registers* registers)
    {
        Passing[] parameters = signature.parameters;
        byte* memory = stackalloc byte[signature.UnalignedSize], frame = ForeignSignature.Aligned(memory);
        long* variables = stackalloc long[offsets[^1] / Registers.Word + 1];
        byte* managed = (byte*)(variables + 1), returned = managed + offsets[^2];
        Span<nint> addresses = stackalloc nint[parameters.Length + 1];
        addresses[0] = (nint)variables;
        if (target is not null && (Converter.As<object>(ref *(byte*)variables) = target.Target) is null)
            Environment.FailFast($"Native code called a delegate of type '{method.Owner}' that has been collected.");

        // An array may need the value of a later argument.
        foreach (Passing passing in parameters) passing.place.Load(registers, (long*)passing.Slot(frame));
        for (int i = 0; i < parameters.Length; i++)
        {
            parameters[i].Receive(ref managed[offsets[i]], frame);
            addresses[i + 1] = (nint)(managed + offsets[i]);
        }
        Natives.CallWithAddresses(method.Handle, target is null ? addresses[1..] : addresses, returned);
        for (int i = 0; i < parameters.Length; i++) parameters[i].Answer(ref managed[offsets[i]], frame);
        if (signature.result is not { } result) return;
        result.Send(ref *returned, frame);

        // The address of a result in memory comes in the first register, and goes back in that.
        if (signature.resultAddress is null) result.place.Store((long*)result.Slot(frame), registers);
        else NativeMemory.Copy(result.Slot(frame), (void*)registers->words[0], (nuint)result.form.Size);
    }
}
