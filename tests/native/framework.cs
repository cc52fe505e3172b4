// The parts of .NET that rest on its native libraries. It talks only to its own children, and to itself over loopback.
using System.ComponentModel;
using System.Diagnostics;
using System.IO.Compression;
using System.IO.MemoryMappedFiles;
using System.IO.Pipes;
using System.Net;
using System.Net.Http;
using System.Net.Sockets;
using System.Security.Cryptography;
using System.Threading.Tasks;

var packed = new MemoryStream();
using (var writer = new StreamWriter(new GZipStream(packed, CompressionLevel.Fastest))) writer.Write("there and back");
Console.WriteLine(new StreamReader(new GZipStream(new MemoryStream(packed.ToArray()), CompressionMode.Decompress)).ReadToEnd());
Console.WriteLine(Convert.ToHexString(SHA256.HashData("abc"u8)));

// The shell dies of its own signal only if it has not inherited our mask.
foreach (string script in new[] { "read word; echo $word; pwd; exit 5", "kill -TERM $$; echo survived" })
{
    using Process child = Process.Start(new ProcessStartInfo("/bin/bash", ["-c", script])
    {
        RedirectStandardInput = script.StartsWith("read"), RedirectStandardOutput = true, WorkingDirectory = "/",
    });
    if (child.StartInfo.RedirectStandardInput) child.StandardInput.WriteLine("echoed");
    Console.Write(await child.StandardOutput.ReadToEndAsync());
    await child.WaitForExitAsync();
    Console.WriteLine($"exit {child.ExitCode}");
}
try { Process.Start("/no/such/program"); }
catch (Win32Exception e) { Console.WriteLine($"error {e.NativeErrorCode}"); }

using (var sender = new AnonymousPipeServerStream(PipeDirection.Out))
using (var receiver = new AnonymousPipeClientStream(PipeDirection.In, sender.ClientSafePipeHandle))
{
    sender.WriteByte(42);
    Console.WriteLine(receiver.ReadByte());
}

using (var handle = File.OpenHandle("data", FileMode.Create, FileAccess.ReadWrite, options: FileOptions.DeleteOnClose))
{
    RandomAccess.Write(handle, [1, 2, 3], fileOffset: 10);
    using (var map = MemoryMappedFile.CreateFromFile(handle, null, 0, MemoryMappedFileAccess.ReadWrite, HandleInheritability.None, leaveOpen: true))
    using (var view = map.CreateViewAccessor()) view.Write(11, (byte)9);
    var bytes = new byte[8];
    Console.WriteLine($"{RandomAccess.Read(handle, bytes, 9)} {Convert.ToHexString(bytes)} of {RandomAccess.GetLength(handle)}");
    var stream = new FileStream(handle, FileAccess.Read);
    Console.WriteLine($"{stream.Position} {stream.CanWrite} {File.GetAttributes(handle)} {stream.SafeFileHandle == handle}");
}
Console.WriteLine(File.Exists("data"));

using var listener = new TcpListener(IPAddress.Loopback, 0);
listener.Start();
using var client = new HttpClient(new SocketsHttpHandler { UseProxy = false });
Task<string> reply = client.GetStringAsync($"http://{listener.LocalEndpoint}/page");
using TcpClient peer = await listener.AcceptTcpClientAsync();
Console.WriteLine(await new StreamReader(peer.GetStream()).ReadLineAsync());
peer.GetStream().Write("HTTP/1.1 200 OK\r\nContent-Length: 6\r\n\r\nserved"u8);
Console.WriteLine(await reply);
