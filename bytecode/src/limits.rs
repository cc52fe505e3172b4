//! Holds records that were made in memory to the limits that decoding holds a file's to. An error says what is malformed.

use crate::binary::{Extent, type_parts};
use crate::operands::Bounds;
use crate::{Body, HandlerKind, Instr, Label, ModuleData, Reg, Type, TypeId};

/// Checks the types of one table, which may grow between checks.
#[derive(Default)]
pub struct TypeLimits {
    /// None for a type that is too big, or has a part that does not come before it.
    extents: Vec<Option<Extent>>,
}

impl TypeLimits {
    /// The type, if following its parts stays within the limits on depth and size.
    pub fn check<'a>(&mut self, data: &'a ModuleData, id: TypeId) -> Result<&'a Type, &'static str> {
        let ty = data.types.get(id.index()).ok_or("type index")?;
        for unmeasured in &data.types[self.extents.len()..] {
            let extent = type_parts(unmeasured, data)
                .try_fold(Extent::LEAF, |whole, part| Some(whole.with_part((*self.extents.get(part.index())?)?)));
            self.extents.push(extent.filter(|extent| extent.is_allowed()));
        }
        match (ty, self.extents[id.index()]) {
            (_, None) => Err("type (too large, or nested too deeply)"),
            (Type::MultiArray { rank: 0, .. }, _) => Err("type (an array of rank 0)"),
            _ => Ok(ty),
        }
    }
}

/// Checks what [`Module::body`](crate::Module::body) promises.
pub fn check_body(body: &Body) -> Result<(), &'static str> {
    let require = |holds, what| if holds { Ok(()) } else { Err(what) };
    let has_register = |reg: Reg| (reg.0 as usize) < body.registers.len();
    let has_label = |label: Label| (label.0 as usize) < body.code.len();
    let [registers, locals, instructions] =
        [body.registers.len(), body.locals.len(), body.code.len()].map(|count| count as u32);
    let bounds = Bounds { registers, locals, instructions };
    if let Some(instr) = body.code.iter().find(|instr| !instr.is_within(bounds)) {
        let mut has_registers = instr.def().is_none_or(has_register);
        instr.for_each_use(|reg| has_registers &= has_register(reg));
        require(has_registers, "register (out of range)")?;
        require(instr.targets().iter().copied().all(has_label), "label (out of range)")?;
        return Err("local (out of range)");
    }
    require(body.code.last().is_some_and(Instr::ends), "code (it can fall off its end)")?;
    for handler in &body.handlers {
        require(handler.start <= handler.end && handler.end.0 as usize <= body.code.len(), "handler range")?;
        require(has_label(handler.target), "label (out of range)")?;
        require(has_register(handler.exception), "register (out of range)")?;
        match handler.kind {
            HandlerKind::Catch(_) => {}
            HandlerKind::Filter(entry) => require(has_label(entry), "label (out of range)")?,
            HandlerKind::Fault { state } => require(has_register(state), "register (out of range)")?,
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Builder, Def, Handler, Local, MAX_TYPE_DEPTH, Primitive};

    #[test]
    fn a_type_may_nest_only_as_deeply_as_in_a_file() {
        let (mut builder, mut limits) = (Builder::new(), TypeLimits::default());
        let mut ty = builder.ty(Type::Primitive(Primitive::I32));
        for _ in 0..MAX_TYPE_DEPTH {
            assert!(limits.check(&builder.data, ty).is_ok());
            ty = builder.ty(Type::Array(ty));
        }
        assert!(limits.check(&builder.data, ty).is_err());
    }

    #[test]
    fn a_type_that_doubles_at_each_level_is_too_large() {
        let mut builder = Builder::new();
        let generic = builder.ty(Type::Primitive(Primitive::Object));
        let ty = (0..20).fold(generic, |part, _| builder.ty(Type::Instance { generic, args: vec![part, part] }));
        assert!(TypeLimits::default().check(&builder.data, ty).is_err());
    }

    #[test]
    fn a_body_must_keep_to_its_registers_locals_and_labels() {
        let check =
            |code, handlers| check_body(&Body { registers: vec![TypeId(0)], code, handlers, ..Body::default() });
        let throw = |reg| Instr::Throw { exception: Reg(reg) };
        assert_eq!(check(vec![throw(0)], vec![]), Ok(()));
        assert_eq!(check(vec![throw(1)], vec![]), Err("register (out of range)"));
        assert_eq!(check(vec![Instr::Jump { target: Label(1) }], vec![]), Err("label (out of range)"));
        let set = Instr::LocalSet { local: Local(0), src: Reg(0) };
        assert_eq!(check(vec![set, throw(0)], vec![]), Err("local (out of range)"));
        assert_eq!(check(vec![Instr::Zero { dst: Def(Reg(0)) }], vec![]), Err("code (it can fall off its end)"));
        let kind = HandlerKind::Catch(TypeId(0));
        let handler = Handler { start: Label(0), end: Label(2), kind, target: Label(0), exception: Reg(0) };
        assert_eq!(check(vec![throw(0)], vec![handler]), Err("handler range"));
    }
}
