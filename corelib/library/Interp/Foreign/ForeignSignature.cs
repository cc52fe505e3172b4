using System.Runtime.InteropServices;
using Interp.Reflection;

namespace Interp.Foreign;

/// <summary>How all of a function's arguments and its result cross, and where each lies in a call's frame.</summary>
internal sealed unsafe class ForeignSignature
{
    private const int FrameAlignment = 2 * Registers.Word;

    private static readonly Dictionary<RuntimeType, ForeignSignature> ofDelegates = [];

    internal readonly Passing[] parameters;
    /// <summary>Null for <c>void</c>.</summary>
    internal readonly ByValue result;
    /// <summary>Where the result's address goes, if C stores the result through one.</summary>
    internal readonly Place? resultAddress;
    internal readonly int stackWords;
    private int frameSize;

    /// <summary>With <paramref name="givesStatus"/>, C returns an HRESULT, and takes the result's address last.</summary>
    internal ForeignSignature(
        ParameterRecord[] declared, ParameterRecord returned, RuntimeAssembly home, bool isUnicode, bool converts, bool givesStatus = false)
    {
        Declared Describe(ParameterRecord record) => new(record.type, Declared.MarshalAs(record.attributes, home), isUnicode, converts);

        Placement placement = default;
        GivesStatus = givesStatus;
        if (returned.type != typeof(void))
        {
            result = new ByValue(Converter.For(Describe(returned)));
            (result.form as HandleConverter)?.RequireConstructor();
            (result.slotOffset, result.place) = (Reserve(result.form.Size), default(Placement).Add(result.form));
            if (result.place.IsInMemory && !givesStatus) resultAddress = placement.Add(Plain.Pointer);
        }
        parameters = new Passing[declared.Length];
        for (int i = 0; i < declared.Length; i++)
        {
            Passing passing = parameters[i] = Passing.For(Describe(declared[i]), declared[i].flags, parameters);
            (passing.slotOffset, passing.scratchOffset) = (Reserve(passing.form.Size), Reserve(passing.scratchSize));
            passing.place = placement.Add(passing.form);
            IsPlain &= passing is ByValue { form.IsBlittable: true };
        }
        if (result is not null && givesStatus) resultAddress = placement.Add(Plain.Pointer);
        stackWords = placement.StackWords;
    }

    internal bool GivesStatus { get; }
    internal bool SetsLastError { get; init; }

    /// <summary>Whether no argument has anything to copy back or to clean up.</summary>
    internal bool IsPlain { get; } = true;

    /// <summary>Whether each value is a number or a pointer that crosses as it is, in a register.</summary>
    internal bool IsAllInRegisters =>
        !GivesStatus && stackWords == 0 && result is null or { form: Plain }
        && Array.TrueForAll(parameters, passing => passing is ByValue { form: Plain });

    internal static ForeignSignature Of(Callable method, CharSet characters, bool setsLastError, bool givesStatus = false)
    {
        (MethodDetailsRecord details, RuntimeAssembly home) = (method.Details, method.Owner.Home);
        bool converts = Natives.ConvertsForNativeCode(home.handle);
        return new(details.parameters, details.result, home, characters == CharSet.Unicode, converts, givesStatus) { SetsLastError =
            setsLastError };
    }

    internal static ForeignSignature OfDelegate(RuntimeType type)
    {
        if (ofDelegates.TryGetValue(type, out ForeignSignature known)) return known;
        var said = Declared.Attribute<UnmanagedFunctionPointerAttribute>(type.Declared.Details.attributes, type.Home);
        return ofDelegates[type] = Of(InvokeOf(type), said?.CharSet ?? CharSet.Ansi, said?.SetLastError ?? false);
    }

    internal static Callable InvokeOf(RuntimeType type) => ((RuntimeMethodInfo)type.GetMethod("Invoke")).code;

    /// <summary>C may count on a struct's alignment, which the stack of locals does not give.</summary>
    internal static byte* Aligned(byte* memory) => (byte*)((nint)(memory + FrameAlignment - 1) & -FrameAlignment);

    internal int UnalignedSize => frameSize + FrameAlignment;

    private int Reserve(int size)
    {
        int offset = frameSize;
        frameSize = StructConverter.AlignUp(checked(offset + size), FrameAlignment);
        return offset;
    }
}
