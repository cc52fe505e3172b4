//! Parses a method's body: registers, locals, labels, instructions, handlers and line points.

use std::borrow::Cow;
use std::sync::LazyLock;

use hashbrown::HashMap;

use super::Parser;
use crate::text::Parsed;
use crate::text::lexer::{Kind, Token};
use crate::*;

/// The body being parsed, and the names in it.
#[derive(Default)]
pub(super) struct BodyScope<'a> {
    body: Body,
    registers: HashMap<Cow<'a, str>, Reg>,
    locals: HashMap<&'a str, Local>,
    labels: HashMap<&'a str, Label>,
    /// Until the body ends, a `Label` in an instruction or a handler indexes this list.
    label_uses: Vec<LabelUse<'a>>,
}

struct LabelUse<'a> {
    token: Token<'a>,
    /// A range may stop at the end of the code, but nothing may run there.
    is_target: bool,
}

impl<'a> BodyScope<'a> {
    /// An argument that has no name of its own is known by its register's number.
    pub(super) fn declare_argument(&mut self, name: Option<&'a str>, ty: TypeId) {
        let reg = Reg(self.body.registers.len() as u32);
        let name = name.filter(|name| !self.registers.contains_key(*name));
        self.registers.insert(name.map_or_else(|| format!("%{}", reg.0).into(), Cow::from), reg);
        self.body.registers.push(ty);
    }

    fn here(&self) -> Label {
        Label(self.body.code.len() as u32)
    }
}

impl<'a> Parser<'a> {
    pub(super) fn body(&mut self) -> Parsed<BodyId> {
        let closing_at = self.block(Self::statement)?;
        self.resolve_labels()?;
        let body = std::mem::take(&mut self.scope.body);
        if !body.code.last().is_some_and(Instr::ends) {
            return self.error_at(closing_at, "expected a last instruction that does not fall through, like `return`");
        }
        self.builder.data.bodies.push(body);
        Ok(BodyId(self.builder.data.bodies.len() as u32 - 1))
    }

    fn statement(&mut self) -> Parsed<()> {
        // No word is reserved here: what follows it tells a name from a keyword.
        match (self.token.text, self.peek().text) {
            (_, ":" | "=") => self.label_or_assignment(),
            ("reg", _) => self.variables(|this, name, ty| this.declare_register(name, ty).map(drop)),
            ("local", _) => self.variables(Self::declare_local),
            ("line", _) => self.line_point(),
            ("try", _) => self.handler(),
            _ => self.instruction(None),
        }
    }

    fn label_or_assignment(&mut self) -> Parsed<()> {
        if self.peek().text == "=" {
            let reg = self.register()?;
            self.advance();
            return self.instruction(Some(reg));
        }
        let name = self.word("a label or a register")?;
        self.advance();
        if self.at_statement_end() {
            let taken = self.scope.labels.insert(name.text, self.scope.here()).is_some();
            return self.once("label", name, taken);
        }
        let ty = self.ty()?;
        if !self.eat("=") {
            return self.expected("`=` (a label stands alone on its line)");
        }
        let reg = self.declare_register(name, ty)?;
        self.instruction(Some(reg))
    }

    fn once(&self, what: &str, name: Token, taken: bool) -> Parsed<()> {
        if taken { self.error_at(name.at, format!("the {what} `{}` is declared twice", name.text)) } else { Ok(()) }
    }

    fn undeclared<T>(&self, what: &str, name: Token) -> Parsed<T> {
        self.error_at(name.at, format!("the {what} `{}` is not declared", name.text))
    }

    fn variables(&mut self, declare: impl Fn(&mut Self, Token<'a>, TypeId) -> Parsed<()>) -> Parsed<()> {
        self.advance();
        let names = self.separated(",", |this| this.word("a name"))?;
        self.expect(":")?;
        let ty = self.ty()?;
        names.into_iter().try_for_each(|name| declare(self, name, ty))
    }

    fn declare_register(&mut self, name: Token<'a>, ty: TypeId) -> Parsed<Reg> {
        let reg = Reg(self.scope.body.registers.len() as u32);
        self.scope.body.registers.push(ty);
        let taken = self.scope.registers.insert(name.text.into(), reg).is_some();
        self.once("register", name, taken).map(|()| reg)
    }

    fn declare_local(&mut self, name: Token<'a>, ty: TypeId) -> Parsed<()> {
        let local = Local(self.scope.body.locals.len() as u32);
        self.scope.body.locals.push(ty);
        let taken = self.scope.locals.insert(name.text, local).is_some();
        self.once("local", name, taken)
    }

    fn register(&mut self) -> Parsed<Reg> {
        let name = self.word("a register")?;
        self.scope.registers.get(name.text).map_or_else(|| self.undeclared("register", name), |&reg| Ok(reg))
    }

    fn local(&mut self) -> Parsed<Local> {
        let name = self.word("a local")?;
        self.scope.locals.get(name.text).map_or_else(|| self.undeclared("local", name), |&local| Ok(local))
    }

    fn label(&mut self, is_target: bool) -> Parsed<Label> {
        let token = self.word("a label")?;
        self.scope.label_uses.push(LabelUse { token, is_target });
        Ok(Label(self.scope.label_uses.len() as u32 - 1))
    }

    fn resolve_labels(&mut self) -> Parsed<()> {
        let place = |&LabelUse { token, is_target }: &LabelUse| match self.scope.labels.get(token.text) {
            None => self.undeclared("label", token),
            Some(&label) if is_target && label == self.scope.here() => {
                self.error_at(token.at, format!("no instruction follows the label `{}`", token.text))
            }
            Some(&label) => Ok(label),
        };
        let places = self.scope.label_uses.iter().map(place).collect::<Parsed<Vec<_>>>()?;
        let place = |label: Label| places[label.0 as usize];
        if let Some(handler) = self.scope.body.handlers.iter().find(|handler| place(handler.end) < place(handler.start))
        {
            let at = self.scope.label_uses[handler.end.0 as usize].token.at;
            return self.error_at(at, "the protected range ends before it starts");
        }

        let resolve = |label: &mut Label| *label = place(*label);
        self.scope.body.code.iter_mut().flat_map(Instr::targets_mut).for_each(resolve);
        for Handler { start, end, kind, target, .. } in &mut self.scope.body.handlers {
            [start, end, target].into_iter().for_each(resolve);
            if let HandlerKind::Filter(entry) = kind {
                resolve(entry);
            }
        }
        Ok(())
    }

    fn line_point(&mut self) -> Parsed<()> {
        self.advance();
        let line = self.u32()?;
        let file = match self.scope.body.lines.last() {
            Some(previous) if self.at_statement_end() => previous.file,
            _ => self.name("the source file's name")?,
        };
        self.scope.body.lines.push(LinePoint { start: self.scope.here(), file, line });
        Ok(())
    }

    fn handler(&mut self) -> Parsed<()> {
        self.advance();
        let start = self.label(false)?;
        self.expect("to")?;
        let end = self.label(false)?;
        let kind = if self.eat("catch") {
            HandlerKind::Catch(self.ty()?)
        } else if self.eat("filter") {
            HandlerKind::Filter(self.label(true)?)
        } else if self.eat("fault") {
            HandlerKind::Fault { state: self.register()? }
        } else {
            return self.expected("`catch`, `filter` or `fault`");
        };
        self.expect("into")?;
        let exception = self.register()?;
        self.expect("at")?;
        let target = self.label(true)?;
        self.scope.body.handlers.push(Handler { start, end, kind, target, exception });
        Ok(())
    }

    fn instruction(&mut self, def: Option<Reg>) -> Parsed<()> {
        static BY_MNEMONIC: LazyLock<HashMap<&str, (&Opcode, usize)>> = LazyLock::new(|| {
            let spellings = |opcode: &'static Opcode| {
                opcode.mnemonics().iter().enumerate().map(move |(suffix, text)| (text.as_str(), (opcode, suffix)))
            };
            OPCODES.iter().flat_map(spellings).collect()
        });
        let Some(&(opcode, suffix)) = BY_MNEMONIC.get(self.token.text) else { return self.expected("an instruction") };
        let mnemonic = self.advance();
        let left = opcode.operands.len();
        let mut operands = OperandParser { parser: self, mnemonic, suffix, def, left, is_first: true };
        let instr = (opcode.parse)(&mut operands)?;
        if operands.def.is_some() {
            return self.error_at(mnemonic.at, format!("`{}` has no result to assign", mnemonic.text));
        }
        self.scope.body.code.push(instr);
        Ok(())
    }
}

/// Hands an instruction its operands, in the order of the opcode table.
pub(crate) struct OperandParser<'p, 'a> {
    parser: &'p mut Parser<'a>,
    mnemonic: Token<'a>,
    suffix: usize,
    /// The register before the `=`, until an operand takes it.
    def: Option<Reg>,
    /// How many operands come after the current one.
    left: usize,
    is_first: bool,
}

impl<'a> OperandParser<'_, 'a> {
    pub(crate) fn operand<T: Parse>(&mut self) -> Parsed<T> {
        self.left -= 1;
        T::parse(self)
    }

    /// Steps over the comma before an operand that is written after the mnemonic.
    fn next(&mut self) -> Parsed<&mut Parser<'a>> {
        if !std::mem::take(&mut self.is_first) {
            self.parser.expect(",")?;
            self.parser.skip_newlines();
        }
        Ok(self.parser)
    }

    /// A list needs brackets only if other operands follow it.
    fn list<T>(&mut self, item: impl FnMut(&mut Parser<'a>) -> Parsed<T>) -> Parsed<Vec<T>> {
        if self.left > 0 {
            self.next()?.expect("[")?;
            self.parser.list("]", item)
        } else if self.parser.at_statement_end() {
            Ok(Vec::new())
        } else {
            self.next()?.separated(",", item)
        }
    }
}

pub(crate) trait Parse: Sized {
    fn parse(from: &mut OperandParser) -> Parsed<Self>;
}

macro_rules! operands {
    (|$from:ident| $($ty:ty: $parse:expr;)*) => {$(
        impl Parse for $ty {
            fn parse($from: &mut OperandParser) -> Parsed<Self> {
                $parse
            }
        }
    )*};
}

operands! { |from|
    BinaryOp: Ok(Self::ALL[from.suffix]);
    UnaryOp: Ok(Self::ALL[from.suffix]);
    Condition: Ok(Self::ALL[from.suffix]);
    Number: Ok(Self::ALL[from.suffix]);

    Option<Def>: Ok(from.def.take().map(Def));
    Def: from.def.take().map(Def).map_or_else(|| {
        let Token { text, at, .. } = from.mnemonic;
        from.parser.error_at(at, format!("expected a register for the result, as in `x = {text}`"))
    }, Ok);

    Reg: from.next()?.register();
    Option<Reg>: (!from.parser.at_statement_end()).then(|| Reg::parse(from)).transpose();
    List<Reg>: from.list(Parser::register).map(List::from);
    Local: from.next()?.local();
    Label: from.next()?.label(true);
    List<Label>: from.list(|parser| parser.label(true)).map(List::from);
    Source: match from.next()?.token.kind {
        Kind::Word => from.parser.register().map(Self::Reg),
        Kind::Number => from.parser.integer_bits(64).map(|bits| Self::Imm(bits as i64)),
        _ => from.parser.expected("a register or an integer"),
    };
    i64: from.next()?.integer_bits(64).map(|bits| bits as i64);
    FloatBits: from.next()?.float(f64::to_bits).map(Self);

    NameId: from.next()?.name("a string");
    LiteralId: from.next()?.string().map(|units| from.parser.builder.literal(&units));
    BlobId: from.next()?.bytes().map(|bytes| from.parser.builder.blob(&bytes));
    TypeId: from.next()?.ty();
    SignatureId: from.next()?.signature(false, 0);
    FieldRefId: from.next()?.field_ref();
    MethodRefId: from.next()?.method_ref();
}
