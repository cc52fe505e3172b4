using System.Runtime.Serialization;

namespace System.Globalization;

[Serializable]
public class CultureNotFoundException : ArgumentException
{
    private const string Usual = "Culture is not supported.";

    public CultureNotFoundException() : base(Usual) { }
    public CultureNotFoundException(string message) : base(message ?? Usual) { }
    public CultureNotFoundException(string paramName, string message) : base(message ?? Usual, paramName) { }
    public CultureNotFoundException(string message, Exception innerException) : base(message ?? Usual, innerException) { }
    public CultureNotFoundException(string paramName, string invalidCultureName, string message) : this(paramName, message) =>
        InvalidCultureName = invalidCultureName;
    public CultureNotFoundException(string message, string invalidCultureName, Exception innerException) : this(message, innerException) =>
        InvalidCultureName = invalidCultureName;
    public CultureNotFoundException(string paramName, int invalidCultureId, string message) : this(paramName, message) =>
        InvalidCultureId = invalidCultureId;
    public CultureNotFoundException(string message, int invalidCultureId, Exception innerException) : this(message, innerException) =>
        InvalidCultureId = invalidCultureId;

    protected CultureNotFoundException(SerializationInfo info, StreamingContext context) : base(info, context)
    {
        InvalidCultureId = (int?)info.GetValue(nameof(InvalidCultureId), typeof(int?));
        InvalidCultureName = info.GetString(nameof(InvalidCultureName));
    }

    public virtual int? InvalidCultureId { get; }
    public virtual string InvalidCultureName { get; }

    public override string Message
    {
        get
        {
            string culture = InvalidCultureId is int id ? FormattableString.Invariant($"{id} (0x{id:x4})") : InvalidCultureName;
            return culture is null ? base.Message : $"{base.Message}\n{culture} is an invalid culture identifier.";
        }
    }

    public override void GetObjectData(SerializationInfo info, StreamingContext context)
    {
        base.GetObjectData(info, context);
        info.AddValue(nameof(InvalidCultureId), InvalidCultureId, typeof(int?));
        info.AddValue(nameof(InvalidCultureName), InvalidCultureName, typeof(string));
    }
}
