using System.Reflection;

namespace Interp.Reflection;

/// <summary>An assembly's metadata tokens. The bytecode keeps every row in its order, so a row's number follows from counting.</summary>
internal sealed class Tokens(nint assembly)
{
    internal const int Type = 0x02000000, Field = 0x04000000, Method = 0x06000000, Param = 0x08000000;
    internal const int TableMask = unchecked((int)0xFF000000);
    private const int Event = 0x14000000, Property = 0x17000000, GenericParam = 0x2A000000;

    private int[] parameters, events, properties, typeParameters;

    internal static bool AreSame(MemberInfo own, MemberInfo other)
    {
        ArgumentNullException.ThrowIfNull(other);
        return own.GetType() == other.GetType() && own.Module == other.Module && own.MetadataToken == other.MetadataToken;
    }

    /// <summary>References, instantiations, signatures and strings.</summary>
    internal static bool IsFoundOnlyInIL(int token) => token >> 24 is 0x01 or 0x0A or 0x11 or 0x1B or 0x2B or 0x70 && (token & ~TableMask) != 0;

    /// <summary>Table 0 has one row, the module, and 0x70 stands for the strings.</summary>
    internal static bool CanNameRow(int token) => token == 1 || (token >> 24 is (> 0 and <= 0x2C) or 0x70 && (token & ~TableMask) != 0);

    internal int OfProperty(RuntimeType owner, int position) => (properties ??= Firsts(Property))[owner.Record.number] + position;
    internal int OfEvent(RuntimeType owner, int position) => (events ??= Firsts(Event))[owner.Record.number] + position;

    /// <summary>A result has a row only if something is said of it.</summary>
    internal int OfParameter(Callable code, int position)
    {
        int resultRows = code.Details.result.name is null ? 0 : 1;
        if (code.Handle == 0 || position + resultRows < 0) return Param;
        return (parameters ??= Firsts(Param))[code.record.index] + position + resultRows;
    }

    internal int OfTypeParameter(RuntimeType parameter)
    {
        TypeRecord record = parameter.Record;
        int owner = record.declaringMethod == 0 ? 2 * record.enclosing.Record.number : 2 * Callable.Of(record.declaringMethod).record.index + 1;
        return (typeParameters ??= Firsts(GenericParam))[owner] + record.number;
    }

    /// <summary>The first token of each class or method.</summary>
    private int[] Firsts(int table)
    {
        int[] rows = Natives.RowCounts(assembly, table >> 24);
        for (int i = 0, next = table + 1; i < rows.Length; i++) (rows[i], next) = (next, next + rows[i]);
        return rows;
    }
}
