//! Visits the methods on the stack, whichever tier runs them, inlined ones included.

use std::ops::ControlFlow;

use interp_runtime::code::Pc;
use interp_runtime::world::Method;

use super::Machine;
use super::activation::{Boundary, Position, REPLACED};
use super::threads::Standing;
use crate::threaded::{Frame, Ip, Slot};

pub(super) enum Visit {
    Frame {
        method: Method,
        /// None if the method is not running an op, so that none of its handlers applies.
        pc: Option<Pc>,
        /// The address of its block of locals, if it has a filter.
        locals: usize,
    },
    /// The frames of one activation have all been visited.
    Boundary(Boundary),
}

impl Standing<'_> {
    /// Each activation's boundary and position, innermost first.
    pub fn activations(self) -> impl Iterator<Item = (Boundary, Position)> {
        let mut next = (self.thread.activation.get(), self.position);
        std::iter::from_fn(move || {
            // SAFETY: each activation lies in a native frame that is live while those within it run or wait.
            let activation = unsafe { next.0.as_ref() }?;
            Some((activation.boundary, std::mem::replace(&mut next, activation.outer).1))
        })
    }
}

impl Machine {
    /// The op that a frame is running, if it paused or called at `ip`.
    pub(super) fn pc_of(&self, frame: Frame, ip: usize) -> Option<Pc> {
        self.known_link(frame.header().entry.method)?.pc_before(Ip(ip))
    }

    /// Goes from the innermost frame outward. `visit` may run managed code.
    pub(super) fn walk<B>(&self, mut visit: impl FnMut(Visit) -> ControlFlow<B>) -> Option<B> {
        let mut activations = self.standing().activations();
        let flow = activations.try_for_each(|(boundary, Position { mut ip, mut frame, exit_sp })| {
            // SAFETY: each activation is paused at its `exit_sp`, and stays so while `visit` runs further in.
            for compiled in self.jit.iter().flat_map(|jit| unsafe { jit.frames(&self.runtime, exit_sp) }) {
                for (method, pc, locals) in compiled.methods() {
                    visit(Visit::Frame { method, pc: Some(pc), locals })?;
                }
            }
            while let Some(current) = frame {
                let header = current.header();
                if ip != REPLACED {
                    let (method, pc) = (header.entry.method, self.pc_of(current, ip));
                    let code = method.code().filter(|code| pc.is_some() && code.has_locals_block());
                    let locals = code.map_or(0, |code| current.get(Slot::locals(code)) as usize);
                    visit(Visit::Frame { method, pc, locals })?;
                }
                (ip, frame) = (header.return_ip.0, header.caller);
            }
            visit(Visit::Boundary(boundary))
        });
        flow.break_value()
    }
}
