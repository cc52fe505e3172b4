//! The parser's smallest steps: punctuation, lists, names, numbers, strings and flags.

use std::str::FromStr;

use super::Parser;
use crate::NameId;
use crate::text::Parsed;
use crate::text::flags::Flags;
use crate::text::lexer::{Kind, Token};

impl<'a> Parser<'a> {
    pub(super) fn advance(&mut self) -> Token<'a> {
        let token = self.token;
        self.token = token.next(self.source);
        token
    }

    /// The token after the current one.
    pub(super) fn peek(&self) -> Token<'a> {
        self.token.next(self.source)
    }

    pub(super) fn expected<T>(&self, what: &str) -> Parsed<T> {
        let found = match self.token.kind {
            Kind::Newline => "the end of the line".into(),
            Kind::End => "the end of the file".into(),
            Kind::UnclosedString => "a string with no closing quote".into(),
            Kind::String => "a string".into(),
            Kind::Bytes => "bytes".into(),
            Kind::Word | Kind::Number | Kind::Symbol => format!("`{:.60}`", self.token.text.escape_debug().to_string()),
        };
        self.error_at(self.token.at, format!("expected {what}, found {found}"))
    }

    /// Takes the token if it is this keyword or symbol.
    pub(super) fn eat(&mut self, text: &str) -> bool {
        let found = self.token.text == text;
        if found {
            self.advance();
        }
        found
    }

    pub(super) fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { self.expected(&format!("`{text}`")) }
    }

    /// Parses what follows `marker`, if the marker is there.
    pub(super) fn after<T>(&mut self, marker: &str, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<Option<T>> {
        self.eat(marker).then(|| parse(self)).transpose()
    }

    pub(super) fn skip_newlines(&mut self) {
        while self.eat("\n") {}
    }

    pub(super) fn at_statement_end(&self) -> bool {
        matches!(self.token.text, "\n" | "" | "}")
    }

    pub(super) fn end_statement(&mut self) -> Parsed<()> {
        if !self.at_statement_end() {
            return self.expected("the end of the line");
        }
        self.skip_newlines();
        Ok(())
    }

    /// Parses the statements after a `{`, and returns where the `}` was.
    pub(super) fn block(&mut self, mut statement: impl FnMut(&mut Self) -> Parsed<()>) -> Parsed<usize> {
        self.skip_newlines();
        while self.token.text != "}" {
            if self.token.kind == Kind::End {
                return self.expected("`}`");
            }
            statement(self)?;
            self.end_statement()?;
        }
        Ok(self.advance().at)
    }

    /// One or more items. A line may break after a separator.
    pub(super) fn separated<T>(&mut self, by: &str, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(by) {
            self.skip_newlines();
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// The items after an opening bracket, and the closing one.
    pub(super) fn list<T>(&mut self, close: &str, item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        self.skip_newlines();
        let items = if self.token.text == close { Vec::new() } else { self.separated(",", item)? };
        if self.eat(close) { Ok(items) } else { self.expected(&format!("`,` or `{close}`")) }
    }

    pub(super) fn word(&mut self, what: &str) -> Parsed<Token<'a>> {
        if self.token.kind == Kind::Word { Ok(self.advance()) } else { self.expected(what) }
    }

    /// A word, or any text in quotes.
    pub(super) fn text(&mut self, what: &str) -> Parsed<String> {
        if self.token.kind != Kind::String {
            return Ok(self.word(what)?.text.into());
        }
        let at = self.token.at;
        String::from_utf16(&self.string()?).or_else(|_| self.error_at(at, "a name cannot hold a lone surrogate"))
    }

    pub(super) fn name(&mut self, what: &str) -> Parsed<NameId> {
        let name = self.text(what)?;
        Ok(self.builder.name(&name))
    }

    pub(super) fn string(&mut self) -> Parsed<Vec<u16>> {
        if self.token.kind != Kind::String {
            return self.expected("a string");
        }
        let Token { text, at, .. } = self.advance();
        let closing_at = at + text.len() - 1;
        let mut rest = &text[1..text.len() - 1];
        let mut units = Vec::new();
        while let Some((plain, escape)) = rest.split_once('\\') {
            units.extend(plain.encode_utf16());
            let Some((code, after)) = unescape(escape) else {
                let message = r#"expected one of the escapes \n \r \t \0 \\ \" \' \u{HEX}"#;
                return self.error_at(closing_at - escape.len() - 1, message);
            };
            match char::from_u32(code) {
                Some(c) => units.extend_from_slice(c.encode_utf16(&mut [0; 2])),
                None => units.push(code as u16),
            }
            rest = after;
        }
        units.extend(rest.encode_utf16());
        Ok(units)
    }

    pub(super) fn bytes(&mut self) -> Parsed<Vec<u8>> {
        if self.token.kind != Kind::Bytes {
            return self.expected(r#"bytes, such as x"01 ff""#);
        }
        let Token { text, at, .. } = self.advance();
        // The closing quote stays in, to stand in the way of a last byte that has only one digit.
        let mut chars = text.char_indices().skip(2).filter(|(_, c)| !c.is_whitespace()).peekable();
        let mut bytes = Vec::new();
        while chars.peek().is_some_and(|&(_, c)| c != '"') {
            let mut byte = 0;
            for (offset, c) in chars.by_ref().take(2) {
                let Some(digit) = c.to_digit(16) else { return self.error_at(at + offset, "expected a hex digit") };
                byte = byte << 4 | digit as u8;
            }
            bytes.push(byte);
        }
        Ok(bytes)
    }

    fn integer_in(&mut self, min: i128, max: i128) -> Parsed<i128> {
        let (sign, digits) = self.token.text.strip_prefix('-').map_or((1, self.token.text), |digits| (-1, digits));
        let (radix, digits) = digits.strip_prefix("0x").map_or((10, digits), |digits| (16, digits));
        match u64::from_str_radix(digits, radix).map(|magnitude| sign * i128::from(magnitude)) {
            Ok(value) if self.token.kind == Kind::Number && (min..=max).contains(&value) => {
                self.advance();
                Ok(value)
            }
            _ if self.token.kind == Kind::Number => self.expected(&format!("an integer from {min} to {max}")),
            _ => self.expected("an integer"),
        }
    }

    /// The zero-extended bits of an integer that fits the width as signed or as unsigned.
    pub(super) fn integer_bits(&mut self, width: u32) -> Parsed<u64> {
        let all = u64::MAX >> (64 - width);
        Ok(self.integer_in(-1 << (width - 1), all.into())? as u64 & all)
    }

    pub(super) fn u16(&mut self) -> Parsed<u16> {
        Ok(self.integer_in(0, u16::MAX.into())? as u16)
    }

    pub(super) fn u32(&mut self) -> Parsed<u32> {
        Ok(self.integer_in(0, u32::MAX.into())? as u32)
    }

    /// The bits of a float, written as a number or as `bits` and an integer.
    pub(super) fn float<F: FromStr>(&mut self, to_bits: impl Fn(F) -> u64) -> Parsed<u64> {
        if self.eat("bits") {
            return self.integer_bits(64);
        }
        let value = self.token.text.parse().or_else(|_| self.expected("a floating-point number"))?;
        self.advance();
        Ok(to_bits(value))
    }

    pub(super) fn flags(&mut self, table: &Flags) -> Parsed<u64> {
        let mut bits = 0;
        loop {
            if self.token.kind == Kind::Number {
                bits |= self.integer_in(0, table.numeric.into())? as u64;
            } else if let Some(flag) = table.all().find(|flag| flag.keyword == self.token.text) {
                if bits & flag.mask != 0 {
                    return self.error_at(self.token.at, format!("`{}` conflicts with an earlier flag", flag.keyword));
                }
                bits |= flag.value;
                self.advance();
            } else {
                return Ok(bits);
            }
        }
    }
}

/// The code point or lone surrogate that follows a backslash, and the text after it.
fn unescape(text: &str) -> Option<(u32, &str)> {
    let (letter, rest) = text.split_at_checked(1)?;
    let simple = match letter.as_bytes()[0] {
        b'n' => b'\n',
        b'r' => b'\r',
        b't' => b'\t',
        b'0' => 0,
        itself @ (b'\\' | b'"' | b'\'') => itself,
        b'u' => {
            let (digits, rest) = rest.strip_prefix('{')?.split_once('}')?;
            return Some((u32::from_str_radix(digits, 16).ok().filter(|&code| code <= char::MAX.into())?, rest));
        }
        _ => return None,
    };
    Some((simple.into(), rest))
}
