//! Vectors that live across other statements, and loops that are long and plain enough to be vectorized.

use super::Generator;
use super::numbers::CONDITIONS;
use super::types::NUMBERS;
use super::types::Type::{self, F32, F64, I32, I64};

const VECTOR: &str = "System.Numerics.Vector4";

/// What the body of a loop over arrays can use.
struct Kernel {
    counter: String,
    arrays: Vec<(String, Type)>,
    /// Among them are some that are the same on every turn.
    values: Vec<(String, Type)>,
}

impl Generator {
    fn new_vector(&mut self) -> String {
        let parts: Vec<_> = (0..4).map(|_| self.value(F32, 1)).collect();
        compute!(self, VECTOR, "new {VECTOR}::.ctor(f32, f32, f32, f32), {}", parts.join(", "))
    }

    fn change_vector(&mut self, vector: &str, other: &str) {
        let (operator, factor) = (self.pick(&["Addition", "Subtraction", "Multiply", "Division"]), self.value(F32, 0));
        let call = match self.random.u32(..4) {
            0 => format!("op_Multiply({VECTOR}, f32) -> {VECTOR}, {vector}, {factor}"),
            1 => format!("FusedMultiplyAdd({VECTOR}, {VECTOR}, {VECTOR}) -> {VECTOR}, {other}, {vector}, {other}"),
            _ => format!("op_{operator}({VECTOR}, {VECTOR}) -> {VECTOR}, {vector}, {other}"),
        };
        emit!(self, "{vector} = call {VECTOR}::{call}");
    }

    /// Holds vectors across statements that may leave compiled code.
    pub(super) fn with_vectors(&mut self) {
        let (first, second) = (self.new_vector(), self.new_vector());
        self.change_vector(&second, &first);
        let (start, limit) = (compute!(self, I32, "zero"), self.random.u32(1..4));
        self.plain_loop(&start, &limit.to_string(), |g, _| {
            g.change_vector(&first, &second);
            g.body.repeats *= limit;
            g.block(0..2);
            g.body.repeats /= limit;
            let test = g.comparison(0);
            g.unless(&test, |g| g.change_vector(&second, &first));
        });
        for (vector, field) in
            [&first, &second].into_iter().flat_map(|it| ["X", "Y", "Z", "W"].map(|field| (it, field)))
        {
            let part = compute!(self, F32, "field.get {vector}, {VECTOR}::{field}: f32");
            self.part(|g| g.observe(&part, F32, 0));
        }
    }

    fn plain_loop(&mut self, counter: &str, limit: &str, body: impl FnOnce(&mut Self, &str)) {
        let [top, check, end] = ["top", "check", "end"].map(|prefix| self.name(prefix));
        if self.chance(85) {
            emit!(self, "jump {check}");
        }
        emit!(self, "{top}:");
        body(self, &end);
        emit!(self, "{counter} = add {counter}, 1");
        emit!(self, "{check}:");
        emit!(self, "br.lt {counter}, {limit}, {top}");
        emit!(self, "{end}:");
    }

    fn over_all(&mut self, length: &str, body: impl FnOnce(&mut Self, &str)) {
        let counter = compute!(self, I32, "zero");
        self.plain_loop(&counter, length, |g, _| body(g, &counter));
    }

    fn filled_array(&mut self, length: &str) -> (String, Type) {
        let (element, factor) = (self.pick(NUMBERS), self.pick(&[3, 37, -1_640_531_535]));
        let array = compute!(self, format!("{element}[]"), "array.new {length}, {element}");
        self.over_all(length, |g, index| {
            let number =
                compute!(g, I32, "xor {}, {}", compute!(g, I32, "mul {index}, {factor}"), g.random.i32(-99..99));
            let number = compute!(g, element.widened(), "conv.{element} {number}");
            emit!(g, "array.set {array}, {index}, {number}, {element}");
        });
        (array, element)
    }

    /// A map, reductions and a search, in any mix. Its arrays may be one, and its indices may leave them.
    pub(super) fn kernel_loop(&mut self) {
        let length = compute!(self, I32, "add {}, {}", self.tick(), self.random.u32(4..30));
        let arrays = (0..self.random.u32(1..4)).map(|_| self.filled_array(&length)).collect();
        let counter = compute!(self, I32, "const {}", self.pick(&[0, 0, 1, 2, 9]));
        let limit = compute!(self, I32, "sub {length}, {}", self.pick(&[0, 1, 2, 2, 9]));
        let values = [I32, I64, F32, F64].map(|ty| (self.value(ty, 1), ty)).into_iter().chain([(counter.clone(), I32)]);
        let mut kernel = Kernel { counter: counter.clone(), arrays, values: values.collect() };
        let mut totals = Vec::new();
        for _ in 0..self.random.u32(..3) {
            let ty = self.pick(&[I32, I32, I32, I64, F32]);
            totals.push((self.constant(ty), ty));
        }
        self.plain_loop(&counter, &limit, |g, end| {
            for _ in 0..g.random.u32(1..4) {
                let (array, element, index) = g.kernel_element(&kernel);
                let ty = element.widened();
                kernel.values.push((compute!(g, ty, "array.get {array}, {index}, {element}"), ty));
                let ty = if g.chance(75) { ty } else { g.pick(&[I32, I64, F32, F64]) };
                let value = g.kernel_arithmetic(&kernel, ty);
                kernel.values.push((value, ty));
            }
            if g.chance(25) {
                g.part(|g| emit!(g, "br.{}, {end}", g.kernel_test(&kernel)));
            }
            totals.iter().for_each(|(total, ty)| g.part(|g| g.accumulate(&kernel, total, *ty)));
            for _ in 0..g.random.u32(..3) {
                g.part(|g| {
                    let (array, element, index) = g.kernel_element(&kernel);
                    emit!(g, "array.set {array}, {index}, {}, {element}", g.kernel_value(&kernel, element.widened()));
                });
            }
        });
        totals.iter().chain([&(counter, I32)]).for_each(|(total, ty)| self.observe(total, *ty, 0));
        for (array, element) in &kernel.arrays {
            self.over_all(&length, |g, index| {
                let value = compute!(g, element.widened(), "array.get {array}, {index}, {element}");
                g.observe(&value, element.widened(), 0);
            });
        }
    }

    /// Takes several elements a turn, and stops short of the end by a margin that may be too small.
    pub(super) fn strided_loop(&mut self) {
        let count = self.tick();
        let (array, element) = self.filled_array(&count);
        let (stride, margin) = (self.pick(&[1, 2, 4, 4, i32::MAX]), self.random.i32(0..6));
        let length = compute!(self, I32, "array.length {array}");
        let counter = compute!(self, I32, "const {}", self.pick(&[0, 0, 0, 1, -1]));
        let [top, end] = ["top", "end"].map(|prefix| self.name(prefix));
        emit!(self, "{top}:");
        if self.chance(50) {
            let last = compute!(self, I32, "sub {length}, {margin}");
            emit!(self, "br.{} {counter}, {last}, {end}", self.pick(&["gt", "ge"]));
        } else {
            let left = compute!(self, I32, "sub {length}, {counter}");
            emit!(self, "br.{} {left}, {margin}, {end}", self.pick(&["lt", "le"]));
        }
        for _ in 0..self.random.u32(1..4) {
            let index = compute!(self, I32, "add {counter}, {}", self.random.i32(0..=margin));
            let value = compute!(self, element.widened(), "array.get {array}, {index}, {element}");
            self.observe(&value, element.widened(), 0);
        }
        emit!(self, "{counter} = add {counter}, {stride}");
        emit!(self, "jump {top}");
        emit!(self, "{end}:");
    }

    fn kernel_element(&mut self, kernel: &Kernel) -> (String, Type, String) {
        let ((array, element), distance) = (self.pick(&kernel.arrays), self.pick(&[0, 0, 0, 0, 0, 0, 1, -1, 2, 8]));
        (array, element, compute!(self, I32, "add {}, {distance}", kernel.counter))
    }

    /// Leans towards the latest values.
    fn kernel_value(&mut self, kernel: &Kernel, ty: Type) -> String {
        let back = self.random.usize(..kernel.values.len()).min(self.random.usize(..kernel.values.len()));
        let (value, from) = &kernel.values[kernel.values.len() - 1 - back];
        // Few conversions that involve floats can be vectorized.
        if *from == ty || (*from != I32 && from.is_float() != ty.is_float()) {
            return kernel.values.iter().rfind(|known| known.1 == ty).unwrap_or(&kernel.values[0]).0.clone();
        }
        compute!(self, ty, "conv.{ty} {value}")
    }

    fn kernel_test(&mut self, kernel: &Kernel) -> String {
        let ty = kernel.values[kernel.values.len() - 1].1;
        format!("{} {}, {}", self.pick(CONDITIONS), self.kernel_value(kernel, ty), self.kernel_value(kernel, ty))
    }

    fn kernel_arithmetic(&mut self, kernel: &Kernel, ty: Type) -> String {
        let (lhs, rhs) = (self.kernel_value(kernel, ty), self.kernel_value(kernel, ty));
        let instruction = match self.random.u32(..10) {
            0 => {
                let (chosen, test) = (compute!(self, ty, "move {lhs}"), self.kernel_test(kernel));
                self.unless(&test, |g| emit!(g, "{chosen} = move {rhs}"));
                return chosen;
            }
            1 => format!("neg {lhs}"),
            _ if ty.is_float() => format!("{} {lhs}, {rhs}", self.pick(&["add", "sub", "mul", "div"])),
            2 => format!(
                "{} {lhs}, {}",
                self.pick(&["shl", "shr", "shr.un"]),
                self.pick(&["3", "33", &kernel.values[0].0])
            ),
            3 if ty == I32 => format!("conv.{} {lhs}", self.pick(&["i8", "u8", "i16", "u16"])),
            4 if ty == I32 => format!("cmp.{}", self.kernel_test(kernel)),
            _ => format!("{} {lhs}, {rhs}", self.pick(&["add", "sub", "mul", "and", "or", "xor"])),
        };
        compute!(self, ty, "{instruction}")
    }

    /// Some of these depend on the order of the turns, and must be left alone.
    fn accumulate(&mut self, kernel: &Kernel, total: &str, ty: Type) {
        let value = self.kernel_value(kernel, ty);
        let op = if ty.is_float() { "add" } else { self.pick(&["add", "add", "sub", "and", "or", "xor", "mul"]) };
        match self.random.u32(..8) {
            0 | 1 => {
                let test = format!("{} {value}, {total}", self.pick(CONDITIONS));
                self.unless(&test, |g| emit!(g, "{total} = move {value}"));
            }
            2 | 3 => {
                let test = self.kernel_test(kernel);
                self.unless(&test, |g| emit!(g, "{total} = {op} {total}, {value}"));
            }
            4 => emit!(self, "{total} = {op} {value}, {total}"),
            _ => emit!(self, "{total} = {op} {total}, {value}"),
        }
    }
}
