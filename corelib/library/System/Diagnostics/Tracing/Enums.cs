namespace System.Diagnostics.Tracing;

public enum EventLevel { LogAlways, Critical, Error, Warning, Informational, Verbose }
public enum EventTask { None }
public enum EventChannel : byte { None, Admin = 16, Operational, Analytic, Debug }
public enum EventCommand { Update, SendManifest = -1, Enable = -2, Disable = -3 }
public enum EventFieldFormat { Default, String = 2, Boolean, Hexadecimal, Xml = 11, Json, HResult = 15 }

public enum EventOpcode
{
    Info, Start, Stop, DataCollectionStart, DataCollectionStop, Extension, Reply, Resume, Suspend, Send, Receive = 240,
}

[Flags] public enum EventTags { None }
[Flags] public enum EventFieldTags { None }
[Flags] public enum EventActivityOptions { None, Disable = 2, Recursive = 4, Detachable = 8 }
[Flags] public enum EventManifestOptions { None, Strict, AllCultures, OnlyIfNeededForRegistration = 4, AllowEventSourceOverride = 8 }
[Flags] public enum EventSourceSettings { Default, ThrowOnEventWriteErrors, EtwManifestEventFormat = 4, EtwSelfDescribingEventFormat = 8 }

[Flags]
public enum EventKeywords : long
{
    None = 0,
    All = -1,
    MicrosoftTelemetry = 1L << 49,
    WdiContext = 1L << 49,
    WdiDiagnostic = 1L << 50,
    Sqm = 1L << 51,
    AuditFailure = 1L << 52,
    AuditSuccess = 1L << 53,
    CorrelationHint = 1L << 52,
    EventLogClassic = 1L << 55,
}
