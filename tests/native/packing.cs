// Needs one of .NET's native libraries, and one of the system's.
using System.IO.Compression;
using System.Runtime.InteropServices;

var packed = new MemoryStream();
using (var packer = new DeflateStream(packed, CompressionMode.Compress)) packer.Write(new byte[abs(-1000)]);
var unpacker = new DeflateStream(new MemoryStream(packed.ToArray()), CompressionMode.Decompress);
Console.WriteLine(unpacker.ReadAtLeast(new byte[2000], 2000, throwOnEndOfStream: false));

[DllImport("libc")] static extern int abs(int value);
