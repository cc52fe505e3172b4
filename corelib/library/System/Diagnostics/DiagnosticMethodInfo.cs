using System.Reflection;

namespace System.Diagnostics;

public sealed class DiagnosticMethodInfo
{
    private readonly MethodBase method;

    private DiagnosticMethodInfo(MethodBase method) => this.method = method;

    public string Name => method.Name;
    public string DeclaringAssemblyName => method.Module.Assembly.FullName;
    public string DeclaringTypeName =>
        method.DeclaringType is { IsGenericType: true } type ? type.GetGenericTypeDefinition().FullName : method.DeclaringType?.FullName;

    public static DiagnosticMethodInfo Create(Delegate @delegate)
    {
        ArgumentNullException.ThrowIfNull(@delegate);
        return new(@delegate.Method);
    }

    public static DiagnosticMethodInfo Create(StackFrame frame)
    {
        ArgumentNullException.ThrowIfNull(frame);
        return frame.GetMethod() is { } method ? new(method) : null;
    }
}
