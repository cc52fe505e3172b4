// Debug and Trace write to the listeners that a program adds.
#define DEBUG
#define TRACE
using System.Diagnostics;

Trace.WriteLine("nobody listens");
Console.WriteLine($"{Trace.Listeners.Count} {Trace.Listeners[0].Name}");
var listener = new ConsoleTraceListener();
Trace.Listeners.Add(listener);
Trace.Listeners.Remove("Default");

Trace.WriteLine("message", "category");
Trace.Indent();
Trace.Write("one ");
Trace.WriteLine(2);
Debug.IndentSize = 2;
Debug.WriteLine("{0} and {1}", 3, 4);
Debug.WriteLineIf(args.Length == 0, $"shown {args.Length,3}", "category");
Debug.WriteIf(args.Length > 0, $"never made {args[0]}");
Trace.WriteLineIf(true, (object)null, "empty");
Trace.Unindent();

Trace.TraceInformation("count {0}", 1);
Trace.TraceWarning("not a format {0}");
Trace.Assert(args.Length > 0);
Trace.Fail("failed", "detail");
Debug.Assert(args.Length > 0, $"had {args.Length}");

listener.Filter = new EventTypeFilter(SourceLevels.Error);
listener.TraceOutputOptions = TraceOptions.LogicalOperationStack;
Trace.CorrelationManager.StartLogicalOperation("outer");
Trace.CorrelationManager.StartLogicalOperation("inner");
Trace.TraceWarning("filtered");
Trace.TraceError("passed");

string path = Path.GetTempFileName();
Trace.Listeners.Clear();
Trace.Listeners.Add(new TextWriterTraceListener(path));
Trace.AutoFlush = true;
Trace.WriteLine("in the file");
Console.Write(File.ReadAllText(path));
Trace.Close();
File.Delete(path);
