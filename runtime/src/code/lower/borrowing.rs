//! Lets a bulky value point to where it was read from, in place of a copy, if nothing can write there while it is live.
//! And lets a call put its result straight in the variable that it is assigned to.

use smallvec::{SmallVec, smallvec};

use super::bulky::{CopyToRoom, Rooms};
use crate::code::effects::{Calls, Memory, Touch};
use crate::code::{Coverage, Draft, Liveness, Op, Pc, Reg};

/// A value that is live for more ops than this keeps its copy.
const MAX_STEPS: usize = 200;

/// The registers that point into the borrowed bytes.
type Borrowers = SmallVec<[Reg; 4]>;

/// What could change the borrowed bytes.
#[derive(Clone, Copy)]
enum Threat {
    /// They are in a room of this register, and only a new value for it writes there.
    NewValueOf(Reg),
    /// Any store or call, and any other thread. Native code may write at any time, so no byte may be read twice.
    AnyWrite,
}

struct Search<'a> {
    code: &'a Draft,
    liveness: &'a Liveness,
    coverage: &'a Coverage,
    rooms: &'a Rooms,
    threat: Threat,
}

/// Gives whether any copy was dropped. Each leaves moves for tidying to remove.
pub(super) fn drop_needless_copies(code: &mut Draft, rooms: &Rooms) -> bool {
    if rooms.locals.is_empty() {
        return false;
    }
    let (liveness, coverage) = (Liveness::of(code.listing()), code.listing().coverage());
    let mut may_borrow = vec![false; code.registers.len()];
    // Later copies go first. A search then follows the moves that they have become, and so protects their values too.
    for &CopyToRoom { pc, of_value } in rooms.copies.iter().rev() {
        let Op::Copy { to, from, .. } = code.ops[pc as usize + 1] else { unreachable!("lowering noted a copy here") };
        let threat = match of_value {
            Some(value) if !may_borrow[value as usize] => Threat::NewValueOf(value),
            _ => Threat::AnyWrite,
        };
        if (Search { code, liveness: &liveness, coverage: &coverage, rooms, threat }).is_undisturbed(pc + 2, to) {
            code.ops[pc as usize] = Op::Move { dst: to, src: from };
            code.ops[pc as usize + 1] = Op::Move { dst: to, src: to };
            may_borrow[to as usize] = true;
        }
    }
    let has_redirected = return_into_variables(code, &liveness, rooms);
    shrink_unused_rooms(code, rooms);
    has_redirected || may_borrow.contains(&true)
}

/// A callee fills its room last of all, so nothing can tell that from a copy just after it has returned.
fn return_into_variables(code: &mut Draft, liveness: &Liveness, rooms: &Rooms) -> bool {
    let (joins, mut has_changed) = (code.listing().joins(), false);
    for pc in 0..code.ops.len() {
        if let [
            Op::LocalRoom { dst: room, .. },
            Op::Call(ref call),
            Op::LocalRoom { dst: address, local },
            Op::Copy { to, from, .. },
            _,
            ..,
        ] = code.ops[pc..]
            && (call.args.last(), &call.results, to) == (Some(&room), &(from..from + 1), address)
            && rooms.locals.iter().all(|room| room.local != local)
            && !joins[pc + 2]
            && !liveness.before(pc as Pc + 4).has_register(from)
        {
            code.ops[pc] = Op::LocalRoom { dst: room, local };
            code.ops[pc + 2..pc + 4].fill(Op::Move { dst: from, src: from });
            has_changed = true;
        }
    }
    has_changed
}

/// They keep their numbers, and take no bytes.
fn shrink_unused_rooms(code: &mut Draft, rooms: &Rooms) {
    let mut is_unused = vec![false; code.locals.len()];
    rooms.locals.iter().for_each(|room| is_unused[room.local as usize] = true);
    for op in &code.ops {
        if let Op::LocalRoom { local, .. } = *op {
            is_unused[local as usize] = false;
        }
    }
    code.locals_size = 0;
    for (local, is_unused) in code.locals.iter_mut().zip(is_unused) {
        (local.offset, local.size) = (code.locals_size, if is_unused { 0 } else { local.size });
        code.locals_size += local.size;
    }
}

impl Search<'_> {
    /// Follows every path from `start`, for as long as `value` or an address that is made from it is live.
    fn is_undisturbed(&self, start: Pc, value: Reg) -> bool {
        let (mut pending, mut seen): (Vec<(Pc, Borrowers)>, _) = (vec![(start, smallvec![value])], Vec::new());
        while let Some((pc, mut borrowers)) = pending.pop() {
            borrowers.retain(|&mut register| self.is_live(register, pc));
            if borrowers.is_empty() || seen.contains(&(pc, borrowers.clone())) {
                continue;
            }
            let op = &self.code.ops[pc as usize];
            let after = borrowers_after(op, &borrowers);
            if seen.len() == MAX_STEPS
                || self.disturbs(op, pc, &borrowers, &after)
                || self.is_read_by_handler(pc, &borrowers)
            {
                return false;
            }
            pending.extend(op.successors(pc).map(|next| (next, after.clone())));
            seen.push((pc, borrowers));
        }
        true
    }

    fn is_live(&self, register: Reg, pc: Pc) -> bool {
        (pc as usize) < self.code.ops.len() && self.liveness.before(pc).has_register(register)
    }

    fn is_read_by_handler(&self, pc: Pc, borrowers: &[Reg]) -> bool {
        let mut handlers = self.coverage.at(pc).iter().map(|&index| &self.code.handlers[index as usize]);
        handlers.any(|handler| borrowers.iter().any(|&it| self.is_live(it, handler.target)))
    }

    fn disturbs(&self, op: &Op, pc: Pc, before: &[Reg], after: &[Reg]) -> bool {
        match (self.threat, op) {
            (Threat::NewValueOf(value), &Op::LocalRoom { local, .. }) => {
                self.rooms.locals.iter().any(|room| room.local == local && room.owner == value)
            }
            (Threat::NewValueOf(_), _) | (Threat::AnyWrite, Op::LocalRoom { .. }) => false,
            (Threat::AnyWrite, _) => {
                let effects = op.effects();
                let calls = !matches!(effects.calls, Calls::Nothing | Calls::Runtime);
                // A loop is where another thread may get its turn.
                let loops = op.targets().iter().any(|&target| target <= pc);
                // An op reads before it writes, so the last reader may write too.
                let must_be_last = writes(effects.memory) || self.ends_reading(pc, before, after);
                calls || loops || (must_be_last && after.iter().any(|&it| self.is_live(it, pc + 1)))
            }
        }
    }

    /// The loads that one instruction is lowered to read different bytes, and so count as one reading.
    fn ends_reading(&self, pc: Pc, before: &[Reg], after: &[Reg]) -> bool {
        let (ops, origins, pc) = (&self.code.ops, &self.code.origins, pc as usize);
        let goes_on = origins.get(pc + 1) == Some(&origins[pc]) && reads_through(&ops[pc + 1], after);
        reads_through(&ops[pc], before) && !goes_on
    }
}

fn reads_through(op: &Op, borrowers: &[Reg]) -> bool {
    let mut is_used = false;
    op.for_each_use(|register| is_used |= borrowers.contains(&register));
    is_used && !matches!(op, Op::Move { .. } | Op::Offset { .. })
}

fn writes(memory: Memory) -> bool {
    match memory {
        Memory::Nothing | Memory::Address | Memory::Reads => false,
        Memory::Writes => true,
        Memory::Local(_, touch) | Memory::Static(_, touch) => matches!(touch, Touch::Write | Touch::Replace),
    }
}

/// Lowering makes an address from a bulky value only with these two ops.
fn borrowers_after(op: &Op, before: &[Reg]) -> Borrowers {
    let mut after: Borrowers = before.iter().copied().filter(|register| !op.defs().contains(register)).collect();
    if let Op::Move { dst, src } | Op::Offset { dst, base: src, .. } = *op
        && before.contains(&src)
    {
        after.push(dst);
        after.sort_unstable();
    }
    after
}
