using System.Reflection;

namespace System.Diagnostics;

[StackTraceHidden]
public class StackTrace
{
    public const int METHODS_TO_SKIP = 0;

    private readonly StackFrame[] frames;

    public StackTrace() : this(0, false) { }
    public StackTrace(bool fNeedFileInfo) : this(0, fNeedFileInfo) { }
    public StackTrace(int skipFrames) : this(skipFrames, false) { }
    public StackTrace(int skipFrames, bool fNeedFileInfo) => frames = Decode(Natives.CaptureTrace(), skipFrames, fNeedFileInfo);
    public StackTrace(Exception e) : this(e, 0, false) { }
    public StackTrace(Exception e, bool fNeedFileInfo) : this(e, 0, fNeedFileInfo) { }
    public StackTrace(Exception e, int skipFrames) : this(e, skipFrames, false) { }
    public StackTrace(Exception e, int skipFrames, bool fNeedFileInfo) =>
        frames = Decode((e ?? throw new ArgumentNullException(nameof(e))).trace ?? [], skipFrames, fNeedFileInfo);
    public StackTrace(StackFrame frame) => frames = [frame];
    public StackTrace(IEnumerable<StackFrame> frames) => this.frames = [.. frames ?? throw new ArgumentNullException(nameof(frames))];

    public virtual int FrameCount => frames.Length;

    public virtual StackFrame GetFrame(int index) => (uint)index < (uint)frames.Length ? frames[index] : null;
    public virtual StackFrame[] GetFrames() => [.. frames];

    public override string ToString()
    {
        StackFrame[] known = Array.FindAll(frames, frame => frame?.GetMethod() is not null);
        return string.Join('\n', Array.ConvertAll(known, frame => frame.TraceLine)) + "\n";
    }

    private static StackFrame[] Decode(long[] trace, int skipFrames, bool withSource)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(skipFrames);
        long[] shown = Array.FindAll(trace, frame => Natives.FrameMethod(frame) != 0);
        return Array.ConvertAll(shown[Math.Min(skipFrames, shown.Length)..], frame => new StackFrame(frame, withSource));
    }
}

/// <summary>Offsets and columns are not kept.</summary>
[StackTraceHidden]
public class StackFrame
{
    public const int OFFSET_UNKNOWN = -1;

    /// <summary>Zero if there is no such frame.</summary>
    private readonly long word;
    private readonly string file;
    private readonly int line, column;

    public StackFrame() : this(0, false) { }
    public StackFrame(bool needFileInfo) : this(0, needFileInfo) { }
    public StackFrame(int skipFrames) : this(skipFrames, false) { }
    public StackFrame(int skipFrames, bool needFileInfo) : this(Find(Natives.CaptureTrace(), skipFrames), needFileInfo) { }
    public StackFrame(string fileName, int lineNumber) : this() => (file, line) = (fileName, lineNumber);
    public StackFrame(string fileName, int lineNumber, int colNumber) : this(fileName, lineNumber) => column = colNumber;

    internal StackFrame(long word, bool withSource)
    {
        this.word = word;
        if (withSource) (file, line) = (Natives.FrameFile(word), Natives.FrameLine(word));
    }

    internal string TraceLine => Natives.FormatTrace([word], false) + (file is null ? "" : $" in {file}:line {line}");

    public virtual MethodBase GetMethod() => MethodBase.Of(Natives.FrameMethod(word));
    public virtual string GetFileName() => file;
    public virtual int GetFileLineNumber() => line;
    public virtual int GetFileColumnNumber() => column;
    public virtual int GetILOffset() => OFFSET_UNKNOWN;
    public virtual int GetNativeOffset() => OFFSET_UNKNOWN;

    public override string ToString() => GetMethod() is not { } method ? "<null>\n"
        : $"{method.Name} at offset <offset unknown> in file:line:column {file ?? "<filename unknown>"}:{line}:{column}\n";

    /// <summary>The word of the frame that follows <paramref name="skipFrames"/> shown ones, or zero.</summary>
    internal static long Find(ReadOnlySpan<long> trace, int skipFrames)
    {
        foreach (long frame in trace)
        {
            if (Natives.FrameMethod(frame) != 0 && skipFrames-- == 0) return frame;
        }
        return 0;
    }
}
