//! Memory that can be read, written or pointed to: locals, statics, fields, elements and the targets of byrefs.

use super::Generator;
use super::methods::Storage;
use super::threads::THREAD_STATIC;
use super::types::NUMBERS;
use super::types::Type::{self, I32, I64, Nest, Node, Object, Pair};

/// The second has few statics, so its static constructor may run late.
const STATIC_CLASSES: [&str; 2] = ["Statics", "RareStatics"];

pub enum Place {
    Local(String),
    Static(String),
    Field { owner: String, field: String },
    Element { array: String, index: String },
    Behind(String),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Intent {
    Read,
    Write,
}

/// When a static is stored to, after its class's static constructor.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Changes {
    Never,
    Late,
    Often,
}

#[derive(Clone)]
pub struct Static {
    class: &'static str,
    name: String,
    ty: Type,
    changes: Changes,
}

impl Generator {
    pub(super) fn place(&mut self, ty: Type, intent: Intent, depth: u32) -> Place {
        let byrefs = self.variables(ty, &[Storage::Byref]);
        if !byrefs.is_empty() && self.chance(45) {
            return Place::Behind(self.pick(&byrefs));
        }
        let place = match self.random.u32(..12) {
            0..3 => self.field(Node, ty, depth),
            3..5 => self.favoured(|ty| matches!(ty, Pair | Nest)).and_then(|owner| self.field(owner, ty, depth)),
            5..9 => self.element(ty, depth),
            9 => self.inside_box(ty),
            _ => None,
        };
        place.or_else(|| self.chance(40).then(|| self.field(Node, ty, depth)).flatten()).unwrap_or_else(|| match intent
        {
            _ if self.chance(35) => Place::Local(self.variable(ty, &[Storage::Local])),
            Intent::Read => Place::Static(self.any_static(ty)),
            Intent::Write => Place::Static(self.static_field(ty, Changes::Often)),
        })
    }

    fn field(&mut self, owner: Type, ty: Type, depth: u32) -> Option<Place> {
        let fields: Vec<_> = self.fields(owner).into_iter().filter(|field| field.1 == ty).collect();
        let (field, _) = self.random.choice(fields)?;
        let owner = if owner == Node { self.value(Node, depth) } else { self.address(owner, depth) };
        Some(Place::Field { owner, field })
    }

    fn inside_box(&mut self, ty: Type) -> Option<Place> {
        if ty.is_reference() || !self.palette.contains(&Object) {
            return None;
        }
        let boxed = compute!(self, Object, "cast.try {}, {ty}", self.value(Object, 0));
        self.unless(&format!("ne {boxed}, 0"), |g| emit!(g, "{boxed} = box {}, {ty}", g.value(ty, 0)));
        Some(Place::Behind(compute!(self, format!("{ty}&"), "unbox.addr {boxed}, {ty}")))
    }

    fn element(&mut self, ty: Type, depth: u32) -> Option<Place> {
        if let Some((counter, array, _)) = self.body.traversals.iter().rfind(|found| found.2 == ty).cloned() {
            return Some(self.element_near(counter, array));
        }
        let array = self.favoured(|array| array.element() == Some(ty))?;
        let (array, raw) = (self.value(array, depth), self.value(I32, depth));
        let length = compute!(self, I32, "array.length {array}");
        let mut index = match self.random.u32(..16) {
            0 => compute!(self, I32, "rem {raw}, {length}"),
            1 => compute!(self, I32, "and {raw}, {}", self.pick(&[1, 3, 7])),
            2 | 3 => compute!(self, I32, "const {}", self.random.u32(..3)),
            4 | 5 => compute!(self, I32, "sub {length}, 1"),
            6 => {
                let (index, early) = (compute!(self, I32, "zero"), self.early());
                let outside = self.pick(&[&length, &raw]);
                self.unless(&early, |g| emit!(g, "{index} = move {outside}"));
                index
            }
            _ => compute!(self, I32, "rem.un {raw}, {length}"),
        };
        if self.chance(8) {
            index = compute!(self, I64, "conv.i64 {index}");
        }
        Some(Place::Element { array, index })
    }

    /// The element at a loop's counter, or a neighbour, which may lie outside the array.
    pub(super) fn element_near(&mut self, counter: String, array: String) -> Place {
        let index =
            if self.chance(85) { counter } else { compute!(self, I32, "add {counter}, {}", self.pick(&[-1, 1])) };
        Place::Element { array, index }
    }

    pub(super) fn read(&mut self, place: &Place, ty: Type) -> String {
        let instruction = match place {
            Place::Local(local) => format!("local.get {local}"),
            Place::Static(field) => format!("static.get {field}"),
            Place::Field { owner, field } => format!("field.get {owner}, {field}"),
            Place::Element { array, index } => format!("array.get {array}, {index}, {ty}"),
            Place::Behind(address) => format!("load {address}, {ty}"),
        };
        compute!(self, ty, "{instruction}")
    }

    pub(super) fn write(&mut self, place: &Place, ty: Type, value: &str) {
        match place {
            Place::Local(local) => emit!(self, "local.set {local}, {value}"),
            Place::Static(field) => emit!(self, "static.set {field}, {value}"),
            Place::Field { owner, field } => emit!(self, "field.set {owner}, {field}, {value}"),
            Place::Element { array, index } => emit!(self, "array.set {array}, {index}, {value}, {ty}"),
            Place::Behind(address) => emit!(self, "store {address}, {value}, {ty}"),
        }
    }

    /// A byref to some place.
    pub(super) fn address(&mut self, ty: Type, depth: u32) -> String {
        let instruction = match self.place(ty, Intent::Write, depth) {
            Place::Local(local) => format!("local.addr {local}"),
            Place::Static(field) => format!("static.addr {field}"),
            Place::Field { owner, field } => format!("field.addr {owner}, {field}"),
            Place::Element { array, index } => format!("array.addr {array}, {index}, {ty}"),
            Place::Behind(address) => format!("move {address}"),
        };
        compute!(self, format!("{ty}&"), "{instruction}")
    }

    pub(super) fn static_field(&mut self, ty: Type, changes: Changes) -> String {
        let known = self.statics.iter().position(|known| (known.ty, known.changes) == (ty, changes));
        let index = known.unwrap_or(self.statics.len());
        if known.is_none() {
            let class = STATIC_CLASSES[usize::from(self.chance(10))];
            self.statics.push(Static { class, name: format!("s{index}"), ty, changes });
        }
        format!("{}::{}", self.statics[index].class, self.statics[index].name)
    }

    fn any_static(&mut self, ty: Type) -> String {
        let changes = self.pick(&[Changes::Never, Changes::Late, Changes::Late, Changes::Often, Changes::Often]);
        self.static_field(ty, changes)
    }

    pub(super) fn read_static(&mut self, ty: Type) -> String {
        compute!(self, ty, "static.get {}", self.any_static(ty))
    }

    pub(super) fn observe_statics(&mut self) {
        for Static { class, name, ty, changes } in self.statics.clone() {
            if changes == Changes::Often || self.chance(30) {
                self.part(|g| {
                    let value = compute!(g, ty, "static.get {class}::{name}");
                    g.observe(&value, ty, 1);
                });
            }
        }
    }

    /// Threads share only the numbers that never change.
    fn is_thread_static(&self, field: &Static) -> bool {
        self.is_threaded() && !(field.changes == Changes::Never && NUMBERS.contains(&field.ty))
    }

    pub(super) fn declare_statics(&mut self) {
        for class in STATIC_CLASSES {
            let fields = self.statics.iter().filter(|field| field.class == class).cloned();
            let (own, shared): (Vec<_>, Vec<_>) = fields.partition(|field| self.is_thread_static(field));
            self.declare(&format!("class {class}"), |g| {
                for Static { name, ty, changes, .. } in &shared {
                    let flag = if *changes == Changes::Never { "readonly " } else { "" };
                    g.part(|g| emit!(g, "field public static {flag}{name}: {ty}"));
                }
                for Static { name, ty, .. } in &own {
                    g.part(|g| {
                        emit!(g, "{THREAD_STATIC}");
                        emit!(g, "field public static {name}: {ty}");
                    });
                }
                g.add_method("private static specialname rtspecialname .cctor()", |g| {
                    g.store_initial_values(&shared);
                    // This makes the moment at which it runs count, unless any thread could be the one to run it.
                    if !g.is_threaded() {
                        g.part(Self::publish_hash);
                    }
                });
            });
        }
    }

    pub(super) fn prepare_thread_statics(&mut self) {
        let own: Vec<_> = self.statics.iter().filter(|field| self.is_thread_static(field)).cloned().collect();
        self.store_initial_values(&own);
    }

    fn store_initial_values(&mut self, fields: &[Static]) {
        for Static { class, name, ty, .. } in fields {
            self.part(|g| emit!(g, "static.set {class}::{name}, {}", g.initial(*ty)));
        }
    }
}
