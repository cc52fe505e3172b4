//! Runs the program in `sweep` on .NET and on `interp`, with the same ICU, and compares their answers.
//!
//! `CULTURES=full` covers every culture that ICU has, and `CULTURES=nl-NL,cs` just those. `docs/contributing.md` says more.

#[path = "../support/mod.rs"]
pub mod support;

use std::process::Command;
use std::{env, thread};

use anyhow::{Context, Result, ensure};
use glob::Pattern;
use support::{Build, in_repository};

const MOST_SHOWN: usize = 40;

/// A line of `known_differences.txt`.
struct KnownDifference {
    subjects: Vec<Pattern>,
    questions: Vec<Pattern>,
}

impl KnownDifference {
    fn all() -> Result<Vec<Self>> {
        let patterns = |list: &str| list.split(" | ").map(Pattern::new).collect::<Result<_, _>>();
        let parse = |line: &str| {
            let (subjects, questions) = line.split_once(" :: ").with_context(|| format!("no `::` in {line}"))?;
            Ok(Self { subjects: patterns(subjects)?, questions: patterns(questions)? })
        };
        let lines = include_str!("known_differences.txt").lines();
        lines.filter(|line| !line.is_empty() && !line.starts_with('#')).map(parse).collect()
    }

    fn covers(&self, subject: &str, question: &str) -> bool {
        self.subjects.iter().any(|it| it.matches(subject)) && self.questions.iter().any(|it| it.matches(question))
    }
}

fn answers(mut command: Command) -> Result<String> {
    let program = support::compile(&in_repository("tests/cultures/sweep"), Build::default())?;
    // An SDK from conda-forge has an ICU of its own there, which .NET finds in any case.
    command.env("LD_LIBRARY_PATH", support::dotnet_root()?.join(".."));
    command.arg(program).arg(env::var("CULTURES").unwrap_or("quick".into()));
    Ok(String::from_utf8(support::succeed(support::with_cultures(&mut command, "C.UTF-8"))?)?)
}

#[test]
fn cultures_answer_as_on_dotnet() -> Result<()> {
    let on_dotnet = thread::spawn(|| answers(support::dotnet()?));
    let got = answers(Command::new(env!("CARGO_BIN_EXE_interp")))?;
    let wanted = on_dotnet.join().expect("the thread does not panic")?;
    let (count, known) = (wanted.lines().count(), KnownDifference::all()?);
    ensure!(count > 1000 && got.lines().count() == count, "{} answers, where .NET gives {count}", got.lines().count());

    let (mut accepted, mut differences) = (0, Vec::new());
    for (wanted, got) in wanted.lines().zip(got.lines()).filter(|(wanted, got)| wanted != got) {
        let [subject, question, _] = wanted.splitn(3, '\t').collect::<Vec<_>>()[..] else {
            anyhow::bail!("no answer in {wanted}")
        };
        if known.iter().any(|difference| difference.covers(subject, question)) {
            accepted += 1;
        } else {
            differences.push(format!("  .NET {wanted:.400}\ninterp {got:.400}\n"));
        }
    }
    println!("{count} answers, of which {accepted} are known to differ");
    ensure!(
        differences.is_empty(),
        "{} differ:\n{}",
        differences.len(),
        differences[..differences.len().min(MOST_SHOWN)].concat()
    );
    Ok(())
}
