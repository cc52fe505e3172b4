namespace System.Diagnostics;

public static class StackFrameExtensions
{
    public static bool HasMethod(this StackFrame stackFrame) => stackFrame.GetMethod() is not null;
    public static bool HasSource(this StackFrame stackFrame) => stackFrame.GetFileName() is not null;
    public static bool HasILOffset(this StackFrame stackFrame) => stackFrame.GetILOffset() != StackFrame.OFFSET_UNKNOWN;

    // On .NET too, only Native AOT has these.
    public static bool HasNativeImage(this StackFrame stackFrame) => false;
    public static nint GetNativeIP(this StackFrame stackFrame) => 0;
    public static nint GetNativeImageBase(this StackFrame stackFrame) => 0;
}
