//! The numbers that differ from run to run, each named by what it stands for.
//!
//! Generated code holds no address or offset that is not one of these, so it can be saved and relocated.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::rc::Rc;

use hashbrown::HashMap;
use interp_bytecode::BlobId;

use crate::memory::{Dispatch, InstanceTest, Tables};
use crate::natives::LeafFunction;
use crate::world::{Assembly, Class, ClassData, Field, Method};
use crate::{Fault, FaultKind, Initialization, Statics};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symbol {
    // Offsets in the shared region.
    Table(Class),
    Entry(Method),
    Static(Field),
    /// A flag that is set once the class's static constructor is known to have ended.
    Initialized(Class),
    /// One that is set once the class is known to count as instantiated.
    Instantiated(Class),
    /// One that is set once the static is known to count as changing.
    Changing(Field),
    /// A count that the method's provisional code runs down.
    Budget(Method),
    /// One that the fallbacks of its full code run down. Frames of its quick code may be running meanwhile.
    UntilSample(Method),

    // Keys into a class table.
    Dispatch(Method),
    Selector(Class),

    // Addresses.
    /// An object of this class, which is pinned while the code lives.
    Object(Class),
    ClassHandle(Class),
    MethodHandle(Method),
    Region,
    /// Constant data. With `true`, that of a span of bytes.
    Data(Assembly, BlobId, bool),
    Leaf(&'static LeafFunction),
}

impl Symbol {
    /// The others fit in 31 bits.
    pub fn is_address(self) -> bool {
        use Symbol::{ClassHandle, Data, Leaf, MethodHandle, Object, Region};
        matches!(self, Object(_) | ClassHandle(_) | MethodHandle(_) | Region | Data(..) | Leaf(_))
    }

    /// Whether what a flag stands for is so. Once it is, it stays so.
    pub fn holds(self) -> bool {
        match self {
            Self::Initialized(class) => class.is_initialized(),
            Self::Instantiated(class) => class.is_instantiated(),
            Self::Changing(field) => field.is_changing(),
            _ => false,
        }
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Table(class) | Self::Selector(class) | Self::ClassHandle(class) => write!(f, "class {class}"),
            Self::Entry(method) | Self::Dispatch(method) | Self::MethodHandle(method) => method.fmt(f),
            Self::Static(field) => field.fmt(f),
            Self::Initialized(class) => write!(f, "whether {class} is initialized"),
            Self::Instantiated(class) => write!(f, "whether {class} is instantiated"),
            Self::Changing(field) => write!(f, "whether {field} changes"),
            Self::Budget(_) => f.write_str("budget"),
            Self::UntilSample(_) => f.write_str("count until a sample"),
            Self::Object(class) => write!(f, "constant {class}"),
            Self::Region | Self::Data(..) => f.write_str("data"),
            Self::Leaf(function) => f.write_str(function.name),
        }
    }
}

impl ClassData {
    /// False too while nothing has asked whether the class has a static constructor.
    pub fn is_initialized(&self) -> bool {
        self.state.initialization.get() == Some(Initialization::Done)
    }
}

/// Gives each symbol its value.
pub struct Symbols {
    /// The offset of each flag and budget that generated code uses.
    cells: RefCell<HashMap<Symbol, u32>>,
    /// Copies of constant data, each with a zero after it.
    terminated: RefCell<HashMap<Symbol, Vec<u8>>>,
    allows_pointers: bool,
    statics: Rc<Statics>,
    tables: Rc<Tables>,
}

impl Symbols {
    pub(crate) fn new(tables: Rc<Tables>, statics: Rc<Statics>, allows_pointers: bool) -> Self {
        Self { cells: RefCell::default(), terminated: RefCell::default(), allows_pointers, statics, tables }
    }

    /// The symbol's value in this run. Runs no managed code and never collects.
    pub fn value_of(&self, symbol: Symbol) -> Result<u64, Fault> {
        Ok(match symbol {
            Symbol::Table(class) => self.tables.table(class)?.into(),
            Symbol::Entry(method) => self.tables.entry(method)?.offset.into(),
            Symbol::Static(field) => self.statics.static_offset(field)?.into(),
            Symbol::Initialized(_)
            | Symbol::Instantiated(_)
            | Symbol::Changing(_)
            | Symbol::Budget(_)
            | Symbol::UntilSample(_) => (self.cell(symbol)?.as_ptr() as usize - self.tables.context().base()) as u64,
            Symbol::Dispatch(method) => match self.tables.dispatch(method)? {
                Dispatch::Slot(key) | Dispatch::Selector(key) => key.into(),
            },
            Symbol::Selector(class) => match self.tables.instance_test(class)? {
                InstanceTest::Selector(selector) => selector.into(),
                _ => return Err(FaultKind::Argument.with(format!("{class} is not tested by selector"))),
            },
            Symbol::Object(class) => return Err(FaultKind::Argument.with(format!("{class} names no one object"))),
            Symbol::ClassHandle(class) => class.to_word(),
            Symbol::MethodHandle(method) => method.to_word(),
            Symbol::Region => self.tables.context().base() as u64,
            Symbol::Data(assembly, blob, is_bytes) => {
                let data = assembly.get().module.blob(blob)?;
                // Pointer code counts on the zero that follows a UTF-8 literal.
                if !is_bytes || !self.allows_pointers || assembly.trust.comes_with_runtime() {
                    return Ok(data.as_ptr() as u64);
                }
                let mut copies = self.terminated.borrow_mut();
                copies.entry(symbol).or_insert_with(|| [data, &[0]].concat()).as_ptr() as u64
            }
            Symbol::Leaf(function) => function.call as usize as u64,
        })
    }

    /// The word of a flag or a budget. Each call brings a flag up to date.
    pub fn cell(&self, symbol: Symbol) -> Result<&Cell<i32>, Fault> {
        let mut cells = self.cells.borrow_mut();
        let offset = match cells.get(&symbol) {
            Some(&offset) => offset,
            None => *cells.entry(symbol).or_insert(self.tables.region.allocate(size_of::<i32>())?),
        };
        // SAFETY: these bytes of the region started as zeros, and are only ever used as this cell.
        let cell = unsafe { &*((self.tables.context().base() + offset as usize) as *const Cell<i32>) };
        if symbol.holds() {
            cell.set(1);
        }
        Ok(cell)
    }
}
