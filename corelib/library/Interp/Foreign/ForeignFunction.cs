using System.Runtime.InteropServices;
using Interp.Reflection;

namespace Interp.Foreign;

/// <summary>Takes the place of a C function, and is given its address.</summary>
internal unsafe delegate nint Substitute(Registers* call);

/// <summary>A C function that managed code calls.</summary>
internal sealed unsafe class ForeignFunction(ForeignSignature signature, nint address, Substitute substitute = null)
{
    /// <summary>After this many brief calls in a row, a thread keeps its turn during the next.</summary>
    private const int BriefCallsNeeded = 8;

    private static readonly Dictionary<(RuntimeType, bool), ForeignFunction> ofPointers = [];

    private int briefCalls;

    internal nint Address => address;

    /// <summary>It stands for every function of the type, so each call gives the address.</summary>
    internal static ForeignFunction OfPointer(RuntimeType type, bool converts)
    {
        if (ofPointers.TryGetValue((type, converts), out ForeignFunction known)) return known;
        Natives.RequireNativeCode();
        ParameterRecord[] parts = Array.ConvertAll(type.Record.arguments, part => new ParameterRecord { type = part });
        return ofPointers[(type, converts)] = new(new(parts[..^1], parts[^1], null, isUnicode: false, converts), 0);
    }

    /// <summary>Tells the runtime, if a call of this import has nothing to convert.</summary>
    internal void OfferDirectCalls(nint import)
    {
        if (substitute is not null || !signature.IsAllInRegisters || !Callable.Of(import).IsStatic) return;
        Natives.AllowDirectCalls(import, address, Marshal.SystemErrorAddress, signature.SetsLastError ? Marshal.CallErrorAddress : null);
    }

    internal void Call(ref Variable chain) => Call(address, ref chain);

    internal void Call(nint function, ref Variable chain)
    {
        long* stack = stackalloc long[signature.stackWords];
        byte* memory = stackalloc byte[signature.UnalignedSize];
        var registers = new Registers { function = function, stack = stack, stackWords = signature.stackWords };
        byte* frame = ForeignSignature.Aligned(memory);
        if (signature.IsPlain)
        {
            Send(ref chain, frame, &registers);
            Enter(ref chain, frame, &registers);
        }
        else
        {
            CallConverting(ref chain, frame, &registers);
        }
        Marshal.SetLastSystemError(registers.error);
        if (signature.SetsLastError) Marshal.SetLastPInvokeError(registers.error);
    }

    private void CallConverting(ref Variable chain, byte* frame, Registers* registers)
    {
        try
        {
            Send(ref chain, frame, registers);
            Enter(ref chain, frame, registers);
            ref Variable argument = ref chain;
            foreach (Passing passing in signature.parameters) passing.CopyBack(ref (argument = ref argument.Next).value, frame);
        }
        finally
        {
            ref Variable argument = ref chain;
            foreach (Passing passing in signature.parameters) passing.CleanUp(ref (argument = ref argument.Next).value, frame);
        }
    }

    private void Send(ref Variable chain, byte* frame, Registers* registers)
    {
        ref Variable argument = ref chain;
        foreach (Passing passing in signature.parameters)
        {
            argument = ref argument.Next;
            passing.Send(ref argument.value, frame);
            passing.place.Store((long*)passing.Slot(frame), registers);
        }
        if (signature.resultAddress is not { } place) return;
        long resultAddress = (long)signature.result.Slot(frame);
        place.Store(&resultAddress, registers);
    }

    /// <summary>Makes the call, and takes its result.</summary>
    private void Enter(ref Variable returned, byte* frame, Registers* registers)
    {
        registers->error = signature.SetsLastError ? 0 : Marshal.GetLastSystemError();
        if (substitute is not null) registers->words[0] = substitute(registers);
        else briefCalls = Natives.CallForeign(registers, briefCalls == BriefCallsNeeded) ? Math.Min(briefCalls + 1, BriefCallsNeeded) : 0;
        if (signature.GivesStatus) Marshal.ThrowExceptionForHR((int)registers->words[0]);
        if (signature.result is not { } result) return;
        if (signature.resultAddress is null) result.place.Load(registers, (long*)result.Slot(frame));
        result.Receive(ref returned.value, frame);
        result.CleanUp(ref returned.value, frame);
    }
}
