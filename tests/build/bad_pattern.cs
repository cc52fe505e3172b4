// Has the framework throw, several calls below the program's own line.
try { _ = new System.Text.RegularExpressions.Regex("("); }
catch (ArgumentException) { }
