using System.Globalization;
using System.Text;
using static System.Globalization.CompareOptions;

namespace Interp;

/// <summary>What ICU must be told, in its own syntax, to treat text as .NET's options ask.</summary>
internal static class CollationRules
{
    /// <summary>The grapheme clusters of UAX #29, as far as every version of ICU can tell them.</summary>
    private const string Clusters = """
        !!chain; !!lookAheadHardBreak;
        $Control = [\p{GCB=Control} \p{GCB=CR} \p{GCB=LF}];
        $Extend = [\p{GCB=Extend}]; $Joiner = [\p{GCB=ZWJ}]; $Mark = [\p{GCB=SpacingMark}]; $Prepend = [\p{GCB=Prepend}];
        $L = [\p{GCB=L}]; $V = [\p{GCB=V}]; $T = [\p{GCB=T}]; $LV = [\p{GCB=LV}]; $LVT = [\p{GCB=LVT}];
        $Flag = [\p{GCB=Regional_Indicator}];
        $L ($L | $V | $LV | $LVT);
        ($LV | $V) ($V | $T);
        ($LVT | $T) $T;
        [^$Control] ($Extend | $Joiner | $Mark);
        $Prepend [^$Control];
        ^$Prepend* $Flag $Flag / $Flag;
        ^$Prepend* $Flag $Flag;
        .;
        """;

    /// <summary>Joined emoji and Indic conjuncts. An ICU before 63 refuses the properties that these name.</summary>
    private const string NewerClusters = """
        $Picture = [\p{Extended_Pictographic}];
        $Indic = [\p{Beng} \p{Deva} \p{Gujr} \p{Mlym} \p{Orya} \p{Telu}]; $Attached = [[$Extend - \p{ccc=0}] $Joiner];
        $Consonant = [$Indic & \p{InSC=Consonant}]; $Virama = [$Indic & \p{InSC=Virama}];
        $Consonant $Attached* $Virama $Attached* $Consonant;
        $Picture $Extend* $Joiner $Picture;
        """;

    /// <summary>A match starts and ends between grapheme clusters, or between a carriage return and a line feed.</summary>
    internal static string Boundaries => field ??= KnowsUnicode12 ? Clusters + NewerClusters : Clusters;

    /// <summary>Unicode 12 brought these two letters, and came with ICU 64.</summary>
    private static bool KnowsUnicode12 => Natives.IcuChangeCase('\uA7BB', toUpper: true) == '\uA7BA';

    /// <summary>
    /// To ICU, the kinds of kana and the widths of a character differ only as much as its cases do. So they are told apart when
    /// case is ignored and they are not, and made the same when it is the other way round.
    /// </summary>
    internal static string For(CompareOptions options)
    {
        bool seesVariants = (options & (IgnoreCase | IgnoreNonSpace)) == 0;
        string relation = seesVariants ? "=" : "<";
        var rules = new StringBuilder();
        if (seesVariants == ((options & IgnoreKanaType) != 0))
        {
            const int ToKatakana = 'ア' - 'あ';
            for (char hiragana = 'ぁ'; hiragana <= 'ゞ'; hiragana++)
            {
                if (hiragana is <= 'ゖ' or >= 'ゝ') rules.Append('&').Append(hiragana).Append(relation).Append((char)(hiragana + ToKatakana));
            }
        }
        if (seesVariants == ((options & IgnoreWidth) != 0))
        {
            for (char variant = '\uFF01'; variant <= '￦'; variant++)
            {
                if (variant is '＼' or '｟' or '｠' or 'ｰ' or 'ﾞ' or 'ﾟ') continue;
                char usual = UsualWidthOf(variant);
                if (usual == variant) continue;
                rules.Append(usual < 0x80 && !char.IsAsciiLetterOrDigit(usual) ? @"&\" : "&").Append(usual).Append(relation).Append(variant);
            }
        }
        return rules.ToString();
    }

    private static char UsualWidthOf(char variant)
    {
        char plain = Plainest(variant);
        if (variant is < '\uFFA0' or > '\uFFDC') return plain;

        // A Korean letter is plainest as part of a syllable, but its wide form is the one that stands alone.
        for (char alone = '\u3131'; alone <= '\u3164'; alone++)
        {
            if (Plainest(alone) == plain) return alone;
        }
        return variant;
    }

    private static char Plainest(char c) => Natives.IcuNormalize([c], isComposed: true, isCompatible: true) is [var only] ? only : c;
}
