//! Internal to `interp`: compiles hot methods to x86-64.
#![allow(clippy::missing_safety_doc)]
mod settings;
use interp_runtime::{code::Pc, memory::Entry, world::Method, *};
pub use settings::{Debugging, Optimization, Settings, matches};
#[derive(Clone, Copy)]
pub enum Start {
    Call,
    Loop(Pc),
}
pub enum Outcome {
    Returned,
    Escaped(Escape),
    Deoptimized(Vec<RebuiltFrame>, Option<Escape>),
}
pub struct Jit;
pub struct CompiledFrame;
impl CompiledFrame {
    pub fn methods(&self) -> Vec<(Method, Pc, usize)> {
        Vec::new()
    }
}
impl Jit {
    pub fn is_supported() -> bool {
        false
    }
    pub fn new(_: Settings) -> std::io::Result<Self> {
        Ok(Self)
    }
    pub unsafe fn attach(&self, _: &Runtime) {}
    pub fn interpreter_entry(&self) -> usize {
        0
    }
    pub fn scan_roots(&self, _: &mut dyn FnMut(&[usize])) {}
    pub fn invalidate(&self, _: &Runtime, _: CodeId, _: Assumption, _: &dyn std::fmt::Display) {}
    pub fn frames(&self, _: usize) -> Vec<CompiledFrame> {
        Vec::new()
    }
    pub fn code_for(&self, _: &Runtime, _: Method, _: Start) -> Option<usize> {
        None
    }
    pub unsafe fn run(&self, _: &Runtime, _: &Entry, _: usize, _: Start, _: *mut u64, _: *mut u64) -> Outcome {
        Outcome::Returned
    }
}
