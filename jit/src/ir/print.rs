//! The IR as text. It holds no addresses, so that tests can compare it.

use std::cell::RefCell;
use std::fmt::{self, Write};

use hashbrown::HashMap;
use interp_runtime::code::arithmetic::Unary;
use interp_runtime::world::{Kind, Place};

use super::{Block, Cfg, Exit, Graph, Memory, Op, Value};

struct Printer<'a> {
    graph: &'a Graph,
    cfg: Cfg,
    /// Values are numbered as they are first shown.
    numbers: RefCell<HashMap<Value, usize>>,
}

fn lower(name: impl fmt::Debug) -> String {
    format!("{name:?}").to_lowercase()
}

impl fmt::Display for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let printer = Printer { graph: self, cfg: Cfg::with_compact_loops(self), numbers: RefCell::default() };
        for &block in &printer.cfg.order {
            let params: Vec<_> = self[block].params.iter().map(|&param| printer.definition(param)).collect();
            let params = if params.is_empty() { String::new() } else { format!("({})", params.join(", ")) };
            writeln!(f, "{}{params}:", printer.block(block))?;
            for &inst in &self[block].insts {
                let result = self[inst].kind.map(|_| printer.definition(inst) + " = ").unwrap_or_default();
                write!(f, "  {result}{}", printer.operation(block, inst))?;
                self[inst].exit.as_deref().map_or(Ok(()), |exit| f.write_str(&printer.exit(exit)))?;
                f.write_char('\n')?;
            }
        }
        Ok(())
    }
}

impl Printer<'_> {
    fn block(&self, block: Block) -> String {
        format!("b{}", self.cfg.position(block))
    }

    fn definition(&self, value: Value) -> String {
        format!("{}: {}", self.value(value), lower(self.graph.kind(value)))
    }

    fn value(&self, value: Value) -> String {
        let value = self.graph.resolve(value);
        match (self.graph[value].op, self.graph[value].kind) {
            (Op::Const(_, Some(symbol)), _) => symbol.to_string(),
            (Op::Const(0, _), Some(Kind::Ref | Kind::Addr)) => "null".to_owned(),
            (Op::Const(..), Some(Kind::Addr)) => "data".to_owned(),
            (Op::Const(bits, _), Some(Kind::F64)) => format!("{:?}", f64::from_bits(bits)),
            (Op::Const(bits, _), Some(Kind::F32)) => format!("{:?}", f32::from_bits(bits as u32)),
            (Op::Const(..), _) => self.graph.integer(value).unwrap_or_default().to_string(),
            (Op::Region(_, None), _) => "region".to_owned(),
            (Op::Region(_, Some(symbol)), _) => format!("&({symbol})"),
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

    fn address(&self, memory: Memory, args: &[Value]) -> String {
        let index = if memory.scale == 0 { String::new() } else { format!("[{}]", self.value(args[1])) };
        let (base, offset) = (self.value(args[0]), memory.offset);
        match memory.access.place {
            Place::Field(field) if field.is_static() => field.to_string(),
            Place::Field(field) => format!("{base}{index}.{}", field.name),
            Place::Length if offset == 8 && memory.scale == 0 => format!("{base}.length"),
            Place::Element if memory.scale != 0 => format!("{base}{index}"),
            _ => format!("{base}{index}+{offset}"),
        }
    }

    fn operation(&self, block: Block, inst: Value) -> String {
        let args = &self.graph[inst].args[..];
        let successors =
            || self.graph[block].successors.iter().map(|&to| self.block(to)).collect::<Vec<_>>().join(", ");
        let name = match self.graph[inst].op {
            Op::Load(memory) => return format!("load {}", self.address(memory, args)),
            Op::Store { memory, barrier } => {
                let (address, barrier) = (self.address(memory, args), if barrier { " with barrier" } else { "" });
                return format!("store {address}, {}{barrier}", self.value(args[args.len() - 1]));
            }
            Op::Jump if args.is_empty() => return format!("jump {}", successors()),
            Op::Jump => return format!("jump {}({})", successors(), self.list(args)),
            Op::Branch(condition) => {
                return format!("branch.{} {} to {}", condition.mnemonic(), self.list(args), successors());
            }
            Op::Switch => return format!("switch {} to {}", self.list(args), successors()),
            Op::Argument(index) => format!("argument {index}"),
            Op::Binary(op) => op.mnemonic().to_owned(),
            Op::MulAdd => "mul.add".to_owned(),
            Op::MulHigh { signed } => if signed { "mul.high" } else { "mul.high.un" }.to_owned(),
            Op::Unary(Unary::Convert(c)) => format!("conv.{}{}", if c.unsigned { "un." } else { "" }, c.to.mnemonic()),
            Op::Unary(op) => lower(op),
            Op::Compare(condition) => format!("cmp.{}", condition.mnemonic()),
            Op::Select(condition) => format!("select.{}", condition.mnemonic()),
            Op::Guard(condition) => format!("guard.{}", condition.mnemonic()),
            Op::Offset(number) => format!("offset.{number}"),
            Op::Index(number) => format!("index.{number}"),
            Op::Clear(number) => format!("clear.{number}"),
            Op::Result(number) => return format!("result {number}"),
            Op::InstanceOf(class, _) => format!("instance_of {class}"),
            Op::FindMethod(method, _) => format!("find_method {method}"),
            Op::New(allocation) => format!("new {}", allocation.class),
            Op::Local(slot) => format!("local.{}", slot.size),
            Op::Call(_) => "call".to_owned(),
            Op::TailCall => "tail_call".to_owned(),
            Op::Leaf(function) => format!("leaf {}", function.name),
            Op::TableOf => "class_of".to_owned(),
            Op::FitsArray => "fits_array".to_owned(),
            op @ (Op::Const(..)
            | Op::Region(..)
            | Op::Count
            | Op::Param
            | Op::Bitcast
            | Op::StackAlloc
            | Op::LoopEntry
            | Op::Stress
            | Op::Poll
            | Op::Prepare
            | Op::Return
            | Op::Exit) => lower(op),
        };
        if args.is_empty() { name } else { format!("{name} {}", self.list(args)) }
    }

    /// The reason, then the live values of each frame that has any, innermost first.
    fn exit(&self, exit: &Exit) -> String {
        let mut text = format!("  else {}", exit.reason);
        text.extend(exit.subject.map(|subject| format!(" {}", self.value(subject))));
        for frame in exit.state.frames().filter(|frame| frame.values().next().is_some()) {
            let _ = write!(text, " {}[{}]", frame.method.name, self.list(&frame.values().collect::<Vec<_>>()));
        }
        for removed in &exit.removed {
            let fields: Vec<_> = removed.fields.iter().map(|&(_, _, value)| value).collect();
            let class = if let Op::New(allocation) = self.graph[removed.object].op {
                allocation.class.to_string()
            } else {
                "local".into()
            };
            let _ = write!(text, " {}={class}{{{}}}", self.value(removed.object), self.list(&fields));
        }
        text
    }
}
