//! The IR as text. It holds no addresses, so that tests can compare it.

use std::cell::RefCell;
use std::fmt::{self, Write};

use hashbrown::HashMap;
use interp_runtime::Symbol;
use interp_runtime::code::arithmetic::Unary;
use interp_runtime::world::Kind;

use super::{
    Allocation, Block, Cfg, Exit, Graph, Legend, MemoryAccess, MemoryClass, Operator, Removed, SymbolRef, Value,
};

struct Printer<'p, 'a> {
    graph: &'p Graph<'a>,
    legend: Option<&'p Legend>,
    cfg: Cfg,
    /// Values are numbered as they are first shown.
    numbers: RefCell<HashMap<Value, usize>>,
}

fn lower(name: impl fmt::Debug) -> String {
    format!("{name:?}").to_lowercase()
}

impl Graph<'_> {
    /// With no legend, keys are shown in place of names.
    pub fn display(&self, legend: Option<&Legend>) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            Printer { graph: self, legend, cfg: Cfg::of(self).with_compact_loops(self), numbers: RefCell::default() }
                .write(f)
        })
    }
}

impl Printer<'_, '_> {
    fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let graph = self.graph;
        for &block in &self.cfg.order {
            let params: Vec<_> = graph[block].params.iter().map(|&param| self.definition(param)).collect();
            let params = if params.is_empty() { String::new() } else { format!("({})", params.join(", ")) };
            writeln!(f, "{}{params}:", self.block(block))?;
            for &inst in &graph[block].insts {
                let result = graph[inst].kind.map(|_| self.definition(inst) + " = ").unwrap_or_default();
                write!(f, "  {result}{}", self.operation(block, inst))?;
                if let Some(exit) = graph[inst].exit {
                    f.write_str(&self.exit(exit))?;
                }
                f.write_char('\n')?;
            }
        }
        Ok(())
    }

    fn name<T: fmt::Display>(&self, key: impl fmt::Debug, look_up: impl FnOnce(&Legend) -> T) -> String {
        self.legend.map_or_else(|| format!("{key:?}"), |legend| look_up(legend).to_string())
    }

    fn symbol(&self, symbol: SymbolRef) -> String {
        self.name(symbol.key, |legend| legend.symbol(symbol))
    }

    fn class_with_handle(&self, handle: SymbolRef) -> String {
        self.name(handle.key, |legend| match legend.symbol(handle) {
            Symbol::ClassHandle(class) => class.to_string(),
            other => other.to_string(),
        })
    }

    fn class_made_by(&self, allocation: Allocation) -> String {
        self.name(allocation.class, |legend| legend.classes[allocation.class])
    }

    fn block(&self, block: Block) -> String {
        format!("b{}", self.cfg.position(block))
    }

    fn definition(&self, value: Value) -> String {
        format!("{}: {}", self.value(value), lower(self.graph.kind(value)))
    }

    fn value(&self, value: Value) -> String {
        let value = self.graph.resolve(value);
        match (self.graph[value].op, self.graph[value].kind) {
            (Operator::Const(_, Some(symbol)), _) => self.symbol(symbol),
            (Operator::Const(0, _), Some(Kind::Ref | Kind::Addr)) => "null".to_owned(),
            (Operator::Const(Removed::UNMADE, _), Some(Kind::Addr)) => "unmade".to_owned(),
            (Operator::Const(..), Some(Kind::Addr)) => "data".to_owned(),
            (Operator::Const(bits, _), Some(Kind::F64)) => format!("{:?}", f64::from_bits(bits)),
            (Operator::Const(bits, _), Some(Kind::F32)) => format!("{:?}", f32::from_bits(bits as u32)),
            (Operator::Const(..), _) => self.graph.integer(value).unwrap_or_default().to_string(),
            (Operator::Region(_, None), _) => "region".to_owned(),
            (Operator::Region(_, Some(symbol)), _) => format!("&({})", self.symbol(symbol)),
            _ => {
                let mut numbers = self.numbers.borrow_mut();
                let next = numbers.len();
                format!("v{}", numbers.entry(value).or_insert(next))
            }
        }
    }

    fn list(&self, values: &[Value]) -> String {
        values.iter().map(|&value| self.value(value)).collect::<Vec<_>>().join(", ")
    }

    fn address(&self, memory: MemoryAccess, args: &[Value]) -> String {
        let index = if memory.scale == 0 { String::new() } else { format!("[{}]", self.value(args[1])) };
        let (base, offset) = (self.value(args[0]), memory.offset);
        match memory.class {
            MemoryClass::Field { field, .. } => match self.legend.map(|legend| legend.fields[field]) {
                Some(field) if field.is_static() => field.to_string(),
                Some(field) => format!("{base}{index}.{}", field.name),
                None => format!("{base}{index}.{field:?}"),
            },
            MemoryClass::Length if offset == 8 && memory.scale == 0 => format!("{base}.length"),
            MemoryClass::Element if memory.scale != 0 => format!("{base}{index}"),
            _ => format!("{base}{index}+{offset}"),
        }
    }

    fn operation(&self, block: Block, inst: Value) -> String {
        let args = &self.graph[inst].args[..];
        let successors =
            || self.graph[block].successors.iter().map(|&to| self.block(to)).collect::<Vec<_>>().join(", ");
        let name = match self.graph[inst].op {
            Operator::Load(memory) => return format!("load {}", self.address(memory, args)),
            Operator::Store { memory, barrier } => {
                let (address, barrier) = (self.address(memory, args), if barrier { " with barrier" } else { "" });
                return format!("store {address}, {}{barrier}", self.value(args[args.len() - 1]));
            }
            Operator::Jump if args.is_empty() => return format!("jump {}", successors()),
            Operator::Jump => return format!("jump {}({})", successors(), self.list(args)),
            Operator::Branch(condition) => {
                return format!("branch.{} {} to {}", condition.mnemonic(), self.list(args), successors());
            }
            Operator::Switch => return format!("switch {} to {}", self.list(args), successors()),
            Operator::Argument(index) => format!("argument {index}"),
            Operator::Binary(op) => op.mnemonic().to_owned(),
            Operator::Vector(op) => format!("{}.{}", lower(op.operation), op.lane.mnemonic()),
            Operator::Pack => "pack".to_owned(),
            Operator::Part(index) => format!("part.{index}"),
            Operator::LoadVector(access) => format!("load.{}", access.size),
            Operator::StoreVector(access) => format!("store.{}", access.size),
            Operator::MulAdd => "mul.add".to_owned(),
            Operator::MulHigh { signed } => if signed { "mul.high" } else { "mul.high.un" }.to_owned(),
            Operator::Unary(Unary::Convert(c)) => {
                format!("conv.{}{}", if c.unsigned { "un." } else { "" }, c.to.mnemonic())
            }
            Operator::Unary(op) => lower(op),
            Operator::Compare(condition) => format!("cmp.{}", condition.mnemonic()),
            Operator::Select(condition) => format!("select.{}", condition.mnemonic()),
            Operator::Guard(condition) => format!("guard.{}", condition.mnemonic()),
            Operator::Offset(number) => format!("offset.{number}"),
            Operator::Index(number) => format!("index.{number}"),
            Operator::Clear(number) => format!("clear.{number}"),
            Operator::Copy(copy) => format!("copy.{}", copy.size),
            Operator::Result { ordinal, .. } => return format!("result {ordinal}"),
            Operator::InstanceOf(lookup) => {
                format!("instance_of {}", self.class_with_handle(lookup.handle))
            }
            Operator::FindMethod { lookup, .. } => format!("find_method {}", self.symbol(lookup.handle)),
            Operator::New(allocation) => format!("new {}", self.class_made_by(allocation)),
            Operator::Local(slot) => format!("local.{}", slot.size),
            Operator::Call => "call".to_owned(),
            Operator::TailCall => "tail_call".to_owned(),
            Operator::Leaf(function, _) => format!("leaf {}", function.name),
            Operator::OfferTurn => "offer_turn".to_owned(),
            Operator::TableOf => "class_of".to_owned(),
            Operator::FitsArray => "fits_array".to_owned(),
            op @ (Operator::Const(..)
            | Operator::Region(..)
            | Operator::Count
            | Operator::Param
            | Operator::Bitcast
            | Operator::StackAlloc
            | Operator::LoopEntry
            | Operator::AllocationPoint
            | Operator::Stress
            | Operator::Poll
            | Operator::Prepare
            | Operator::Return
            | Operator::Exit) => lower(op),
        };
        if args.is_empty() { name } else { format!("{name} {}", self.list(args)) }
    }

    /// The reason, then the live values of each frame that has any, innermost first.
    fn exit(&self, exit: &Exit) -> String {
        let mut text = format!("  else {}", exit.reason);
        text.extend(exit.subject.map(|subject| format!(" {}", self.value(subject))));
        for frame in exit.state.frames().filter(|frame| frame.values().next().is_some()) {
            let method = self.name(frame.method, |legend| legend.methods[frame.method].name);
            let _ = write!(text, " {method}[{}]", self.list(&frame.values().collect::<Vec<_>>()));
        }
        for removed in exit.removed {
            let fields: Vec<_> = removed.fields.iter().map(|&(_, _, value)| value).collect();
            let _ = write!(text, " {}=", self.value(removed.object));
            let _ = match (self.graph[removed.object].op, removed.fields) {
                (Operator::New(_), &[(Removed::POINTER_OFFSET, _, made)]) => write!(text, "{}", self.value(made)),
                (Operator::New(allocation), &[(Removed::POINTER_OFFSET, _, made), ..]) => {
                    let class = self.class_made_by(allocation);
                    write!(text, "{}|{class}{{{}}}", self.value(made), self.list(&fields[1..]))
                }
                (Operator::New(allocation), _) => {
                    write!(text, "{}{{{}}}", self.class_made_by(allocation), self.list(&fields))
                }
                _ => write!(text, "local{{{}}}", self.list(&fields)),
            };
        }
        text
    }
}
