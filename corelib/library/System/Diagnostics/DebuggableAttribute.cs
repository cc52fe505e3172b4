namespace System.Diagnostics;

[AttributeUsage(AttributeTargets.Assembly | AttributeTargets.Module)]
public sealed class DebuggableAttribute(DebuggableAttribute.DebuggingModes modes) : Attribute
{
    [Flags]
    public enum DebuggingModes
    {
        None = 0,
        Default = 1,
        IgnoreSymbolStoreSequencePoints = 2,
        EnableEditAndContinue = 4,
        DisableOptimizations = 256,
    }

    public DebuggableAttribute(bool isJITTrackingEnabled, bool isJITOptimizerDisabled)
        : this((isJITTrackingEnabled ? DebuggingModes.Default : 0) | (isJITOptimizerDisabled ? DebuggingModes.DisableOptimizations : 0)) { }

    public DebuggingModes DebuggingFlags { get; } = modes;
    public bool IsJITTrackingEnabled => (DebuggingFlags & DebuggingModes.Default) != 0;
    public bool IsJITOptimizerDisabled => (DebuggingFlags & DebuggingModes.DisableOptimizations) != 0;
}
