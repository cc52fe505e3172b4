namespace System;

// Until a program asks for the writer or sets one, text goes straight to the runtime. Afterwards the writer gets the same overload.
public static partial class Console
{
    public static void Write(string value)
    {
        if (output is null) Natives.WriteConsole(ConsoleWriter.Output, value);
        else output.Write(value);
    }

    public static void WriteLine(string value)
    {
        if (output is null)
        {
            Natives.WriteConsole(ConsoleWriter.Output, value);
            Natives.WriteConsole(ConsoleWriter.Output, "\n");
        }
        else
        {
            output.WriteLine(value);
        }
    }

    public static void WriteLine()
    {
        if (output is null) Natives.WriteConsole(ConsoleWriter.Output, "\n");
        else output.WriteLine();
    }

    public static void Write(bool value)
    {
        if (output is null) Write(value.ToString());
        else output.Write(value);
    }

    public static void Write(char value)
    {
        if (output is null) Write(value.ToString());
        else output.Write(value);
    }

    public static void Write(int value)
    {
        if (output is null) Write(value.ToString());
        else output.Write(value);
    }

    public static void Write(uint value)
    {
        if (output is null) Write(value.ToString());
        else output.Write(value);
    }

    public static void Write(long value)
    {
        if (output is null) Write(value.ToString());
        else output.Write(value);
    }

    public static void Write(ulong value)
    {
        if (output is null) Write(value.ToString());
        else output.Write(value);
    }

    public static void Write(float value)
    {
        if (output is null) Write(value.ToString());
        else output.Write(value);
    }

    public static void Write(double value)
    {
        if (output is null) Write(value.ToString());
        else output.Write(value);
    }

    public static void Write(decimal value)
    {
        if (output is null) Write(value.ToString());
        else output.Write(value);
    }

    public static void Write(ReadOnlySpan<char> value)
    {
        if (output is null) Write(value.ToString());
        else output.Write(value);
    }

    public static void Write(object value)
    {
        if (output is null) Write(TextOf(value));
        else output.Write(value);
    }

    public static void Write(string format, object arg0)
    {
        if (output is null) Write(string.Format(format, arg0));
        else output.Write(format, arg0);
    }

    public static void Write(string format, object arg0, object arg1)
    {
        if (output is null) Write(string.Format(format, arg0, arg1));
        else output.Write(format, arg0, arg1);
    }

    public static void Write(string format, object arg0, object arg1, object arg2)
    {
        if (output is null) Write(string.Format(format, arg0, arg1, arg2));
        else output.Write(format, arg0, arg1, arg2);
    }

    public static void Write(string format, params object[] arg)
    {
        if (output is null) Write(string.Format(format, arg ?? [null, null]));
        else output.Write(format, arg ?? [null, null]);
    }

    public static void Write(string format, params ReadOnlySpan<object> arg)
    {
        if (output is null) Write(string.Format(format, arg));
        else output.Write(format, arg);
    }

    public static void Write(char[] buffer) => Out.Write(buffer);
    public static void Write(char[] buffer, int index, int count) => Out.Write(buffer, index, count);

    public static void WriteLine(bool value)
    {
        if (output is null) WriteLine(value.ToString());
        else output.WriteLine(value);
    }

    public static void WriteLine(char value)
    {
        if (output is null) WriteLine(value.ToString());
        else output.WriteLine(value);
    }

    public static void WriteLine(int value)
    {
        if (output is null) WriteLine(value.ToString());
        else output.WriteLine(value);
    }

    public static void WriteLine(uint value)
    {
        if (output is null) WriteLine(value.ToString());
        else output.WriteLine(value);
    }

    public static void WriteLine(long value)
    {
        if (output is null) WriteLine(value.ToString());
        else output.WriteLine(value);
    }

    public static void WriteLine(ulong value)
    {
        if (output is null) WriteLine(value.ToString());
        else output.WriteLine(value);
    }

    public static void WriteLine(float value)
    {
        if (output is null) WriteLine(value.ToString());
        else output.WriteLine(value);
    }

    public static void WriteLine(double value)
    {
        if (output is null) WriteLine(value.ToString());
        else output.WriteLine(value);
    }

    public static void WriteLine(decimal value)
    {
        if (output is null) WriteLine(value.ToString());
        else output.WriteLine(value);
    }

    public static void WriteLine(ReadOnlySpan<char> value)
    {
        if (output is null) WriteLine(value.ToString());
        else output.WriteLine(value);
    }

    public static void WriteLine(object value)
    {
        if (output is null) WriteLine(TextOf(value));
        else output.WriteLine(value);
    }

    public static void WriteLine(string format, object arg0)
    {
        if (output is null) WriteLine(string.Format(format, arg0));
        else output.WriteLine(format, arg0);
    }

    public static void WriteLine(string format, object arg0, object arg1)
    {
        if (output is null) WriteLine(string.Format(format, arg0, arg1));
        else output.WriteLine(format, arg0, arg1);
    }

    public static void WriteLine(string format, object arg0, object arg1, object arg2)
    {
        if (output is null) WriteLine(string.Format(format, arg0, arg1, arg2));
        else output.WriteLine(format, arg0, arg1, arg2);
    }

    public static void WriteLine(string format, params object[] arg)
    {
        if (output is null) WriteLine(string.Format(format, arg ?? [null, null]));
        else output.WriteLine(format, arg ?? [null, null]);
    }

    public static void WriteLine(string format, params ReadOnlySpan<object> arg)
    {
        if (output is null) WriteLine(string.Format(format, arg));
        else output.WriteLine(format, arg);
    }

    public static void WriteLine(char[] buffer) => Out.WriteLine(buffer);
    public static void WriteLine(char[] buffer, int index, int count) => Out.WriteLine(buffer, index, count);

    private static string TextOf(object value) => value is IFormattable formattable ? formattable.ToString(null, null) : value?.ToString();
}
