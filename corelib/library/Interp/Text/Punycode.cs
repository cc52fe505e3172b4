using System.Text;

namespace Interp;

/// <summary>RFC 3492, which writes any text as its ASCII part and then the places and values of the rest.</summary>
internal static class Punycode
{
    private const int Base = 36, LeastThreshold = 1, MostThreshold = 26, Skew = 38, Damp = 700, FirstBias = 72, FirstCode = 0x80;
    private const string Digits = "abcdefghijklmnopqrstuvwxyz0123456789";

    internal static string Encode(List<int> codes)
    {
        var text = new StringBuilder();
        foreach (int code in codes.FindAll(code => code < FirstCode)) text.Append((char)code);
        int basic = text.Length, done = basic, bias = FirstBias, delta = 0;
        if (basic > 0) text.Append('-');
        for (int current = FirstCode; done < codes.Count; current++, delta++)
        {
            int least = int.MaxValue;
            foreach (int code in codes) least = code >= current ? Math.Min(least, code) : least;
            (delta, current) = (delta + (least - current) * (done + 1), least);
            foreach (int code in codes)
            {
                if (code < current) delta++;
                if (code != current) continue;
                int rest = delta;
                for (int place = Base, threshold; rest >= (threshold = Threshold(place, bias)); place += Base)
                {
                    text.Append(Digits[threshold + (rest - threshold) % (Base - threshold)]);
                    rest = (rest - threshold) / (Base - threshold);
                }
                text.Append(Digits[rest]);
                (bias, delta) = (Adapt(delta, done + 1, done == basic), 0);
                done++;
            }
        }
        return text.ToString();
    }

    /// <summary>Null if the text is not Punycode.</summary>
    internal static string Decode(string text)
    {
        int dash = text.LastIndexOf('-'), bias = FirstBias;
        var characters = new List<string>();
        foreach (char basic in text.AsSpan(0, Math.Max(dash, 0))) characters.Add(basic.ToString().ToLowerInvariant());
        long code = FirstCode, position = 0;
        for (int at = dash + 1; at < text.Length; position++)
        {
            long before = position, weight = 1;
            for (int place = Base; ; place += Base)
            {
                int digit = at < text.Length ? Digits.IndexOf(char.ToLowerInvariant(text[at++])) : -1, threshold = Threshold(place, bias);
                position += digit * weight;
                if (digit < 0 || position > int.MaxValue) return null;
                if (digit < threshold) break;
                weight *= Base - threshold;
            }
            bias = Adapt((int)(position - before), characters.Count + 1, before == 0);
            (code, position) = (code + position / (characters.Count + 1), position % (characters.Count + 1));
            if (code > int.MaxValue || !Rune.IsValid((int)code)) return null;
            characters.Insert((int)position, char.ConvertFromUtf32((int)code));
        }
        return dash == text.Length - 1 ? null : string.Concat(characters);
    }

    private static int Threshold(int place, int bias) => Math.Clamp(place - bias, LeastThreshold, MostThreshold);

    private static int Adapt(int delta, int count, bool isFirst)
    {
        const int Range = Base - LeastThreshold;
        delta /= isFirst ? Damp : 2;
        delta += delta / count;
        int bias = 0;
        for (; delta > Range * MostThreshold / 2; bias += Base) delta /= Range;
        return bias + (Range + 1) * delta / (delta + Skew);
    }
}
