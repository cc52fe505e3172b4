//! Machine code as text, with a name for each symbol, stub and exit that it uses.
//!
//! It is read back from the bytes, since those are all that saved code has.

use std::fmt::Write;

use iced_x86::{Decoder, DecoderOptions, Formatter, Instruction, IntelFormatter, Register};

use super::stubs::Stub;
use crate::backend::{Captions, MachineCode, Site, SiteTable};
use crate::ir::Reason;

struct Lister<'a> {
    code: &'a MachineCode,
    sites: &'a SiteTable,
    captions: &'a dyn Captions,
}

pub fn listing(code: &MachineCode, sites: &SiteTable, captions: &dyn Captions) -> String {
    let (lister, mut text, mut formatter) = (Lister { code, sites, captions }, String::new(), IntelFormatter::new());
    formatter.options_mut().set_space_after_operand_separator(true);
    formatter.options_mut().set_branch_leading_zeros(false);
    for instruction in lister.decode_from(0) {
        let _ = write!(text, "  {:4X}  ", instruction.ip());
        formatter.format(&instruction, &mut text);
        let mut remarks = lister.symbols_in(&instruction);
        remarks.extend(stub_of(&instruction).map(|stub| stub.caption().to_owned()));
        remarks.extend(lister.exit_of(&instruction));
        if !remarks.is_empty() {
            let _ = write!(text, "  ; {}", remarks.join("; ").replace(char::is_control, " "));
        }
        text.push('\n');
    }
    text
}

fn stub_of(instruction: &Instruction) -> Option<Stub> {
    if (instruction.memory_base(), instruction.memory_index()) != (Register::R15, Register::None) {
        return None;
    }
    Stub::ALL.into_iter().find(|stub| stub.offset() as u64 == instruction.memory_displacement64())
}

impl Lister<'_> {
    fn decode_from(&self, offset: u64) -> impl Iterator<Item = Instruction> {
        let bytes = self.code.bytes.get(offset as usize..self.code.instructions_size).unwrap_or_default();
        Decoder::with_ip(64, bytes, offset, DecoderOptions::NONE).into_iter()
    }

    /// Those in the instruction, and in the constant that it reads.
    fn symbols_in(&self, instruction: &Instruction) -> Vec<String> {
        let mut symbols = self.symbols_between(instruction.ip(), instruction.next_ip());
        if instruction.is_ip_rel_memory_operand() {
            let constant = instruction.ip_rel_memory_address();
            symbols.extend(self.symbols_between(constant, constant + 1));
        }
        symbols
    }

    fn symbols_between(&self, start: u64, end: u64) -> Vec<String> {
        let relocations = &self.code.relocations;
        let [first, last] = [start, end].map(|at| relocations.partition_point(|it| u64::from(it.offset) < at));
        relocations[first..last].iter().map(|relocation| self.captions.symbol(relocation.symbol)).collect()
    }

    /// Where the program stands at a call or an exit, or at the exit that a jump leads straight to.
    fn exit_of(&self, instruction: &Instruction) -> Option<String> {
        let site_of = |call: &Instruction| self.sites.at(call.next_ip() as u32);
        if let Some(site) = site_of(instruction) {
            return Some(self.describe(site));
        }
        let target = Some(instruction.near_branch_target()).filter(|&target| target != 0)?;
        Some(format!("to {}", self.describe(site_of(&self.decode_from(target).next()?)?)))
    }

    fn describe(&self, site: &Site) -> String {
        let method = self.captions.method(self.sites.frames[site.frame].method);
        match site.reason {
            Reason::Call => format!("call in {method}"),
            Reason::Prepare => format!("first use in {method}"),
            reason => format!("{reason} in {method}"),
        }
    }
}
