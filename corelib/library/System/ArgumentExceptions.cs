using System.Runtime.Serialization;

namespace System;

[Serializable]
public class ArgumentException : SystemException
{
    public ArgumentException() : this(null, null, null) { }
    public ArgumentException(string message) : this(message, null, null) { }
    public ArgumentException(string message, Exception innerException) : this(message, null, innerException) { }
    public ArgumentException(string message, string paramName) : this(message, paramName, null) { }
    public ArgumentException(string message, string paramName, Exception innerException)
        : base(message ?? "Value does not fall within the expected range.", innerException) =>
        (ParamName, HResult) = (paramName, unchecked((int)0x80070057));
    protected ArgumentException(SerializationInfo info, StreamingContext context) : base(info, context) =>
        ParamName = info.GetString("ParamName");

    public override string Message => string.IsNullOrEmpty(ParamName) ? base.Message : $"{base.Message} (Parameter '{ParamName}')";
    public virtual string ParamName { get; }

    public override void GetObjectData(SerializationInfo info, StreamingContext context)
    {
        base.GetObjectData(info, context);
        info.AddValue("ParamName", ParamName, typeof(string));
    }

    public static void ThrowIfNullOrEmpty(string argument, [CallerArgumentExpression(nameof(argument))] string paramName = null)
    {
        if (argument is null) Fail.Null(paramName);
        if (argument.Length == 0) Fail.Argument("The value cannot be an empty string.", paramName);
    }

    public static void ThrowIfNullOrWhiteSpace(string argument, [CallerArgumentExpression(nameof(argument))] string paramName = null)
    {
        if (argument is null) Fail.Null(paramName);
        if (string.IsNullOrWhiteSpace(argument))
            Fail.Argument("The value cannot be an empty string or composed entirely of whitespace.", paramName);
    }
}

[Serializable]
public class ArgumentNullException : ArgumentException
{
    private const string Usual = "Value cannot be null.";
    private const int Code = unchecked((int)0x80004003);

    public ArgumentNullException() : this(null, Usual) { }
    public ArgumentNullException(string paramName) : this(paramName, Usual) { }
    public ArgumentNullException(string paramName, string message) : base(message ?? Usual, paramName) => HResult = Code;
    public ArgumentNullException(string message, Exception innerException) : base(message ?? Usual, innerException) => HResult = Code;
    protected ArgumentNullException(SerializationInfo info, StreamingContext context) : base(info, context) { }

    public static void ThrowIfNull(object argument, [CallerArgumentExpression(nameof(argument))] string paramName = null)
    {
        if (argument is null) Fail.Null(paramName);
    }

    public static unsafe void ThrowIfNull(void* argument, [CallerArgumentExpression(nameof(argument))] string paramName = null)
    {
        if (argument is null) Fail.Null(paramName);
    }
}

[Serializable]
public partial class ArgumentOutOfRangeException : ArgumentException
{
    private const string Usual = "Specified argument was out of the range of valid values.";
    private const int Code = unchecked((int)0x80131502);

    public ArgumentOutOfRangeException() : this(null, null, Usual) { }
    public ArgumentOutOfRangeException(string paramName) : this(paramName, null, Usual) { }
    public ArgumentOutOfRangeException(string paramName, string message) : this(paramName, null, message) { }
    public ArgumentOutOfRangeException(string paramName, object actualValue, string message) : base(message ?? Usual, paramName) =>
        (ActualValue, HResult) = (actualValue, Code);
    public ArgumentOutOfRangeException(string message, Exception innerException) : base(message ?? Usual, innerException) => HResult = Code;
    protected ArgumentOutOfRangeException(SerializationInfo info, StreamingContext context) : base(info, context) =>
        ActualValue = info.GetValue("ActualValue", typeof(object));

    public override string Message => ActualValue is null ? base.Message : $"{base.Message}\nActual value was {ActualValue}.";
    public virtual object ActualValue { get; }

    public override void GetObjectData(SerializationInfo info, StreamingContext context)
    {
        base.GetObjectData(info, context);
        info.AddValue("ActualValue", ActualValue, typeof(object));
    }

    public static void ThrowIfZero<T>(T value, [CallerArgumentExpression(nameof(value))] string paramName = null)
        where T : Numerics.INumberBase<T>
    {
        if (T.IsZero(value)) Reject(value, paramName, "be a non-zero value");
    }

    public static void ThrowIfNegative<T>(T value, [CallerArgumentExpression(nameof(value))] string paramName = null)
        where T : Numerics.INumberBase<T>
    {
        if (T.IsNegative(value)) Reject(value, paramName, "be a non-negative value");
    }

    public static void ThrowIfNegativeOrZero<T>(T value, [CallerArgumentExpression(nameof(value))] string paramName = null)
        where T : Numerics.INumberBase<T>
    {
        if (T.IsNegative(value) || T.IsZero(value)) Reject(value, paramName, "be a non-negative and non-zero value");
    }

    public static void ThrowIfEqual<T>(T value, T other, [CallerArgumentExpression(nameof(value))] string paramName = null)
    {
        if (DefaultEquality<T>.Same(value, other)) Reject(value, paramName, "not be equal to", other);
    }

    public static void ThrowIfNotEqual<T>(T value, T other, [CallerArgumentExpression(nameof(value))] string paramName = null)
    {
        if (!DefaultEquality<T>.Same(value, other)) Reject(value, paramName, "be equal to", other);
    }

    public static void ThrowIfGreaterThan<T>(T value, T other, [CallerArgumentExpression(nameof(value))] string paramName = null)
        where T : IComparable<T>
    {
        if (value.CompareTo(other) > 0) Reject(value, paramName, "be less than or equal to", other);
    }

    public static void ThrowIfGreaterThanOrEqual<T>(T value, T other, [CallerArgumentExpression(nameof(value))] string paramName = null)
        where T : IComparable<T>
    {
        if (value.CompareTo(other) >= 0) Reject(value, paramName, "be less than", other);
    }

    public static void ThrowIfLessThan<T>(T value, T other, [CallerArgumentExpression(nameof(value))] string paramName = null)
        where T : IComparable<T>
    {
        if (value.CompareTo(other) < 0) Reject(value, paramName, "be greater than or equal to", other);
    }

    public static void ThrowIfLessThanOrEqual<T>(T value, T other, [CallerArgumentExpression(nameof(value))] string paramName = null)
        where T : IComparable<T>
    {
        if (value.CompareTo(other) <= 0) Reject(value, paramName, "be greater than", other);
    }

    private static void Reject(object value, string name, string relation, object other) =>
        Reject(value, name, $"{relation} '{other ?? "null"}'");

    private static void Reject(object value, string name, string rule) =>
        throw new ArgumentOutOfRangeException(name, value, $"{name} ('{value ?? "null"}') must {rule}.");
}
