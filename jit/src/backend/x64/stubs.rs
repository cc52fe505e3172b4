//! The few routines through which control passes between Rust and compiled code.

use std::mem::offset_of;

use interp_runtime::memory::{Context, VmLinks};

use super::abi::{FLOAT_ARGUMENTS, INTEGER_ARGUMENTS, TransferIndex};
use super::assemble::Assembler;
use super::inst::Inst::*;
use super::inst::Precision::Double;
use super::inst::Rm::{Mem, Reg};
use super::inst::Width::{W32, W64};
use super::inst::{Address, AluOp, Cc, Imm, Label, Rm, Size};
use super::registers::*;
use super::vector::{self, Mnemonic, VectorInst};

/// The numbers are indices into the context's table of stubs.
#[derive(Clone, Copy)]
pub enum Stub {
    /// The entry of every method that is not compiled.
    Interpret = 0,
    /// Called at an exit.
    Exit = 1,
    // These keep every register. They take `r11` and the context's `helper_argument`, and answer in `r11`.
    Allocate = 2,
    InstanceOf = 3,
    FitsArray = 4,
    FindMethod = 5,
}

impl Stub {
    pub(super) const ALL: [Self; 6] =
        [Self::Interpret, Self::Exit, Self::Allocate, Self::InstanceOf, Self::FitsArray, Self::FindMethod];

    pub fn index(self) -> usize {
        self as usize
    }

    /// That of its address, in the context.
    pub(super) fn offset(self) -> usize {
        VmLinks::STUBS_OFFSET + 8 * self.index()
    }

    pub(super) fn cell(self) -> Rm<Gpr> {
        Mem(Address::in_context(self.offset()))
    }

    /// What a listing calls it.
    pub(super) fn caption(self) -> &'static str {
        match self {
            Self::Interpret => "interpret",
            Self::Exit => "exit",
            Self::Allocate => "allocate",
            Self::InstanceOf => "test the class",
            Self::FitsArray => "test the array store",
            Self::FindMethod => "find the method",
        }
    }
}

/// Every register at an exit, by number.
#[repr(C)]
pub struct SavedRegisters {
    pub integers: [u64; COUNT as usize],
    floats: [[u8; 32]; COUNT as usize],
}

impl SavedRegisters {
    pub const ZEROS: Self = Self { integers: [0; _], floats: [[0; _]; _] };

    /// The word that starts so many bytes into a float register. Past the register's end, it has zeros.
    pub fn float(&self, register: u8, start: u8) -> u64 {
        let bytes = self.floats[usize::from(register)].iter().skip(start.into()).take(8);
        bytes.rev().fold(0, |word, &byte| word << 8 | u64::from(byte))
    }
}

/// What an exit gives in place of an address, to go on with every register as it was. Only a count can do that.
pub const STAY: usize = 0;

pub type Helper = unsafe extern "C" fn(&Context, u64, u64) -> u64;

/// The Rust functions behind the stubs. The first two give the address of the return address to go on at.
pub struct Callbacks {
    pub interpret: unsafe extern "C" fn(&Context, u32) -> usize,
    pub exit: unsafe extern "C" fn(&Context, &mut SavedRegisters) -> usize,
    pub allocate: Helper,
    pub instance_of: Helper,
    pub fits_array: Helper,
    pub find_method: Helper,
}

/// Calls compiled code with the arguments in the transfer words, and leaves its results there.
pub type Trampoline = unsafe extern "C" fn(context: &Context, code: usize, entry: u32);

/// Offsets within `bytes`.
pub struct Stubs {
    pub bytes: Vec<u8>,
    /// By the index of each stub.
    pub table: [usize; Stub::ALL.len()],
    pub trampoline: usize,
    /// The return address below the outermost frame of a run of compiled ones.
    pub trampoline_return: usize,
    /// What the return address into an invalidated frame is replaced by.
    pub invalidated_return: usize,
}

pub(super) const HELPER_ARGUMENT: Address = Address::in_context(offset_of!(Context, thread.helper_argument));
const EXIT_SP: Address = Address::in_context(offset_of!(Context, thread.exit_sp));
const SAVED_SIZE: Imm = Imm::Number(size_of::<SavedRegisters>() as i32);
/// Those that C expects to be kept, and one more to align the stack.
const KEPT_FOR_C: [Gpr; 7] = [RBX, RBP, R12, R13, R14, CONTEXT, RAX];

pub fn generate(callbacks: &Callbacks) -> Stubs {
    let mut out = Assembler::default();
    // Methods' entries already hold this one's address, which is that of the first byte.
    let interpret = out.interpret(callbacks.interpret as usize);
    let (trampoline, trampoline_return) = out.trampoline();
    // Stepping back over the address that was just returned through makes this look like any other exit.
    let invalidated_return = out.here();
    out.emit(AluImm(AluOp::Sub, W64, Reg(RSP), Imm::Number(8)));
    let labels = [
        (Stub::Exit, out.exit(callbacks.exit as usize)),
        (Stub::Interpret, interpret),
        (Stub::Allocate, out.helper(callbacks.allocate)),
        (Stub::InstanceOf, out.helper(callbacks.instance_of)),
        (Stub::FitsArray, out.helper(callbacks.fits_array)),
        (Stub::FindMethod, out.helper(callbacks.find_method)),
    ];
    let (code, mut table) = (out.assemble(), [0; _]);
    for (stub, label) in labels {
        table[stub.index()] = code.offset_of(label);
    }
    Stubs {
        table,
        trampoline: code.offset_of(trampoline),
        trampoline_return: code.offset_of(trampoline_return),
        invalidated_return: code.offset_of(invalidated_return),
        bytes: code.bytes,
    }
}

fn integer_arguments() -> impl Iterator<Item = (Gpr, Address)> {
    INTEGER_ARGUMENTS.into_iter().zip((0..).map(transfer_word))
}

fn float_arguments() -> impl Iterator<Item = (Xmm, Address)> {
    (0..FLOAT_ARGUMENTS as u8).map(Xmm).zip((INTEGER_ARGUMENTS.len()..).map(transfer_word))
}

fn transfer_word(index: usize) -> Address {
    Address::in_context(TransferIndex(index).offset())
}

/// Where the two registers of this number are, in a [`SavedRegisters`] at the stack pointer.
fn saved(number: u8) -> [Address; 2] {
    [(offset_of!(SavedRegisters, integers), 8), (offset_of!(SavedRegisters, floats), 32)]
        .map(|(first, size)| Address::at(RSP, first as i32 + size * i32::from(number)))
}

impl Assembler {
    fn here(&mut self) -> Label {
        let label = self.new_label();
        self.bind(label);
        label
    }

    /// Also gives where the code that it calls returns to.
    fn trampoline(&mut self) -> (Label, Label) {
        let start = self.here();
        KEPT_FOR_C.into_iter().for_each(|register| self.emit(Push(register)));
        self.emit(Mov(W64, CONTEXT, Reg(RDI)));
        self.emit(Mov(W64, SCRATCH, Reg(RSI)));
        self.emit(Mov(W32, RAX, Reg(RDX)));
        self.load_arguments();
        self.emit(Call(Reg(SCRATCH)));
        let returned = self.here();
        self.store_arguments();
        KEPT_FOR_C.into_iter().rev().for_each(|register| self.emit(Pop(register)));
        self.emit(Ret);
        (start, returned)
    }

    fn interpret(&mut self, function: usize) -> Label {
        let start = self.here();
        self.store_arguments();
        self.emit(Store(Size::Qword, EXIT_SP, RSP));
        self.emit(Mov(W32, RSI, Reg(RAX)));
        self.clear_kept_registers();
        self.call_rust(function);
        self.go_on();
        start
    }

    fn exit(&mut self, function: usize) -> Label {
        let start = self.here();
        self.emit(Store(Size::Qword, EXIT_SP, RSP));
        self.save_registers();
        self.emit(Mov(W64, RSI, Reg(RSP)));
        self.clear_kept_registers();
        self.call_rust(function);
        let stays = self.new_label();
        self.emit(AluImm(AluOp::Cmp, W64, Reg(RAX), Imm::Number(STAY as i32)));
        self.emit(JumpIf(Cc::Equal, stays));
        self.go_on();
        self.bind(stays);
        self.restore_registers();
        self.emit(Ret);
        start
    }

    fn helper(&mut self, function: Helper) -> Label {
        let start = self.here();
        self.save_registers();
        self.emit(Mov(W64, RSI, Reg(SCRATCH)));
        self.emit(Mov(W64, RDX, Mem(HELPER_ARGUMENT)));
        self.call_rust(function as usize);
        self.emit(Mov(W64, SCRATCH, Reg(RAX)));
        self.restore_registers();
        self.emit(Ret);
        start
    }

    /// Compiled code keeps nothing in these across a call or an exit. Rust would save them where the collector looks.
    fn clear_kept_registers(&mut self) {
        [RBP, R12, R13, R14].into_iter().for_each(|register| self.emit(Alu(AluOp::Xor, W32, register, Reg(register))));
    }

    fn store_arguments(&mut self) {
        integer_arguments().for_each(|(register, word)| self.emit(Store(Size::Qword, word, register)));
        float_arguments().for_each(|(register, word)| self.emit(StoreFloat(Double, word, register)));
    }

    fn load_arguments(&mut self) {
        integer_arguments().for_each(|(register, word)| self.emit(Mov(W64, register, Mem(word))));
        float_arguments().for_each(|(register, word)| self.emit(LoadFloat(Double, register, word)));
    }

    fn save_registers(&mut self) {
        self.emit(AluImm(AluOp::Sub, W64, Reg(RSP), SAVED_SIZE));
        for number in 0..COUNT {
            let [integer, float] = saved(number);
            self.emit(Store(Size::Qword, integer, Gpr(number)));
            self.emit(vector::store(true, float, Xmm(number)));
        }
        // Rust's code has no VEX prefixes, and is slow while the upper halves are in use.
        self.emit(ClearUpperHalves);
    }

    /// All but the scratch register, which holds the answer.
    ///
    /// The saved integers are zeroed, or they would show through the gaps of later frames. One is often the allocation
    /// buffer's cursor, which would keep the next new object alive.
    fn restore_registers(&mut self) {
        self.restore_floats();
        for number in 0..COUNT {
            let [integer, _] = saved(number);
            if ![RSP, SCRATCH].contains(&Gpr(number)) {
                self.emit(Mov(W64, Gpr(number), Mem(integer)));
            }
            self.emit(StoreImm(Size::Qword, integer, Imm::Number(0)));
        }
        self.emit(AluImm(AluOp::Add, W64, Reg(RSP), SAVED_SIZE));
    }

    /// Code with no wide vectors never clears the upper halves, so they are loaded only if they held something.
    fn restore_floats(&mut self) {
        let (wide, done) = (self.new_label(), self.new_label());
        self.emit(XorFloat(XMM0, XMM0, Reg(XMM0)));
        for number in 0..i32::from(COUNT) {
            let upper = Address::at(RSP, offset_of!(SavedRegisters, floats) as i32 + 32 * number + 16);
            self.emit(Vector(VectorInst::new(Mnemonic::Vpor, false, XMM0.0, XMM0.0, Mem(upper))));
        }
        self.emit(Vector(VectorInst::new(Mnemonic::Vptest, false, XMM0.0, 0, Reg(XMM0.0))));
        self.emit(JumpIf(Cc::NotEqual, wide));
        (0..COUNT).for_each(|number| self.emit(vector::load(false, Xmm(number), Mem(saved(number)[1]))));
        self.emit(Jump(done));
        self.bind(wide);
        (0..COUNT).for_each(|number| self.emit(vector::load(true, Xmm(number), Mem(saved(number)[1]))));
        self.bind(done);
    }

    /// Calls Rust with the context as the first argument, on a stack that may not be aligned. Changes `rbx`.
    fn call_rust(&mut self, function: usize) {
        self.emit(Mov(W64, RDI, Reg(CONTEXT)));
        self.emit(Mov(W64, RBX, Reg(RSP)));
        self.emit(AluImm(AluOp::And, W64, Reg(RSP), Imm::Number(-16)));
        self.emit(MovImm64(RAX, function as u64));
        self.emit(Call(Reg(RAX)));
        self.emit(Mov(W64, RSP, Reg(RBX)));
    }

    /// Returns through the return address that `rax` points to, with the results in the transfer words.
    fn go_on(&mut self) {
        self.emit(Mov(W64, RSP, Reg(RAX)));
        self.load_arguments();
        self.emit(Ret);
    }
}
