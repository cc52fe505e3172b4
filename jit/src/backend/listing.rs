//! Machine code as text, with a name for each symbol, stub and exit that it uses.

use std::fmt::Write;

use iced_x86::{Decoder, DecoderOptions, Formatter, Instruction, IntelFormatter, Register};

use super::stubs::Stub;
use super::{MachineCode, Site};

impl MachineCode {
    pub fn listing(&self) -> String {
        let (mut text, mut formatter) = (String::new(), IntelFormatter::new());
        formatter.options_mut().set_space_after_operand_separator(true);
        formatter.options_mut().set_branch_leading_zeros(false);
        for instruction in self.decode_from(0) {
            let _ = write!(text, "  {:4X}  ", instruction.ip());
            formatter.format(&instruction, &mut text);
            let remarks: Vec<_> = self.names_in(&instruction).chain(self.exit_of(&instruction)).collect();
            if !remarks.is_empty() {
                let _ = write!(text, "  ; {}", remarks.join("; ").replace(char::is_control, " "));
            }
            text.push('\n');
        }
        text
    }

    fn decode_from(&self, offset: u64) -> impl Iterator<Item = Instruction> {
        let bytes = self.bytes.get(offset as usize..self.instructions_size).unwrap_or_default();
        Decoder::with_ip(64, bytes, offset, DecoderOptions::NONE).into_iter()
    }

    /// Those of the symbols in the instruction or in the constant that it reads, and of the stub that it goes to.
    fn names_in(&self, instruction: &Instruction) -> impl Iterator<Item = String> {
        let constant = instruction.is_ip_rel_memory_operand().then(|| instruction.ip_rel_memory_address());
        let ranges = std::iter::once(instruction.ip()..instruction.next_ip()).chain(constant.map(|at| at..at + 1));
        let relocations = ranges.flat_map(|range| {
            let first = self.relocations.partition_point(|it| u64::from(it.offset) < range.start);
            self.relocations[first..].iter().take_while(move |it| u64::from(it.offset) < range.end)
        });
        let is_in_context = (instruction.memory_base(), instruction.memory_index()) == (Register::R15, Register::None);
        let stub = Stub::name_at(instruction.memory_displacement64() as usize).filter(|_| is_in_context);
        relocations.map(|it| self.symbols[it.symbol.0 as usize].0.to_string()).chain(stub.map(str::to_owned))
    }

    /// Where the program stands at a call or an exit, or at the exit that a jump leads straight to.
    fn exit_of(&self, instruction: &Instruction) -> Option<String> {
        let site_of = |call: &Instruction| {
            let index = self.sites.binary_search_by_key(&call.next_ip(), |site| site.offset.into());
            index.ok().map(|index| &self.sites[index])
        };
        let target = Some(instruction.near_branch_target()).filter(|&target| target != 0);
        let reached = || site_of(&self.decode_from(target?).next()?).map(|site| format!("to {}", site.describe()));
        site_of(instruction).map(Site::describe).or_else(reached)
    }
}
