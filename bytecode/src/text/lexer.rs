//! Splits text into tokens. It never fails: what it cannot place becomes a token that the parser does not expect.

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Word,
    Number,
    /// `"…"`, with its quotes and escapes as written.
    String,
    /// `x"…"`.
    Bytes,
    UnclosedString,
    Symbol,
    Newline,
    End,
}

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// The byte offset in the source.
    pub at: usize,
}

impl<'a> Token<'a> {
    /// The first token at or after `at`.
    pub(super) fn first(source: &'a str, at: usize) -> Self {
        let mut rest = source[at..].trim_start_matches([' ', '\t']);
        if rest.starts_with("//") {
            rest = rest.trim_start_matches(|c| c != '\n');
        }
        let (kind, length) = match rest.as_bytes() {
            [] => (Kind::End, 0),
            [b'\n', ..] => (Kind::Newline, 1),
            [b'"', ..] => quoted(Kind::String, rest, 1),
            [b'x', b'"', ..] => quoted(Kind::Bytes, rest, 2),
            [b':', b':', ..] | [b'-', b'>', ..] | [b'!', b'!', ..] => (Kind::Symbol, 2),
            [b'0'..=b'9' | b'-', ..] => (Kind::Number, number_length(rest.as_bytes())),
            _ if rest.starts_with(is_word_char) => (Kind::Word, rest.find(|c| !is_word_char(c)).unwrap_or(rest.len())),
            _ => (Kind::Symbol, rest.ceil_char_boundary(1)),
        };
        Self { kind, text: &rest[..length], at: source.len() - rest.len() }
    }

    pub(super) fn next(self, source: &'a str) -> Self {
        Self::first(source, self.at + self.text.len())
    }
}

fn is_word_char(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '.' | '`' | '+' | '$' | '%')
}

/// Whether the name can go without quotes. Those that start with `%` are kept for registers that have no name.
pub(super) fn is_plain(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_ascii_digit() && first != '%') && name.chars().all(is_word_char)
}

fn quoted(kind: Kind, text: &str, opening: usize) -> (Kind, usize) {
    let mut escaped = false;
    for (index, byte) in text.bytes().enumerate().skip(opening) {
        match byte {
            b'\n' => break,
            b'"' if !escaped => return (kind, index + 1),
            _ => escaped = byte == b'\\' && !escaped,
        }
    }
    (Kind::UnclosedString, opening)
}

fn number_length(text: &[u8]) -> usize {
    let continues =
        |pair: &&[u8]| matches!(pair, [b'e' | b'E', b'+' | b'-'] | [_, b'.']) || pair[1].is_ascii_alphanumeric();
    1 + text.windows(2).take_while(continues).count()
}
