using System.Reflection;

namespace Interp.Reflection;

/// <summary>The <c>Get</c>, <c>Set</c>, <c>Address</c> and constructors that each array type has, although no assembly declares them.</summary>
internal sealed class ArrayMethod : Callable
{
    private ArrayMethod(RuntimeType array, string name, Type result, int numbers, Type value = null) : base(new MethodRecord
    {
        index = -1,
        name = name,
        owner = array,
        flags = MethodAttributes.Public | (name == ".ctor" ? MethodAttributes.RTSpecialName : 0),
        isOpen = array.ContainsGenericParameters,
    })
    {
        var parameters = new ParameterRecord[numbers + (value is null ? 0 : 1)];
        for (int i = 0; i < parameters.Length; i++) parameters[i] = Unnamed(i < numbers ? typeof(int) : value);
        details = new MethodDetailsRecord { result = Unnamed(result), parameters = parameters, typeArguments = [], attributes = [] };
    }

    internal static Callable[] AllOf(RuntimeType array)
    {
        (Type element, int rank) = (array.GetElementType(), array.GetArrayRank());
        List<Callable> methods =
        [
            new ArrayMethod(array, "Get", element, rank),
            new ArrayMethod(array, "Set", typeof(void), rank, element),
            new ArrayMethod(array, "Address", element.MakeByRefType(), rank),
            new ArrayMethod(array, ".ctor", typeof(void), rank),
        ];
        // One more takes a lower bound before each length. An array of arrays can instead be made several levels deep.
        if (!array.IsSZArray) methods.Add(new ArrayMethod(array, ".ctor", typeof(void), 2 * rank));
        for (; array.IsSZArray && element.IsSZArray; element = element.GetElementType())
            methods.Add(new ArrayMethod(array, ".ctor", typeof(void), ++rank));
        return methods.ToArray();
    }

    internal override object Construct(object[] args, in CallOptions options)
    {
        if (record.isOpen)
            throw new MemberAccessException($"Cannot create an instance of {Owner} because Type.ContainsGenericParameters is true.");
        return Call(null, null, args, Owner, options);
    }

    private protected override void Run(object target, Array[] cells, Array resultCell)
    {
        bool sets = record.name == "Set";
        int[] numbers = Array.ConvertAll(sets ? cells[..^1] : cells, cell => ((int[])cell)[0]);
        if (record.name == ".ctor") resultCell?.SetValue(Make(Owner, numbers), 0);
        else if (sets) Store((Array)target, Natives.ArrayGetBoxed(cells[^1], 0), numbers);
        else resultCell.SetValue(((Array)target).GetValue(numbers), 0);
    }

    private static ParameterRecord Unnamed(Type type) => new() { type = (RuntimeType)type, attributes = [] };

    private static void Store(Array array, object value, int[] indices)
    {
        Type element = array.GetType().GetElementType();
        if (value is not null && !element.IsValueType && !element.IsInstanceOfType(value)) Fail.ArrayTypeMismatch();
        array.SetValue(value, indices);
    }

    private static Array Make(Type type, int[] numbers)
    {
        (Type element, int rank) = (type.GetElementType(), type.GetArrayRank());
        bool hasBounds = !type.IsSZArray && numbers.Length > rank;
        int[] lengths = new int[rank], bounds = new int[rank];
        for (int i = 0; i < rank; i++) (bounds[i], lengths[i]) = hasBounds ? (numbers[2 * i], numbers[2 * i + 1]) : (0, numbers[i]);
        if (Array.Exists(lengths, length => length < 0)) Fail.Overflow();
        Array array = Array.CreateInstance(element, lengths, bounds);
        for (int i = 0; type.IsSZArray && numbers.Length > 1 && i < array.Length; i++) array.SetValue(Make(element, numbers[1..]), i);
        return array;
    }
}
