//! A method's CIL, decoded and made ready to lower: idioms replaced, joins found, and variables placed.

mod clauses;
mod decode;
mod flow;
mod glance;
mod idioms;
mod op;
mod reorder;
mod stackalloc;
mod variables;

use bumpalo::Bump;
use bumpalo::collections::Vec as ScratchVec;
pub use clauses::{Clause, ClauseKind};
use decode::{Decoded, Decoder, Features};
pub use flow::{Join, UNBALANCED};
pub use glance::may_be_accessor;
use interp_bytecode::{MethodId, TypeId};
pub use op::{Call, Conversion, IlOp, Var};

use crate::error::{BodyError, BodyResult, Error, Result, malformed};
use crate::import::Importer;
use crate::metadata::{Cursor, Token};

pub const BAD_REGIONS: Error = malformed!("exception regions");
const RUNS_OFF_END: Error = malformed!("method code, which runs off its end");

pub struct Variable {
    pub ty: TypeId,
    /// A byref or a filter can reach it, so it cannot live in a register.
    pub in_memory: bool,
}

pub struct Method<'m> {
    /// Holds the working tables of every stage, until the method is translated.
    pub scratch: &'m Bump,
    pub variables: ScratchVec<'m, Variable>,
    pub argument_count: usize,
    /// The locals of `fixed` statements, in order.
    pub pins: Vec<Var>,
    pub result: TypeId,
    pub ops: ScratchVec<'m, IlOp<'m>>,
    /// The offset in the code of each operation, and of the end. They need not rise.
    pub offsets: ScratchVec<'m, u32>,
    /// For each operation, and for the end: present where a jump arrives, or a region starts or ends.
    pub joins: &'m mut [Option<Join>],
    /// Inner clauses come first.
    pub clauses: Vec<Clause>,
    features: Features,
}

impl<'m> Method<'m> {
    pub fn read<'a: 'm>(
        importer: &mut Importer<'a>,
        id: MethodId,
        bytes: &[u8],
        scratch: &'m Bump,
    ) -> BodyResult<Self> {
        if importer.is_inline_array_helper(id)? {
            return Err(BodyError::Unsupported(crate::INLINE_ARRAY_HELPER));
        }
        let mut method = Self::decode(importer, id, bytes, scratch)?;
        if method.features.idioms {
            idioms::replace(&mut method, importer)?;
        }
        let mut fates = match flow::trace(&mut method, importer) {
            Ok(fates) if !reorder::is_needed(&method) => fates,
            Ok(_) | Err(UNBALANCED) => {
                reorder::reorder(&mut method, importer.allowance())?;
                flow::trace(&mut method, importer)?
            }
            Err(error) => return Err(error.into()),
        };
        if method.features.stack_alloc && stackalloc::replace(&mut method, fates, importer)? {
            fates = flow::trace(&mut method, importer)?;
        }
        variables::place(&mut method, fates, importer);
        Ok(method)
    }

    fn decode<'a: 'm>(importer: &mut Importer<'a>, id: MethodId, bytes: &[u8], scratch: &'m Bump) -> Result<Self> {
        let header = BodyHeader::read(bytes)?;
        importer.allowance().spend(header.code.len())?;
        let (receiver, signature) = importer.receiver_and_signature(id)?;
        let (result, mut pins) = (signature.result, Vec::new());
        let mut variables = ScratchVec::with_capacity_in(signature.params.len() + 8, scratch);
        for &ty in receiver.iter().chain(&signature.params) {
            variables.push(Variable { ty, in_memory: false });
        }
        let argument_count = variables.len();
        importer.locals(header.locals, |ty, is_pinned| {
            if is_pinned {
                pins.push(Var(variables.len() as u32));
            }
            variables.push(Variable { ty, in_memory: false });
        })?;
        let Decoded { mut ops, offsets, jumps, features } =
            Decoder::new(importer, header.code, argument_count, variables.len(), scratch).decode()?;

        let index_of = |offset: u32| {
            let index = offsets.partition_point(|&earlier| earlier < offset);
            if offsets.get(index) == Some(&offset) { Ok(index) } else { Err(malformed!("jump or exception region")) }
        };
        for &at in &jumps {
            ops[at as usize].retarget(scratch, |offset| index_of(offset).map(|index| index as u32))?;
        }
        let jumps = || jumps.iter().map(|&at| &ops[at as usize]);
        if ops.is_empty() || jumps().any(|op| op.targets().contains(&(ops.len() as u32))) {
            return Err(RUNS_OFF_END);
        }
        let clauses = clauses::read(header.sections, importer, index_of)?;
        let joins = joins_of(ops.len(), jumps(), &clauses, scratch);
        Ok(Self { scratch, variables, argument_count, pins, result, ops, offsets, joins, clauses, features })
    }

    /// Up to `most` operations from `start`, as far as control can only run straight through them.
    #[inline]
    pub fn straight(&self, start: usize, most: usize) -> &[IlOp<'m>] {
        let limit = self.ops.len().min(start + most);
        let end = (start + 1..limit).find(|&at| self.joins[at].is_some()).unwrap_or(limit);
        &self.ops[start.min(end)..end]
    }

    /// Puts `op` in the place of `count` operations.
    fn replace(&mut self, start: usize, count: usize, op: IlOp<'m>) {
        self.ops[start..start + count].fill(IlOp::Nop);
        self.ops[start + count - 1] = op;
    }
}

/// The length of the CIL in the method that starts with these bytes.
pub fn code_size(bytes: &[u8]) -> Result<usize> {
    Ok(BodyHeader::read(bytes)?.code.len())
}

/// `jumps` has each of the `count` operations that has targets.
fn joins_of<'o, 'm>(
    count: usize,
    jumps: impl Iterator<Item = &'o IlOp<'o>>,
    clauses: &[Clause],
    scratch: &'m Bump,
) -> &'m mut [Option<Join>] {
    let joins = scratch.alloc_slice_fill_copy(count + 1, None);
    for op in jumps {
        op.targets().iter().for_each(|&target| joins[target as usize] = Some(Join::default()));
    }
    for clause in clauses {
        clause.boundaries().for_each(|at| joins[at] = Some(Join::default()));
    }
    joins
}

/// ECMA-335 II.25.4.
struct BodyHeader<'a> {
    code: &'a [u8],
    locals: Token,
    /// Starts at the exception clauses, if there are any.
    sections: Option<Cursor<'a>>,
}

impl<'a> BodyHeader<'a> {
    fn read(bytes: &'a [u8]) -> Result<Self> {
        const TINY: u8 = 0x2;
        const FAT: u8 = 0x3;
        const MORE_SECTIONS: u8 = 0x8;
        const FAT_SIZE: usize = 12;
        let mut cursor = Cursor::new(bytes, malformed!("method header"));
        let first = cursor.u8()?;
        match first & 0x3 {
            TINY => Ok(Self { code: cursor.take(usize::from(first >> 2))?, locals: Token(0), sections: None }),
            FAT => {
                cursor.take(3)?;
                let (size, locals) = (cursor.u32()? as usize, Token(cursor.u32()?));
                let code = cursor.take(size)?;
                let sections =
                    Cursor::at(bytes, (FAT_SIZE + size).next_multiple_of(4), malformed!("exception clauses"));
                Ok(Self { code, locals, sections: (first & MORE_SECTIONS != 0).then_some(sections).transpose()? })
            }
            _ => Err(cursor.error()),
        }
    }
}
