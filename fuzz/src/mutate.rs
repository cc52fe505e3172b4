//! Small changes that keep an input's shape, so that it gets past the first checks.

use fastrand::Rng;

/// Text is changed by words and lines. Anything else keeps its length, and so its offsets.
pub fn mutate(input: &[u8], seed: u64) -> Vec<u8> {
    let mut rng = Rng::with_seed(seed);
    match str::from_utf8(input) {
        Ok("") => Vec::new(),
        Ok(text) if !text.contains('\0') => mutate_text(text, &mut rng).into_bytes(),
        _ => mutate_bytes(input, &mut rng),
    }
}

fn mutate_bytes(input: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = input.to_vec();
    for _ in 0..rng.usize(1..4) {
        let byte = &mut bytes[rng.usize(..input.len())];
        *byte = match rng.u8(..6) {
            0 => rng.u8(..),
            1 => 0,
            2 => 0xff,
            3 => input[rng.usize(..input.len())],
            _ => byte.wrapping_add_signed(rng.i8(-2..=2)),
        };
    }
    bytes
}

fn is_word(piece: &str) -> bool {
    piece.starts_with(|first: char| first.is_alphanumeric() || "_.`+".contains(first))
}

fn words_and_gaps(text: &str) -> Vec<&str> {
    let (mut pieces, mut start) = (Vec::new(), 0);
    for (at, _) in text.char_indices().skip(1) {
        if !is_word(&text[start..]) || !is_word(&text[at..]) {
            pieces.push(&text[std::mem::replace(&mut start, at)..at]);
        }
    }
    pieces.push(&text[start..]);
    pieces
}

fn mutate_text(text: &str, rng: &mut Rng) -> String {
    let mut pieces = if rng.u8(..3) == 0 { text.split_inclusive('\n').collect() } else { words_and_gaps(text) };
    let at = rng.usize(..pieces.len());
    // What stands after a like neighbour is the likeliest to fit.
    let before = |index: usize| pieces.get(index.wrapping_sub(2)..index).unwrap_or_default();
    let alike = (0..pieces.len()).filter(|&index| before(index) == before(at) && pieces[index] != pieces[at]);
    let alike = if rng.bool() { rng.choice(alike.collect::<Vec<_>>()) } else { None };
    let other = pieces[alike.unwrap_or_else(|| rng.usize(..pieces.len()))];
    match rng.u8(..20) {
        0 => pieces.truncate(at + 1),
        1..5 => pieces.insert(at, other),
        5..8 => pieces[at] = "",
        _ => pieces[at] = other,
    }
    pieces.concat()
}
