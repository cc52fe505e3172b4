//! The page that `--report` writes. It has no scripts and loads nothing, and each of its lists has a limit.

mod chart;
mod findings;
mod html;
mod listings;
mod methods;
mod sources;
mod tables;
mod tree;

use std::path::Path;

use interp_runtime::world::Method;

use self::html::{Html, html, name};
use self::sources::Sources;
use super::Run;
use super::figures::{size, time};

const MAX_METHODS: usize = 20;

struct Page<'a> {
    run: &'a Run<'a>,
    sources: Sources,
    /// The methods that get a section, hottest first.
    methods: Vec<Method>,
}

pub fn page(run: &Run, program: &Path) -> String {
    let methods = run.profile.by_method.ranked().take(MAX_METHODS).map(|(method, _)| method).collect();
    let page = Page { run, sources: Sources::default(), methods };
    let program = program.file_name().unwrap_or_default().display();
    let sections = [
        ("findings", "Findings", page.findings()),
        ("timeline", "Timeline", page.chart()),
        ("threads", "Threads", page.threads()),
        ("lines", "Hottest lines", page.hottest_lines()),
        ("methods", "Hottest methods", page.hottest_methods()),
        ("deoptimizations", "Deoptimizations", page.deoptimizations()),
        ("allocations", "Allocations", page.allocations()),
        ("exceptions", "Exceptions", page.exceptions()),
    ];
    let (mut links, mut body) = (Html::default(), Html::default());
    for (id, title, content) in sections.into_iter().filter(|(.., content)| content.len() > 0) {
        links.push(html!(r##"<a href="#{}">{}</a>"##, id, title));
        body.push(html!("<section id=\"{}\"><h2>{}</h2>{}</section>\n", id, title, content));
    }
    let style = Html::literal(include_str!("style.css"));
    Html::fill(include_str!("page.html"), &[&program, &style, &program, &links, &page.headline(), &body]).into_string()
}

impl Page<'_> {
    fn headline(&self) -> Html {
        let (Run { log, profile, .. }, heap) = (self.run, self.run.runtime.objects.heap_statistics());
        let figures = [
            ("CPU time", time(profile.total)),
            ("Compiles", log.compiles.len().to_string()),
            ("Code size", size(log.code_size())),
            ("Deoptimizations", log.deoptimization_count().to_string()),
            ("Allocated", size(heap.allocated_bytes)),
            ("Longest pause", if heap.longest_pause.is_zero() { "none".to_owned() } else { time(heap.longest_pause) }),
        ];
        figures.iter().map(|(label, figure)| html!("<div><dt>{}</dt><dd>{}</dd></div>", label, figure)).collect()
    }

    /// A method's name, which leads to its section if it has one.
    fn link(&self, method: Method) -> Html {
        match self.methods.iter().position(|&listed| listed == method) {
            Some(index) => html!(r##"<a href="#method-{}">{}</a>"##, index, name(&method)),
            None => name(&method),
        }
    }
}
