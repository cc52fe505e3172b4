//! The assembler: recursive descent in one pass. What is named before it is declared gets a placeholder, which
//! `link` fills in at the end.

mod body;
mod declarations;
mod link;
mod tokens;
mod types;

pub(crate) use body::OperandParser;

use super::lexer::Token;
use super::{LINK, Parsed, SyntaxError};
use crate::binary::Extent;
use crate::{Builder, ModuleData};

/// Reads the text form. The result is well formed, but it is not type-checked.
pub fn assemble(text: &str) -> Result<ModuleData, SyntaxError> {
    let source = &text.strip_prefix('\u{feff}').unwrap_or(text).replace("\r\n", "\n").replace('\r', "\n");
    let (mut main, mut rest) = module_at(source, Token::first(source, 0))?;
    while rest.text == LINK {
        let linked;
        (linked, rest) = module_at(source, rest.next(source))?;
        main.linked.push(linked);
    }
    Ok(main)
}

/// Reads one module, and gives the token that ends it.
fn module_at<'a>(source: &'a str, token: Token<'a>) -> Parsed<(ModuleData, Token<'a>)> {
    let mut parser = Parser {
        source,
        token,
        builder: Builder::new(),
        extents: Vec::new(),
        nesting: 0,
        links: link::Links::default(),
        scope: body::BodyScope::default(),
    };
    parser.module()?;
    let end = parser.token;
    parser.link()?;
    Ok((parser.builder.finish(), end))
}

struct Parser<'a> {
    source: &'a str,
    token: Token<'a>,
    builder: Builder,
    /// By `TypeId`.
    extents: Vec<Extent>,
    /// How many types are being parsed, one inside another.
    nesting: u32,
    links: link::Links,
    scope: body::BodyScope<'a>,
}

impl Parser<'_> {
    fn error_at<T>(&self, at: usize, message: impl Into<String>) -> Parsed<T> {
        let before = &self.source[..at];
        let line_so_far = before.rsplit('\n').next().unwrap_or_default();
        let (line, column) = (before.matches('\n').count() + 1, line_so_far.chars().count() + 1);
        Err(SyntaxError { line, column, message: message.into() })
    }
}
