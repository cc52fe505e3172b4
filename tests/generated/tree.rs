//! A program as a tree of `.bca` lines, and the search for a smaller one that still fails.

use std::fmt;

#[derive(Clone)]
pub enum Piece {
    Line(String),
    /// A line that goes at the end of the method, where no handler protects it.
    Outlined(String),
    EndOfMethod,
    /// A declaration or a statement. Its own lines stay or go together, so a loop never loses its counter.
    Part(Vec<Piece>),
}

#[derive(Clone)]
pub struct Program(pub Vec<Piece>);

#[derive(Clone, Copy)]
enum Cut {
    Whole,
    /// Keeps the parts inside, such as the body of a loop.
    Shell,
}

impl Program {
    /// Cuts parts for as long as `still_fails`, which must say no to a program that a cut has made invalid.
    pub fn shrink(mut self, mut still_fails: impl FnMut(&Self) -> bool) -> Self {
        loop {
            let (size, mut index) = (count_parts(&self.0), 0);
            while index < count_parts(&self.0) {
                let mut candidates = [Cut::Whole, Cut::Shell].into_iter().filter_map(|cut| self.without(index, cut));
                match candidates.find(&mut still_fails) {
                    Some(smaller) => self = smaller,
                    None => index += 1,
                }
            }
            if count_parts(&self.0) == size {
                return self;
            }
        }
    }

    fn without(&self, index: usize, cut: Cut) -> Option<Self> {
        let mut smaller = self.clone();
        cut_part(&mut smaller.0, index, cut).then_some(smaller)
    }
}

fn count_parts(pieces: &[Piece]) -> usize {
    pieces.iter().map(|piece| if let Piece::Part(inner) = piece { 1 + count_parts(inner) } else { 0 }).sum()
}

/// Parts are numbered in the order of their first lines. Gives false if the cut does not apply.
fn cut_part(pieces: &mut Vec<Piece>, mut index: usize, cut: Cut) -> bool {
    for position in 0..pieces.len() {
        let Piece::Part(inner) = &mut pieces[position] else { continue };
        let inside = count_parts(inner);
        if index > inside {
            index -= 1 + inside;
            continue;
        }
        if index > 0 {
            return cut_part(inner, index - 1, cut);
        }
        let kept = match cut {
            Cut::Whole => Vec::new(),
            Cut::Shell if inside == 0 => return false,
            Cut::Shell => inner.drain(..).filter(|piece| matches!(piece, Piece::Part(_))).collect(),
        };
        pieces.splice(position..=position, kept);
        return true;
    }
    false
}

fn flatten<'a>(pieces: &'a [Piece], lines: &mut Vec<&'a str>, outlined: &mut Vec<&'a str>) {
    for piece in pieces {
        match piece {
            Piece::Line(line) => lines.push(line),
            Piece::Outlined(line) => outlined.push(line),
            Piece::EndOfMethod => lines.extend(outlined.drain(..).chain(["}"])),
            Piece::Part(inner) => flatten(inner, lines, outlined),
        }
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut lines, mut depth) = (Vec::new(), 0);
        flatten(&self.0, &mut lines, &mut Vec::new());
        for line in lines {
            depth -= usize::from(line == "}" && depth > 0);
            (usize::from(line.ends_with(':'))..depth).try_for_each(|_| f.write_str("    "))?;
            writeln!(f, "{line}")?;
            depth += usize::from(line.ends_with('{'));
        }
        Ok(())
    }
}
