namespace System.Runtime.CompilerServices;

[Serializable]
public sealed class RuntimeWrappedException : Exception
{
    public RuntimeWrappedException(object thrownObject)
        : base("An object that does not derive from System.Exception has been wrapped in a RuntimeWrappedException.")
    {
        WrappedException = thrownObject;
        HResult = unchecked((int)0x8013153E);
    }

    public object WrappedException { get; }

    public override void GetObjectData(Serialization.SerializationInfo info, Serialization.StreamingContext context)
    {
        base.GetObjectData(info, context);
        info.AddValue(nameof(WrappedException), WrappedException, typeof(object));
    }
}
