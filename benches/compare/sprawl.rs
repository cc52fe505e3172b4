//! Writes large programs that never get hot, which punish a runtime that compiles too soon or loads too slowly.

use std::fmt::Write;

/// How often each method is called: enough to pass any small threshold, and too little to repay a compile.
const CALLS: usize = 100;
const METHODS_PER_CLASS: usize = 50;
/// How often the statics are read between one change and the next.
const READS: usize = 200;

#[derive(Clone, Copy)]
pub enum Sprawl {
    /// This many different methods.
    Methods(usize),
    /// This many statics, which one method reads, and which change one by one.
    Statics(usize),
    /// This many structs, each the argument of a list, a dictionary, and a class and a method of the program's own.
    Instantiations(usize),
}

impl Sprawl {
    pub const ALL: [Self; 6] = [
        Self::Methods(400),
        Self::Methods(4000),
        Self::Methods(40_000),
        Self::Statics(500),
        Self::Instantiations(50),
        Self::Instantiations(500),
    ];

    pub fn name(self) -> String {
        match self {
            Self::Methods(count) => format!("methods_{count}"),
            Self::Statics(count) => format!("statics_{count}"),
            Self::Instantiations(count) => format!("instantiations_{count}"),
        }
    }

    /// A program that prints a checksum.
    pub fn source(self) -> String {
        let mut text = String::from("using System;\nusing System.Collections.Generic;\n");
        let written = match self {
            Self::Methods(count) => methods(&mut text, count),
            Self::Statics(count) => statics(&mut text, count),
            Self::Instantiations(count) => instantiations(&mut text, count),
        };
        written.expect("a string takes any text");
        text
    }
}

/// A `Main` that goes through the classes `Part0`, `Part1` and so on, `CALLS` times.
fn main_over_parts(text: &mut String, parts: usize) -> std::fmt::Result {
    writeln!(text, "static class Program {{ static void Main() {{ long sum = 0;")?;
    writeln!(text, "for (int turn = 0; turn < {CALLS}; turn++) {{")?;
    (0..parts).try_for_each(|part| writeln!(text, "sum = sum * 31 + Part{part}.Run(turn);"))?;
    writeln!(text, "}} Console.WriteLine(sum); }} }}")
}

fn methods(text: &mut String, count: usize) -> std::fmt::Result {
    let parts = count / METHODS_PER_CLASS;
    main_over_parts(text, parts)?;
    for part in 0..parts {
        writeln!(text, "class Part{part} {{ int level; readonly int[] counts = new int[8];")?;
        writeln!(text, "static readonly Part{part} only = new();")?;
        writeln!(text, "public static long Run(int turn) {{ long sum = 0;")?;
        (0..METHODS_PER_CLASS).try_for_each(|step| writeln!(text, "sum += only.Step{step}(turn);"))?;
        writeln!(text, "return sum; }}")?;
        for step in 0..METHODS_PER_CLASS {
            let (salt, modulus) = (part * METHODS_PER_CLASS + step, 3 + step % 5);
            writeln!(
                text,
                "int Step{step}(int turn) {{
                    int value = turn * {salt} + level;
                    if (value % {modulus} == 0) level = (level + turn) & 1023; else value ^= {salt};
                    for (int i = 0; i < 3; i++) counts[(value + i) & 7] += i;
                    return Math.Max(value & 255, counts[turn & 7] & 255);
                }}"
            )?;
        }
        writeln!(text, "}}")?;
    }
    Ok(())
}

fn statics(text: &mut String, count: usize) -> std::fmt::Result {
    writeln!(text, "static class Program {{")?;
    (0..count).try_for_each(|index| writeln!(text, "static int setting{index};"))?;
    writeln!(text, "static long Read(long sum) {{")?;
    (0..count).try_for_each(|index| writeln!(text, "sum += setting{index};"))?;
    writeln!(text, "return sum; }}")?;
    writeln!(text, "static long Use(long sum) {{ for (int i = 0; i < {READS}; i++) sum = Read(sum); return sum; }}")?;
    writeln!(text, "static void Main() {{ long sum = 0;")?;
    (0..count).try_for_each(|index| writeln!(text, "sum = Use(sum); setting{index} = {index};"))?;
    writeln!(text, "Console.WriteLine(sum); }} }}")
}

fn instantiations(text: &mut String, count: usize) -> std::fmt::Result {
    main_over_parts(text, count)?;
    writeln!(
        text,
        "interface IWeighed {{ int Weight {{ get; }} }}
        class Shelf<T> where T : struct, IWeighed {{
            readonly List<T> items = new();
            readonly Dictionary<int, T> byKey = new();
            public void Add(int key, T item) {{ if (items.Count == 4) items.Clear(); items.Add(item); byKey[key & 7] = item; }}
            public int Total() {{ int total = 0; foreach (T item in items) total += item.Weight; return total; }}
            public int Find(int key) => byKey.TryGetValue(key & 7, out T item) ? item.Weight : -1;
        }}
        static class Shelves {{
            public static long Use<T>(Shelf<T> shelf, T item, int turn) where T : struct, IWeighed {{
                shelf.Add(turn, item);
                return shelf.Total() + shelf.Find(turn + 3);
            }}
        }}"
    )?;
    for part in 0..count {
        writeln!(
            text,
            "struct Item{part} : IWeighed {{ public int Size; public int Weight => Size + {part}; }}
            static class Part{part} {{
                static readonly Shelf<Item{part}> shelf = new();
                public static long Run(int turn) => Shelves.Use(shelf, new Item{part} {{ Size = turn }}, turn);
            }}"
        )?;
    }
    Ok(())
}
