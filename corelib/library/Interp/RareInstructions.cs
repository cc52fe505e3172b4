namespace Interp;

/// <summary>The members of the x86 instruction sets that have no vector operation, done lane by lane. Lowering calls these.</summary>
internal static unsafe class RareInstructions
{
    /// <summary>A vector of either size. The upper half of a narrow one means nothing.</summary>
    internal struct Lanes
    {
        private ulong first, second, third, fourth;
    }

    /// <summary>Lanes past the count become 0, and those that the mask leaves out are never read.</summary>
    internal static Lanes Gather(Lanes kept, byte* start, Lanes indices, Lanes mask, int scale, int size, int indexSize, int count)
    {
        if (scale is not (1 or 2 or 4 or 8)) Fail.OutOfRange(nameof(scale));
        Lanes result = default;
        for (int lane = 0; lane < count; lane++)
        {
            long index = indexSize == 4 ? ((int*)&indices)[lane] : ((long*)&indices)[lane];
            byte* source = IsChosen(&mask, lane, size) ? start + index * scale : (byte*)&kept + lane * size;
            CopyLane((byte*)&result + lane * size, source, size);
        }
        return result;
    }

    internal static void MaskStore(byte* start, Lanes mask, Lanes values, int size, int count)
    {
        for (int lane = 0; lane < count; lane++)
        {
            if (IsChosen(&mask, lane, size)) CopyLane(start + lane * size, (byte*)&values + lane * size, size);
        }
    }

    /// <summary>The least of eight lanes, and then where it first is.</summary>
    internal static Lanes MinHorizontal(Lanes values)
    {
        var lanes = (ushort*)&values;
        int least = 0;
        for (int lane = 1; lane < 8; lane++)
        {
            if (lanes[lane] < lanes[least]) least = lane;
        }
        Lanes result = default;
        *(int*)&result = lanes[least] | least << 16;
        return result;
    }

    /// <summary>In each block, four bytes of the right are held against eight runs of the left. Three bits of the control say which.</summary>
    internal static Lanes MultipleSumAbsoluteDifferences(Lanes left, Lanes right, int control)
    {
        Lanes result = default;
        for (int block = 0; block < 2; block++, control >>= 3)
        {
            byte* runs = (byte*)&left + 16 * block + (control & 4), wanted = (byte*)&right + 16 * block + 4 * (control & 3);
            ushort* sums = (ushort*)&result + 8 * block;
            for (int run = 0; run < 8; run++)
            {
                for (int at = 0; at < 4; at++) sums[run] += (ushort)Math.Abs(runs[run + at] - wanted[at]);
            }
        }
        return result;
    }

    private static bool IsChosen(Lanes* mask, int lane, int size) => ((sbyte*)mask)[(lane + 1) * size - 1] < 0;

    private static void CopyLane(byte* to, byte* from, int size)
    {
        if (size == 8) *(long*)to = *(long*)from;
        else if (size == 4) *(int*)to = *(int*)from;
        else *to = *from;
    }
}
