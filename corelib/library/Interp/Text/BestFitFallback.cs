using System.Text;

namespace Interp;

/// <summary>What Latin-1 writes for a character that it lacks: one that looks like it, or else a question mark.</summary>
internal sealed class BestFitFallback : EncoderFallback
{
    private const string Missing =
        "ĀāĂăĄąĆćĈĉĊċČčĎďĐđĒēĔĕĖėĘęĚěĜĝĞğĠġĢģĤĥĦħĨĩĪīĬĭĮįİıĴĵĶķĹĺĻļĽľŁłŃńŅņŇňŌōŎŏŐőŒœŔŕŖŗŘřŚśŜŝŞşŠšŢţŤťŦŧŨũŪūŬŭŮůŰűŲųŴŵŶŷŸŹźŻżŽžƀ"
        + "ƉƑƒƗƚƟƠơƫƮƯưƶǍǎǏǐǑǒǓǔǕǖǗǘǙǚǛǜǞǟǤǥǦǧǨǩǪǫǬǭǰɡ\u02B9\u02BA\u02BC\u02C4\u02C6\u02C8\u02CB\u02CD\u02DC\u0300\u0302\u0303\u030E"
        + "\u0331\u0332\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2010\u2011\u2013\u2014\u2018\u2019\u201A\u201C\u201D\u201E\u2022"
        + "\u2026\u2032\u2035\u2039\u203A\u2122";
    private const string Similar =
        "AaAaAaCcCcCcCcDdDdEeEeEeEeEeGgGgGgGgHhHhIiIiIiIiIiJjKkLlLlLlLlNnNnNnOoOoOoOoRrRrRrSsSsSsSsTtTtTtUuUuUuUuUuUuWwYyYZzZzZzb"
        + "DFfIlOOotTUuzAaIiOoUuUuUuUuUuAaGgGgKkOoOojg'\"'^^'`_~`^~\"__       ----'',\"\"\"..'`<>T";

    public override int MaxCharCount => 1;

    public override EncoderFallbackBuffer CreateFallbackBuffer() => new Buffer();
    public override bool Equals(object value) => value is BestFitFallback;
    public override int GetHashCode() => MaxCharCount;

    internal override string Replace(int codePoint, int index, ref EncoderFallbackBuffer buffer) => Nearest(codePoint);

    private static string Nearest(int codePoint) => codePoint switch
    {
        > char.MaxValue => "??",
        >= '！' and <= '～' and not '？' => ((char)(codePoint - '！' + '!')).ToString(),
        _ => Missing.IndexOf((char)codePoint) is >= 0 and var place ? Similar[place].ToString() : "?",
    };

    private sealed class Buffer : EncoderFallbackBuffer
    {
        private Replay replay;

        public override int Remaining => replay.Remaining;

        public override bool Fallback(char charUnknown, int index) => replay.Start(Nearest(charUnknown));
        public override bool Fallback(char charUnknownHigh, char charUnknownLow, int index) =>
            replay.Start(Nearest(char.ConvertToUtf32(charUnknownHigh, charUnknownLow)));
        public override char GetNextChar() => replay.Next();
        public override bool MovePrevious() => replay.StepBack();
    }
}
