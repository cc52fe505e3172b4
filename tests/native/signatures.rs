//! Writes random functions in C and in C#, and has each language call the other's. Both check every value that they get.
//!
//! `SIGNATURES=5000` sets how many, and `SEED` which.

use std::fmt::Write;
use std::{env, fs};

use anyhow::Result;
use fastrand::Rng;
use tempfile::TempDir;

use crate::{Program, output_of};

/// The floating ones come twice, so that their registers run out as often.
const NUMBERS: [&str; 10] = ["sbyte", "byte", "short", "ushort", "int", "long", "float", "double", "float", "double"];
const STRUCT_COUNT: usize = 200;

const C_START: &str = "typedef signed char sbyte; typedef unsigned char byte; typedef unsigned short ushort;
static int checks, failures;
void check(int holds, int function) { checks++; if (!holds && !failures++) __builtin_printf(\"f%d differs\\n\", function); }
int count_checks(void) { return checks; }
";
const CSHARP_START: &str = "using System.Runtime.InteropServices;
static unsafe partial class P {
[DllImport(\"partner\")] static extern void check(bool holds, int function);
[DllImport(\"partner\")] static extern int count_checks();
";

#[derive(Clone)]
struct Type {
    name: String,
    /// The way to each number within it, and that number's type.
    leaves: Vec<(String, &'static str)>,
}

/// The statements for one variable, which are the same in both languages.
#[derive(Default)]
struct Value {
    fill: String,
    check: String,
}

struct Generator {
    random: Rng,
    structs: Vec<Type>,
    c: String,
    csharp: String,
    checks: usize,
}

impl Generator {
    fn any_type(&mut self, percent_structs: u8) -> Type {
        if !self.structs.is_empty() && self.random.u8(..100) < percent_structs {
            return self.structs[self.random.usize(..self.structs.len())].clone();
        }
        let name = NUMBERS[self.random.usize(..NUMBERS.len())];
        Type { name: name.to_owned(), leaves: vec![(String::new(), name)] }
    }

    fn add_struct(&mut self) -> Result<()> {
        let (name, mut leaves) = (format!("S{}", self.structs.len()), Vec::new());
        let (mut in_c, mut in_csharp) = (String::new(), String::new());
        for index in 0..self.random.usize(1..=4) {
            let ty = self.any_type(if leaves.len() < 3 { 15 } else { 0 });
            let is_array = NUMBERS.contains(&&*ty.name) && self.random.u8(..6) == 0;
            let length = self.random.usize(1..=4);
            let (fixed, bounds) = if is_array { ("fixed ", format!("[{length}]")) } else { ("", String::new()) };
            write!(in_c, "{} f{index}{bounds}; ", ty.name)?;
            write!(in_csharp, "public {fixed}{} f{index}{bounds}; ", ty.name)?;
            if is_array {
                leaves.extend((0..length).map(|element| (format!(".f{index}[{element}]"), ty.leaves[0].1)));
            } else {
                leaves.extend(ty.leaves.iter().map(|(path, number)| (format!(".f{index}{path}"), *number)));
            }
        }
        writeln!(self.c, "typedef struct {{ {in_c}}} {name};")?;
        writeln!(self.csharp, "struct {name} {{ {in_csharp}}}")?;
        self.structs.push(Type { name, leaves });
        Ok(())
    }

    fn literal(&mut self, number: &str) -> String {
        match number {
            "sbyte" => self.random.i8(..).to_string(),
            "byte" => self.random.u8(..).to_string(),
            "short" => self.random.i16(..).to_string(),
            "ushort" => self.random.u16(..).to_string(),
            "int" => self.random.i32(..).to_string(),
            "long" => format!("{}L", self.random.i64(-i64::MAX..)),
            "float" => format!("{}.25f", self.random.i16(..)),
            _ => format!("{}.125", self.random.i32(..)),
        }
    }

    fn value(&mut self, variable: &str, ty: &Type, function: usize) -> Result<Value> {
        let mut value = Value::default();
        for (path, number) in &ty.leaves {
            let literal = self.literal(number);
            write!(value.fill, "{variable}{path} = {literal}; ")?;
            write!(value.check, "check({variable}{path} == {literal}, {function}); ")?;
            // Once in each direction.
            self.checks += 2;
        }
        Ok(value)
    }

    /// C has `f`, and `back`, which calls C#'s `g`. The C# method `t` calls the first two.
    fn add_function(&mut self, id: usize) -> Result<()> {
        let (result, mut arguments) = (self.any_type(60), Value::default());
        let (returned, result) = (self.value("r", &result, id)?, result.name);
        let (mut names, mut types, mut declared) = (Vec::new(), Vec::new(), Vec::new());
        for index in 0..self.random.usize(..=20) {
            let (name, ty) = (format!("a{index}"), self.any_type(35));
            let value = self.value(&name, &ty, id)?;
            write!(arguments.fill, "{} {name} = ZERO; {}", ty.name, value.fill)?;
            arguments.check += &value.check;
            declared.push(format!("{} {name}", ty.name));
            types.push(ty.name);
            names.push(name);
        }
        types.push(result.clone());
        let (names, types, declared) = (names.join(", "), types.join(", "), declared.join(", "));
        let callee = format!("({declared}) {{ {}{result} r = ZERO; {}return r; }}", arguments.check, returned.fill);
        let call = |function: &str| format!("{}{result} r = {function}({names}); {}", arguments.fill, returned.check);
        let in_c = format!("{result} f{id}{callee}\nvoid back{id}({result} (*g)({declared})) {{ {} }}\n", call("g"));
        self.c += &in_c.replace("ZERO", "{0}");

        let (mark, callback, extra) = if id.is_multiple_of(2) {
            ("[UnmanagedCallersOnly]", format!("delegate* unmanaged<{types}>"), "&")
        } else {
            writeln!(self.csharp, "delegate {result} D{id}({declared});")?;
            ("", format!("D{id}"), "")
        };
        let in_csharp = format!(
            "[DllImport(\"partner\")] static extern {result} f{id}({declared});
            [DllImport(\"partner\")] static extern void back{id}({callback} g);
            {mark} static {result} g{id}{callee}
            static void t{id}() {{ {} back{id}({extra}g{id}); }}\n",
            call(&format!("f{id}"))
        );
        self.csharp += &in_csharp.replace("ZERO", "default");
        Ok(())
    }
}

#[test]
fn generated_signatures_agree_with_c() -> Result<()> {
    let setting = |name, usual| env::var(name).map_or(Ok(usual), |text| text.parse::<usize>());
    let (count, random) = (setting("SIGNATURES", 100)?, Rng::with_seed(setting("SEED", 1)? as u64));
    let (c, csharp) = (C_START.to_owned(), CSHARP_START.to_owned());
    let mut generator = Generator { random, structs: Vec::new(), c, csharp, checks: 0 };
    (0..STRUCT_COUNT).try_for_each(|_| generator.add_struct())?;
    (0..count).try_for_each(|id| generator.add_function(id))?;
    let calls: String = (0..count).map(|id| format!("t{id}(); ")).collect();
    writeln!(generator.csharp, "static void Main() {{ {calls}Console.WriteLine(count_checks()); }} }}")?;

    let folder = TempDir::new()?;
    let source = folder.path().join("signatures.cs");
    fs::write(source.with_extension("c"), generator.c)?;
    fs::write(&source, generator.csharp)?;
    assert_eq!(output_of(&mut Program::of(&source)?.command("run")?)?, format!("{}\n", generator.checks));
    Ok(())
}
