using System.Reflection;
using System.Runtime.Serialization;

namespace System.Security;

[Serializable]
public class SecurityException : SystemException
{
    public SecurityException() : this(null, (Exception)null) { }
    public SecurityException(string message) : this(message, (Exception)null) { }
    public SecurityException(string message, Exception inner)
        : base(message ?? "Security error.", inner) =>
        HResult = unchecked((int)0x8013150A);
    protected SecurityException(SerializationInfo info, StreamingContext context) : base(info, context)
    {
        (Demanded, GrantedSet, RefusedSet) = (info.Find<string>("Demanded"), info.Find<string>("GrantedSet"), info.Find<string>("RefusedSet"));
        (DenySetInstance, PermitOnlySetInstance, Url) = (info.Find<string>("Denied"), info.Find<string>("PermitOnly"), info.Find<string>("Url"));
    }

    public SecurityException(string message, Type type) : this(message, type, null) { }
    public SecurityException(string message, Type type, string state) : this(message) => (PermissionType, PermissionState) = (type, state);

    public object Demanded { get; set; }
    public object DenySetInstance { get; set; }
    public AssemblyName FailedAssemblyInfo { get; set; }
    public string GrantedSet { get; set; }
    public MethodInfo Method { get; set; }
    public string PermissionState { get; set; }
    public Type PermissionType { get; set; }
    public object PermitOnlySetInstance { get; set; }
    public string RefusedSet { get; set; }
    public string Url { get; set; }

    public override void GetObjectData(SerializationInfo info, StreamingContext context)
    {
        base.GetObjectData(info, context);
        info.AddValue("Demanded", Demanded, typeof(string));
        info.AddValue("GrantedSet", GrantedSet, typeof(string));
        info.AddValue("RefusedSet", RefusedSet, typeof(string));
        info.AddValue("Denied", DenySetInstance, typeof(string));
        info.AddValue("PermitOnly", PermitOnlySetInstance, typeof(string));
        info.AddValue("Url", Url, typeof(string));
    }
}
