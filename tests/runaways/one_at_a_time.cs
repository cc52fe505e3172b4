// Two of these arrays do not fit in 16 MB at once, so no dead register may keep one alive.
for (int turn = 0; turn < 3; turn++) Console.WriteLine(Size(new byte[10_000_000 + turn]));

static int Size(byte[] bytes) => bytes.Length;
