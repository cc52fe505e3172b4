//! The processor's instructions on vectors, and their encoding.
//!
//! They all have one form, so each is a row of a table. `dynasm!` would need a copy for each width and kind of address.

use std::fmt;

use super::inst::{Address, Inst, Rm};
use super::registers::{RBP, RSP, Xmm};

/// The prefix that the VEX prefix stands for.
#[derive(Clone, Copy)]
enum Prefix {
    None = 0,
    P66 = 1,
    F3 = 2,
    F2 = 3,
}

#[derive(Clone, Copy)]
enum Map {
    M0F = 1,
    M38 = 2,
    M3A = 3,
}

#[derive(Clone, Copy)]
struct Opcode {
    prefix: Prefix,
    map: Map,
    byte: u8,
    /// The bit that the manuals call W.
    w: u8,
    /// What takes the place of the first register, in an instruction that has only two.
    extension: Option<u8>,
}

macro_rules! mnemonics {
    ($($prefix:ident $map:ident $w:literal { $($name:ident $byte:literal $(/ $extension:literal)?),* $(,)? })*) => {
        /// Where one name has several encodings, a suffix tells them apart.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Mnemonic {
            $($($name,)*)*
        }

        impl Mnemonic {
            #[cfg(test)]
            pub const ALL: &[Self] = &[$($(Self::$name,)*)*];

            fn opcode(self) -> Opcode {
                match self {
                    $($(Self::$name => Opcode {
                        prefix: Prefix::$prefix,
                        map: Map::$map,
                        byte: $byte,
                        w: $w,
                        extension: None $(.or(Some($extension)))?,
                    },)*)*
                }
            }
        }
    };
}

mnemonics! {
    None M0F 0 {
        Vmovups 0x10, VmovupsStore 0x11, Vmovmskps 0x50, Vsqrtps 0x51, Vaddps 0x58, Vmulps 0x59, Vcvtps2pd 0x5a,
        Vcvtdq2ps 0x5b, Vsubps 0x5c, Vminps 0x5d, Vdivps 0x5e, Vmaxps 0x5f, Vcmpps 0xc2,
    }
    P66 M0F 0 {
        Vmovmskpd 0x50, Vsqrtpd 0x51, Vaddpd 0x58, Vmulpd 0x59, Vcvtpd2ps 0x5a, Vsubpd 0x5c, Vminpd 0x5d, Vdivpd 0x5e,
        Vmaxpd 0x5f, Vhaddpd 0x7c, Vhsubpd 0x7d, Vcmppd 0xc2, Vcvttpd2dq 0xe6,
        Vpunpcklbw 0x60, Vpunpcklwd 0x61, Vpunpckldq 0x62, Vpunpcklqdq 0x6c,
        Vpunpckhbw 0x68, Vpunpckhwd 0x69, Vpunpckhdq 0x6a, Vpunpckhqdq 0x6d,
        Vpacksswb 0x63, Vpackuswb 0x67, Vpackssdw 0x6b, Vpshufd 0x70, Vpmovmskb 0xd7, Vmovd 0x6e,
        Vpcmpgtb 0x64, Vpcmpgtw 0x65, Vpcmpgtd 0x66, Vpcmpeqb 0x74, Vpcmpeqw 0x75, Vpcmpeqd 0x76,
        VpsrlwImm 0x71 / 2, VpsrawImm 0x71 / 4, VpsllwImm 0x71 / 6,
        VpsrldImm 0x72 / 2, VpsradImm 0x72 / 4, VpslldImm 0x72 / 6, VpsrlqImm 0x73 / 2, VpsllqImm 0x73 / 6,
        Vpsrlw 0xd1, Vpsrld 0xd2, Vpsrlq 0xd3, Vpsraw 0xe1, Vpsrad 0xe2, Vpsllw 0xf1, Vpslld 0xf2, Vpsllq 0xf3,
        Vpaddb 0xfc, Vpaddw 0xfd, Vpaddd 0xfe, Vpaddq 0xd4, Vpsubb 0xf8, Vpsubw 0xf9, Vpsubd 0xfa, Vpsubq 0xfb,
        Vpaddsb 0xec, Vpaddsw 0xed, Vpaddusb 0xdc, Vpaddusw 0xdd, Vpsubsb 0xe8, Vpsubsw 0xe9, Vpsubusb 0xd8,
        Vpsubusw 0xd9, Vpminub 0xda, Vpminsw 0xea, Vpmaxub 0xde, Vpmaxsw 0xee, Vpavgb 0xe0, Vpavgw 0xe3,
        Vpmullw 0xd5, Vpmulhuw 0xe4, Vpmulhw 0xe5, Vpmuludq 0xf4, Vpmaddwd 0xf5, Vpsadbw 0xf6,
        Vpand 0xdb, Vpandn 0xdf, Vpor 0xeb, Vpxor 0xef,
    }
    P66 M0F 1 { Vmovq 0x6e }
    F3 M0F 0 { Vcvttps2dq 0x5b, Vcvtdq2pd 0xe6 }
    F2 M0F 0 { Vhaddps 0x7c, Vhsubps 0x7d }
    P66 M38 0 {
        Vpshufb 0x00, Vphaddw 0x01, Vphaddd 0x02, Vphaddsw 0x03, Vpmaddubsw 0x04, Vphsubw 0x05, Vphsubd 0x06,
        Vphsubsw 0x07, Vpsignb 0x08, Vpsignw 0x09, Vpsignd 0x0a, Vpmulhrsw 0x0b, Vpermilps 0x0c, Vptest 0x17,
        Vpabsb 0x1c, Vpabsw 0x1d, Vpabsd 0x1e,
        Vpmovsxbw 0x20, Vpmovsxbd 0x21, Vpmovsxbq 0x22, Vpmovsxwd 0x23, Vpmovsxwq 0x24, Vpmovsxdq 0x25,
        Vpmovzxbw 0x30, Vpmovzxbd 0x31, Vpmovzxbq 0x32, Vpmovzxwd 0x33, Vpmovzxwq 0x34, Vpmovzxdq 0x35,
        Vpmuldq 0x28, Vpcmpeqq 0x29, Vpackusdw 0x2b, Vpermd 0x36, Vpcmpgtq 0x37, Vpmulld 0x40,
        Vpminsb 0x38, Vpminsd 0x39, Vpminuw 0x3a, Vpminud 0x3b, Vpmaxsb 0x3c, Vpmaxsd 0x3d, Vpmaxuw 0x3e, Vpmaxud 0x3f,
        Vpsrlvd 0x45, Vpsravd 0x46, Vpsllvd 0x47, Vfmadd231ps 0xb8,
        Vpbroadcastb 0x78, Vpbroadcastw 0x79, Vpbroadcastd 0x58, Vpbroadcastq 0x59,
    }
    P66 M38 1 { Vpsrlvq 0x45, Vpsllvq 0x47, Vfmadd231pd 0xb8 }
    P66 M3A 0 {
        Vpblendd 0x02, Vroundps 0x08, Vroundpd 0x09, Vinsertps 0x21, Vinserti128 0x38, Vextracti128 0x39,
        Vblendvps 0x4a, Vblendvpd 0x4b, Vpblendvb 0x4c,
    }
    P66 M3A 1 { Vpextrq 0x16, Vpinsrq 0x22 }
    F2 M38 0 { Pdep 0xf5 }
    F2 M38 1 { PdepWide 0xf5 }
    F3 M38 0 { Pext 0xf5 }
    F3 M38 1 { PextWide 0xf5 }
}

/// Registers are only numbers here. The mnemonic says of which class each is, and which is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VectorInst {
    pub mnemonic: Mnemonic,
    pub is_wide: bool,
    pub first: u8,
    /// 0 if the instruction has none.
    pub second: u8,
    pub rm: Rm<u8>,
    pub immediate: Option<u8>,
}

const LONG_VEX: u8 = 0xc4;
const REGISTER_MODE: u8 = 0xc0;
const DWORD_DISPLACEMENT: u8 = 0x80;

impl VectorInst {
    pub fn new(mnemonic: Mnemonic, is_wide: bool, first: u8, second: u8, rm: Rm<u8>) -> Self {
        Self { mnemonic, is_wide, first, second, rm, immediate: None }
    }

    /// Writes the longest form, as [`shorten`](super::shorten) expects.
    pub fn encode(self, out: &mut Vec<u8>) {
        let Opcode { prefix, map, byte, w, extension } = self.mnemonic.opcode();
        let first = extension.unwrap_or(self.first);
        // With the number of `rsp` as its index, an address has none. With no displacement, `rbp` means the instruction.
        let (mode, base, index, scale) = match self.rm {
            Rm::Reg(register) => (REGISTER_MODE, register, 0, 1),
            Rm::Mem(Address::Label(_)) => (0, RBP.0, 0, 1),
            Rm::Mem(Address::Based { base, index: None, .. }) => (DWORD_DISPLACEMENT, base.0, RSP.0, 1),
            Rm::Mem(Address::Based { base, index: Some((index, scale)), .. }) => {
                (DWORD_DISPLACEMENT, base.0, index.0, scale as u8)
            }
        };
        let (low, is_low) = (|register: u8| register & 7, |register: u8| u8::from(register < 8));
        out.extend([
            LONG_VEX,
            is_low(first) << 7 | is_low(index) << 6 | is_low(base) << 5 | map as u8,
            w << 7 | (15 - self.second) << 3 | u8::from(self.is_wide) << 2 | prefix as u8,
            byte,
        ]);
        match self.rm {
            Rm::Reg(_) => out.push(mode | low(first) << 3 | low(base)),
            Rm::Mem(Address::Label(_)) => out.extend([mode | low(first) << 3 | low(base), 0, 0, 0, 0]),
            Rm::Mem(Address::Based { offset, .. }) => {
                out.extend([mode | low(first) << 3 | RSP.0, (scale.ilog2() as u8) << 6 | low(index) << 3 | low(base)]);
                out.extend(offset.to_le_bytes());
            }
        }
        out.extend(self.immediate);
    }
}

impl fmt::Display for Mnemonic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = format!("{self:?}");
        let suffix = name[1..].find(char::is_uppercase).map_or(name.len(), |at| at + 1);
        f.write_str(&name[..suffix].to_lowercase())
    }
}

/// In the order of the encoding, which is not always Intel's.
impl fmt::Display for VectorInst {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{} #{}, #{}, ", self.mnemonic, if self.is_wide { 256 } else { 128 }, self.first, self.second)?;
        match self.rm {
            Rm::Reg(register) => write!(f, "#{register}")?,
            Rm::Mem(address) => write!(f, "{address}")?,
        }
        self.immediate.map_or(Ok(()), |immediate| write!(f, ", {immediate}"))
    }
}

pub fn load(is_wide: bool, dst: Xmm, src: Rm<u8>) -> Inst {
    Inst::Vector(VectorInst::new(Mnemonic::Vmovups, is_wide, dst.0, 0, src))
}

pub fn store(is_wide: bool, dst: Address, src: Xmm) -> Inst {
    Inst::Vector(VectorInst::new(Mnemonic::VmovupsStore, is_wide, src.0, 0, Rm::Mem(dst)))
}
