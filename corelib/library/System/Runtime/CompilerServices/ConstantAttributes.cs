namespace System.Runtime.CompilerServices;

[AttributeUsage(AttributeTargets.Field | AttributeTargets.Parameter, Inherited = false)]
public sealed class DecimalConstantAttribute(byte scale, byte sign, int hi, int mid, int low) : Attribute
{
    public DecimalConstantAttribute(byte scale, byte sign, uint hi, uint mid, uint low) : this(scale, sign, (int)hi, (int)mid, (int)low) { }

    public decimal Value { get; } = new(low, mid, hi, sign != 0, scale);
}

[AttributeUsage(AttributeTargets.Field | AttributeTargets.Parameter, Inherited = false)]
public abstract class CustomConstantAttribute : Attribute
{
    public abstract object Value { get; }
}

[AttributeUsage(AttributeTargets.Field | AttributeTargets.Parameter, Inherited = false)]
public sealed class DateTimeConstantAttribute(long ticks) : CustomConstantAttribute
{
    public override object Value { get; } = new DateTime(ticks);
}
