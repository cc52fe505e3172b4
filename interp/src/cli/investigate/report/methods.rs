//! A section for each hot method: how it ran, its call sites, and each compile that took time.

use std::cmp::Reverse;

use interp_jit::Start;
use interp_jit::events::{Compile, Receivers, Source, readable};
use interp_runtime::TraceFrame;
use interp_runtime::world::Method;

use super::html::{Html, html, meter, name, table};
use super::sources::place;
use super::{Page, listings};
use crate::investigate::figures::{how_often, percent, size, time};

const MAX_COMPILES: usize = 2;
const MAX_CALL_SITES: usize = 30;
/// Once the sections are this large, those of the cooler methods go without listings.
const LISTED_SIZE: usize = 768 << 10;

impl Page<'_> {
    pub(super) fn hottest_methods(&self) -> Html {
        let (profile, bytecode) = (&self.run.profile, listings::bytecode(&self.methods));
        let mut written = 0;
        let sections = self.methods.iter().zip(bytecode).enumerate().map(|(index, (&method, bytecode))| {
            let (share, start) =
                (profile.share(profile.by_method.of(method)), Source::of([TraceFrame { method, pc: 0 }]));
            let is_listed = written < LISTED_SIZE;
            let section = html!(
                "<details class=\"card method\"{}><summary>{}<span>{} {}</span></summary>\
                 <div id=\"method-{}\">{}{}</div></details>\n",
                if index == 0 { " open" } else { "" },
                meter(share),
                name(&method),
                place(start),
                index,
                self.method(method, is_listed),
                if is_listed {
                    bytecode
                } else {
                    html!(r#"<p class="note">Listings are left out, to keep the page small.</p>"#)
                },
            );
            written += section.len();
            section
        });
        let note = "A method's time includes what was inlined into it, but not what it called.";
        sections.collect::<Html>().within(|sections| html!(r#"<p class="note">{}</p>{}"#, note, sections))
    }

    fn method(&self, method: Method, is_listed: bool) -> Html {
        let (log, profile) = (&self.run.log, &self.run.profile);
        let compiles: Vec<_> = log.compiles_of(method).collect();
        let (spent, interpreted) = (profile.by_method.of(method), profile.interpreted.of(method));
        let how = match log.refusals.get(&method) {
            _ if method.code().is_some_and(|code| code.native.is_some()) => "It is part of the runtime".to_owned(),
            Some(reason) => format!("It cannot be compiled: {reason}"),
            None if compiles.is_empty() => "It was never compiled".to_owned(),
            None => format!("It was compiled {}", how_often(compiles.len() as u64)),
        };
        let mut section = html!(
            "<p>{}, {} of it interpreted. {}.</p>",
            time(spent),
            percent(interpreted.div_duration_f64(spent)),
            how
        );

        // Of those with equal times, the latest.
        let mut hottest: Vec<_> = compiles.iter().rev().copied().collect();
        hottest.sort_by_key(|&(index, _)| Reverse(profile.code[index].total));
        hottest.truncate(MAX_COMPILES);
        let first = hottest.first().map(|&(index, _)| index);
        hottest.retain(|&(index, _)| Some(index) == first || !profile.code[index].total.is_zero());
        section.push(self.call_sites(method, hottest.first().map(|&(_, compile)| compile)));
        hottest.into_iter().for_each(|(index, compile)| section.push(self.compile(index, compile, is_listed)));
        section
    }

    /// The profiles of the method's own calls, and of those in what was inlined.
    fn call_sites(&self, method: Method, compile: Option<&Compile>) -> Html {
        let mut methods = vec![method];
        for &(inlined, _) in compile.iter().flat_map(|compile| &compile.inlined) {
            if !methods.contains(&inlined) {
                methods.push(inlined);
            }
        }
        let ops = |method: Method| {
            (0..method.code().map_or(0, |code| code.ops.len() as u32)).map(move |pc| TraceFrame { method, pc })
        };
        let row = |frame: TraceFrame| {
            let (call, seen) = Receivers::at(self.run.runtime, frame).filter(|(_, seen)| !seen.known.is_empty())?;
            let (caller, place) = (name(&frame.method), place(Source::of([frame])));
            Some(html!("<tr><td>{}</td><td>{} {}</td><td>{}</td></tr>", name(&call), caller, place, readable(seen)))
        };
        let rows = methods.into_iter().flat_map(ops).filter_map(row).take(MAX_CALL_SITES).collect();
        table(&["Call", "In", "Receivers that the interpreter saw"], rows)
            .within(|table| html!("<h4>Call sites</h4>{}", table))
    }

    fn compile(&self, index: usize, compile: &Compile, is_listed: bool) -> Html {
        let (profile, code) = (&self.run.profile, &self.run.profile.code[index]);
        let entered = match compile.start {
            Start::Call if compile.is_precompiled => html!("Precompiled"),
            Start::Call => html!("Compiled for calls"),
            Start::Loop(_) => html!("Compiled for a loop {}", place(Source::of(compile.frames(compile.entry())))),
        };
        let (share, bytes) = (percent(profile.share(code.total)), size(compile.bytes as u64));
        let installed = time(self.run.log.compiles[index].0);
        let facts = format!("version {}, from {installed} · {bytes} · {share} of the time", compile.version);
        let listings = if is_listed { listings::compiled(compile, code, profile) } else { Html::default() };
        html!(r#"<h4>{} <span class="note">{}</span></h4>{}{}"#, entered, facts, self.tree(compile, code), listings)
    }
}
