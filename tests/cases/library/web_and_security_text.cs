// WebUtility, SecurityElement, SecureString, and the exceptions that the framework's upper assemblies derive from.
using System.Collections;
using System.ComponentModel;
using System.Net;
using System.Runtime.InteropServices;
using System.Security;
using System.Security.Cryptography;
using System.Text;

static class Program
{
    static void Main()
    {
        string[] texts =
        [
            null, "", "plain", "<a href=\"x\">it's & so</a>", "\u007F\u009F\u00A0\u00FF\u0100\u20AC", "😀\uD800x\uDC00",
            "a b+c~d!*()-_./?%",
            "&amp;&lt&gt;&apos;&AMP;&euro;&Omega;&lang;&rang;&nope;&;&&amp;&", "&#65;&#x41;&#X1F600;&# 66 ;&#+67;&#x 1;&#;&#x;&#0;",
            "&#xD800;&#x110000;&#99999999999;&#-0;&#128;", "%41%4g%e2%82%ac%E2%82+%u0041%4", "%C3é%A9\uD800%",
        ];
        Func<string, string>[] conversions = [WebUtility.HtmlEncode, WebUtility.HtmlDecode, WebUtility.UrlEncode, WebUtility.UrlDecode];
        foreach (string text in texts)
        {
            foreach (var convert in conversions) Show(() => convert(text));
        }
        Show(() => Encoding.ASCII.GetString(WebUtility.UrlEncodeToBytes([0, 32, 65, 255], 1, 3)));
        Show(() => Convert.ToHexString(WebUtility.UrlDecodeToBytes("x%ff+%1f"u8.ToArray(), 1, 6)));
        Show(() => WebUtility.UrlEncodeToBytes(null, 0, 0));
        Show(() => WebUtility.UrlDecodeToBytes([1], 1, 1));

        var root = new SecurityElement("root", "a &amp;lt; b");
        root.AddAttribute("x", "1 &lt; 2");
        root.AddAttribute("y", "");
        root.AddChild(new SecurityElement("empty"));
        root.AddChild(new SecurityElement("inner", "text"));
        Show(root.ToString);
        Show(() => $"{root.Text}|{root.Attribute("x")}|{root.Attributes["x"]}|{root.SearchForTextOfTag("inner")}");
        Show(() => $"{root.Copy().Equal(root)} {root.Equal(root.SearchForChildByTag("empty"))} {root.SearchForChildByTag("root")}");
        Show(() => SecurityElement.Escape("<&amp;'\">"));
        Show(() => new SecurityElement("a b"));
        Show(() => root.Text = "<");
        Show(() => root.Attributes = new Hashtable { ["q"] = "\"" });
        Show(() => root.Children = [null]);
        Show(() => { root.AddAttribute("x", "again"); return 0; });

        var secret = new SecureString();
        foreach (char next in "abc") secret.AppendChar(next);
        secret.RemoveAt(0);
        secret.MakeReadOnly();
        Show(() => $"{secret.Length} {secret.IsReadOnly()} {secret.Copy().IsReadOnly()}");
        Show(() => { secret.Clear(); return 0; });
        secret.Dispose();
        Show(() => secret.Length);

        Exception[] errors =
        [
            new CryptographicException(), new CryptographicException(5), new CryptographicException((string)null),
            new CryptographicException("bad {0}", "key"), new Win32Exception(2), new Win32Exception(41), new Win32Exception(-5),
            new Win32Exception(13, "mine"), new Win32Exception("text", new Exception("inner")),
            new COMException(), new COMException("m", 7),
            new SEHException(), new InvalidComObjectException(), new InvalidOleVariantTypeException(), new MarshalDirectiveException(),
        ];
        foreach (Exception error in errors) Show(() => $"{error.HResult:X} {error}");
        Marshal.SetLastPInvokeError(13);
        (int first, int second, string said) =
            (new Win32Exception().NativeErrorCode, new Win32Exception("m").NativeErrorCode, Marshal.GetLastPInvokeErrorMessage());
        Show(() => $"{first} {second} {said} {Marshal.GetPInvokeErrorMessage(2)}");
    }

    static void Show(Func<object> action)
    {
        string text;
        try { text = action()?.ToString() ?? "null"; }
        catch (Exception e) { text = $"{e.GetType().Name} {(e as ArgumentException)?.ParamName}"; }
        Console.WriteLine(string.Concat(text.Select(next => next is >= ' ' and <= '~' ? $"{next}" : $"\\u{(int)next:X4}")));
    }
}
