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

pub use clauses::{Clause, ClauseKind};
pub use flow::{Join, UNBALANCED};
pub use glance::may_be_accessor;
use interp_bytecode::{MethodId, TypeId};
pub use op::{Call, Conversion, IlOp, Var};

use crate::error::{BodyError, BodyResult, CilError, Result, malformed};
use crate::import::Importer;
use crate::metadata::{Cursor, Token};

const RUNS_OFF_END: CilError = malformed("method code, which runs off its end");

pub struct Variable {
    pub ty: TypeId,
    /// A byref or a filter can reach it, so it cannot live in a register.
    pub in_memory: bool,
}

pub struct Method {
    pub variables: Vec<Variable>,
    pub argument_count: usize,
    /// The locals of `fixed` statements, in order.
    pub pins: Vec<Var>,
    pub result: TypeId,
    pub ops: Vec<IlOp>,
    /// The offset in the code of each operation, and of the end. They need not rise.
    pub offsets: Vec<u32>,
    /// For each operation, and for the end: present where a jump arrives, or a region starts or ends.
    pub joins: Vec<Option<Join>>,
    /// Inner clauses come first.
    pub clauses: Vec<Clause>,
}

impl Method {
    pub fn read(importer: &mut Importer, id: MethodId, bytes: &[u8]) -> BodyResult<Self> {
        if importer.is_inline_array_helper(id)? {
            return Err(BodyError::Unsupported(crate::INLINE_ARRAY_HELPER));
        }
        let mut method = Self::decode(importer, id, bytes)?;
        idioms::replace(&mut method, importer)?;
        let mut fates = match flow::trace(&mut method, importer) {
            Ok(fates) if !reorder::is_needed(&method) => fates,
            Ok(_) | Err(UNBALANCED) => {
                reorder::reorder(&mut method, importer.allowance())?;
                flow::trace(&mut method, importer)?
            }
            Err(error) => return Err(error.into()),
        };
        if stackalloc::replace(&mut method, &fates, importer)? {
            fates = flow::trace(&mut method, importer)?;
        }
        variables::place(&mut method, &fates, importer);
        Ok(method)
    }

    fn decode(importer: &mut Importer, id: MethodId, bytes: &[u8]) -> Result<Self> {
        let header = BodyHeader::read(bytes)?;
        importer.allowance().spend(header.code.len())?;
        let mut types = importer.arguments(id)?;
        let argument_count = types.len();
        let mut pins = Vec::new();
        for (ty, is_pinned) in importer.locals(header.locals)? {
            pins.extend(is_pinned.then_some(Var(types.len() as u32)));
            types.push(ty);
        }
        let (mut ops, offsets) = decode::Decoder::new(importer, header.code, argument_count, types.len()).decode()?;

        let index_of = |offset: u32| {
            let index = offsets.partition_point(|&earlier| earlier < offset);
            if offsets.get(index) == Some(&offset) { Ok(index) } else { Err(malformed("jump or exception region")) }
        };
        for target in ops.iter_mut().flat_map(IlOp::targets_mut) {
            *target = index_of(*target)? as u32;
        }
        if ops.is_empty() || ops.iter().flat_map(IlOp::targets).any(|&target| target as usize == ops.len()) {
            return Err(RUNS_OFF_END);
        }
        let clauses = clauses::read(header.sections, importer, index_of)?;
        let joins = joins_of(&ops, &clauses);
        let variables = types.into_iter().map(|ty| Variable { ty, in_memory: false }).collect();
        Ok(Self { variables, argument_count, pins, result: importer.result(id)?, ops, offsets, joins, clauses })
    }

    /// Up to `most` operations from `start`, as far as control can only run straight through them.
    pub fn straight(&self, start: usize, most: usize) -> &[IlOp] {
        let limit = self.ops.len().min(start + most);
        let end = (start + 1..limit).find(|&at| self.joins[at].is_some()).unwrap_or(limit);
        &self.ops[start.min(end)..end]
    }

    /// Puts `op` in the place of `count` operations.
    fn replace(&mut self, start: usize, count: usize, op: IlOp) {
        self.ops[start..start + count].fill(IlOp::Nop);
        self.ops[start + count - 1] = op;
    }
}

/// The length of the CIL in the method that starts with these bytes.
pub fn code_size(bytes: &[u8]) -> Result<usize> {
    Ok(BodyHeader::read(bytes)?.code.len())
}

fn joins_of(ops: &[IlOp], clauses: &[Clause]) -> Vec<Option<Join>> {
    let mut joins = vec![None; ops.len() + 1];
    let targets = ops.iter().flat_map(IlOp::targets).map(|&target| target as usize);
    for at in targets.chain(clauses.iter().flat_map(Clause::boundaries)) {
        joins[at] = Some(Join::default());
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
        let mut cursor = Cursor::new(bytes, "method header");
        let first = cursor.u8()?;
        match first & 0x3 {
            TINY => Ok(Self { code: cursor.take(usize::from(first >> 2))?, locals: Token(0), sections: None }),
            FAT => {
                cursor.take(3)?;
                let (size, locals) = (cursor.u32()? as usize, Token(cursor.u32()?));
                let code = cursor.take(size)?;
                let sections = Cursor::at(bytes, (FAT_SIZE + size).next_multiple_of(4), "exception clauses");
                Ok(Self { code, locals, sections: (first & MORE_SECTIONS != 0).then_some(sections).transpose()? })
            }
            _ => Err(cursor.error()),
        }
    }
}
