//! The disassembler. It leaves out whatever the assembler would assume.

mod body;
mod declarations;
mod types;

use std::fmt::{self, Write};

use hashbrown::HashMap;

pub(crate) use body::OperandPrinter;

use super::flags::{Flags, is_reserved};
use super::lexer::is_plain;
use super::{BASE_NAMESPACE, DEFAULT_LIBRARY, LINK};
use crate::binary::File;
use crate::{BlobId, ClassId, FormatError, LiteralId, MethodId, Module, ModuleData, NameId, Section, Type};

/// Records are shared in a file but repeated in text, so a small file could ask for any amount of it.
const MAX_TEXT: usize = 256 << 20;

/// Writes the text form. If [`write`](crate::write) made the module, assembling the text gives the same file.
pub fn disassemble(module: &Module) -> Result<String, FormatError> {
    let file = module.as_file()?;
    let mut text = append_module(notice_as_comment(module), file)?;
    for (_, bytes) in file.linked() {
        text = append_module(text + "\n" + LINK + "\n", &file.open_linked(bytes)?)?;
    }
    Ok(text)
}

/// The section itself is printed as bytes, like any other. This is for people to read.
fn notice_as_comment(module: &Module) -> String {
    let notice = String::from_utf8_lossy(module.section(Section::NOTICE).unwrap_or_default());
    let comment = |line: &str| format!("// {}", line.replace(char::is_control, " ")).trim_end().to_owned() + "\n";
    notice.lines().map(comment).collect()
}

fn append_module(text: String, file: &File) -> Result<String, FormatError> {
    let data = file.to_data()?;
    file.check_members(&data)?;
    let mut printer = Printer { text, ..Printer::new(&data) };
    printer.module().map_err(|TooLong| FormatError::TextTooLong { limit: MAX_TEXT })?;
    Ok(printer.text)
}

/// The text of each of these methods, as [`disassemble`] gives it. That of one which the module lacks is empty.
pub fn disassemble_methods(module: &Module, methods: &[MethodId]) -> Result<Vec<String>, FormatError> {
    let data = module.to_data()?;
    module.check_members(&data)?;
    let mut printer = Printer::new(&data);
    let print = |id: &MethodId| {
        let printed = data.methods.get(id.index()).map_or(Ok(()), |method| printer.method(method));
        printed
            .map(|()| std::mem::take(&mut printer.text))
            .map_err(|TooLong| FormatError::TextTooLong { limit: MAX_TEXT })
    };
    methods.iter().map(print).collect()
}

pub(crate) struct TooLong;

pub(crate) type Printed = Result<(), TooLong>;

struct Printer<'a> {
    data: &'a ModuleData,
    text: String,
    /// The assembly that goes unsaid.
    library: &'a str,
    /// The classes of each name, in order. There is almost always one.
    classes: HashMap<&'a str, Vec<ClassId>>,
    /// For each method whose class has others of its name, how many of those come before it.
    overload_ordinals: Vec<Option<usize>>,
    /// The registers that are known by a parameter's name.
    register_names: Vec<Option<&'a str>>,
}

impl<'a> Printer<'a> {
    fn new(data: &'a ModuleData) -> Self {
        let mut classes = HashMap::<_, Vec<_>>::new();
        for (id, class) in (0..).zip(&data.classes) {
            classes.entry(data.names[class.name.index()].as_str()).or_default().push(ClassId(id));
        }
        let mut overloads = HashMap::<_, Vec<_>>::new();
        for (id, method) in data.methods.iter().enumerate() {
            overloads.entry((method.owner, method.name)).or_default().push(id);
        }
        let mut overload_ordinals = vec![None; data.methods.len()];
        for (ordinal, &id) in overloads.values().filter(|ids| ids.len() > 1).flat_map(|ids| ids.iter().enumerate()) {
            overload_ordinals[id] = Some(ordinal);
        }
        Self {
            data,
            text: String::new(),
            library: main_library(data),
            classes,
            overload_ordinals,
            register_names: Vec::new(),
        }
    }

    fn put(&mut self, item: impl fmt::Display) -> Printed {
        write!(self.text, "{item}").expect("writing to a string cannot fail");
        if self.text.len() > MAX_TEXT { Err(TooLong) } else { Ok(()) }
    }

    /// Prints `marker` and the value, if there is a value.
    fn after<T>(&mut self, marker: &str, value: Option<T>, print: impl FnOnce(&mut Self, T) -> Printed) -> Printed {
        value.map_or(Ok(()), |value| self.put(marker).and_then(|()| print(self, value)))
    }

    /// Prints the items between `open` and `close`, or nothing at all if there are none.
    fn list<T>(
        &mut self,
        [open, separator, close]: [&str; 3],
        items: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T) -> Printed,
    ) -> Printed {
        let mut any = false;
        for item in items {
            self.put(if any { separator } else { open })?;
            print(self, item)?;
            any = true;
        }
        if any { self.put(close) } else { Ok(()) }
    }

    fn spelling(&self, name: NameId) -> &'a str {
        &self.data.names[name.index()]
    }

    fn name(&mut self, name: NameId) -> Printed {
        self.symbol(self.spelling(name))
    }

    fn symbol(&mut self, name: &str) -> Printed {
        if is_bare(name) { self.put(name) } else { self.string(name.encode_utf16()) }
    }

    fn string(&mut self, units: impl IntoIterator<Item = u16>) -> Printed {
        self.put('"')?;
        for decoded in char::decode_utf16(units) {
            match decoded {
                Ok('\'') => self.put('\'')?,
                Ok(c) => self.put(c.escape_debug())?,
                Err(lone) => self.put(format_args!("\\u{{{:x}}}", lone.unpaired_surrogate()))?,
            }
        }
        self.put('"')
    }

    fn literal(&mut self, id: LiteralId) -> Printed {
        self.string(self.data.literals[id.index()].iter().copied())
    }

    fn blob(&mut self, id: BlobId) -> Printed {
        self.bytes(&self.data.blobs[id.index()])
    }

    fn bytes(&mut self, bytes: &[u8]) -> Printed {
        self.put("x\"")?;
        self.list(["", " ", ""], bytes, |this, byte| this.put(format_args!("{byte:02x}")))?;
        self.put('"')
    }

    fn flags(&mut self, table: &Flags, mut bits: u64) -> Printed {
        for flag in table.all() {
            if bits & flag.mask == flag.value {
                self.put(format_args!("{} ", flag.keyword))?;
                bits &= !flag.mask;
            }
        }
        if bits == 0 { Ok(()) } else { self.put(format_args!("{bits:#x} ")) }
    }
}

/// The assembly that the module takes the most base classes from.
fn main_library(data: &ModuleData) -> &str {
    let mut counts = HashMap::<&str, usize>::new();
    for ty in &data.types {
        if let Type::Extern { assembly, name } = ty
            && data.names[name.index()].starts_with(BASE_NAMESPACE)
        {
            *counts.entry(&data.names[assembly.index()]).or_default() += 1;
        }
    }
    counts.into_iter().max_by_key(|&(name, count)| (count, name)).map_or(DEFAULT_LIBRARY, |(name, _)| name)
}

fn is_bare(name: &str) -> bool {
    is_plain(name) && !is_reserved(name)
}
