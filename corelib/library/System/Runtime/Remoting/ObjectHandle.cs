namespace System.Runtime.Remoting;

public class ObjectHandle(object o) : MarshalByRefObject
{
    public object Unwrap() => o;
}
