//! Tells from a project's text which files its build can read.
//!
//! Only MSBuild can evaluate a project, so this knows a simple subset: properties and items that stay inside the
//! project's folder, packages, and references to other projects. For anything else it gives `None`.

use roxmltree::{Document, Node};

use super::directives::Directive;

/// The folders that a build writes, beside the project.
pub const OUTPUT_FOLDERS: [&str; 2] = ["bin", "obj"];

#[derive(Default)]
pub struct Reach {
    /// Other projects, or their folders, from this one's folder.
    pub projects: Vec<String>,
    /// Whether files of any kind in the project's folder may count, and not only source code and settings.
    pub reads_any_file: bool,
}

impl Reach {
    /// Adds a project file, or a file that MSBuild imports by itself.
    pub fn add_xml(&mut self, text: &str) -> Option<()> {
        let document = Document::parse(text).ok()?;
        let project = document.root_element();
        require(project.attribute("Sdk").is_none_or(|sdk| sdk == "Microsoft.NET.Sdk"))?;
        let mut conditions = project.descendants().filter_map(|node| node.attribute("Condition"));
        require(conditions.all(only_compares))?;
        for group in elements(project) {
            match group.tag_name().name() {
                "PropertyGroup" => elements(group).try_for_each(|property| {
                    check_property(property.tag_name().name(), property.text().unwrap_or_default())
                })?,
                "ItemGroup" => elements(group).try_for_each(|item| self.add_item(item))?,
                _ => return None,
            }
        }
        Some(())
    }

    pub fn add_directive(&mut self, directive: &Directive) -> Option<()> {
        match directive.kind {
            "package" => require(is_literal(directive.value)),
            "project" => self.add_project(directive.value),
            "property" => {
                let (name, value) = directive.value.split_once('=')?;
                // These have the build take in the file's neighbours.
                require(!name.to_ascii_lowercase().starts_with("enabledefault"))?;
                check_property(name.trim(), value)
            }
            _ => None,
        }
    }

    fn add_item(&mut self, item: Node) -> Option<()> {
        match item.tag_name().name() {
            "ProjectReference" => return self.add_project(item.attribute("Include")?),
            "Compile" if item.attribute("Include").is_none_or(names_sources) => {}
            "Using" | "Import" | "InternalsVisibleTo" | "PackageVersion" => {}
            _ => self.reads_any_file = true,
        }
        for node in item.descendants() {
            let attributes = node.attributes().filter(|attribute| attribute.name() != "Condition");
            require(attributes.map(|attribute| attribute.value()).chain(node.text()).all(stays_inside))?;
        }
        Some(())
    }

    fn add_project(&mut self, path: &str) -> Option<()> {
        require(is_literal(path) && !path.contains(['*', '?', ';']))?;
        self.projects.push(path.replace('\\', "/"));
        Some(())
    }
}

fn names_sources(patterns: &str) -> bool {
    patterns.split(';').all(|pattern| [".cs", ".fs", ".vb"].iter().any(|extension| pattern.ends_with(extension)))
}

fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

fn elements<'a, 'text>(parent: Node<'a, 'text>) -> impl Iterator<Item = Node<'a, 'text>> {
    parent.children().filter(Node::is_element)
}

fn check_property(name: &str, value: &str) -> Option<()> {
    // Some properties name a command to run, or a file to import.
    let value = value.replace(&format!("$({name})"), "");
    let name = name.to_ascii_lowercase();
    require(!name.ends_with("buildevent") && !value.contains(".props") && !value.contains(".targets"))?;
    require(stays_inside(&value))
}

/// Whether a condition calls no function, such as `Exists`.
fn only_compares(condition: &str) -> bool {
    !condition.contains("$([") && !condition.to_ascii_lowercase().contains("exists")
}

/// Whether MSBuild takes the text as it stands.
fn is_literal(text: &str) -> bool {
    !text.contains(['$', '%']) && !text.contains("@(")
}

/// Whether the text, if it is a list of paths, leads only to the part of the project's folder that is watched.
fn stays_inside(text: &str) -> bool {
    let is_watched = |path: &str| {
        let is_skipped = |part: &str| (part.starts_with('.') && part != ".") || OUTPUT_FOLDERS.contains(&part);
        !path.starts_with(['/', '\\']) && !path.split(['/', '\\']).any(is_skipped)
    };
    is_literal(text) && text.split(';').map(str::trim).all(is_watched)
}
