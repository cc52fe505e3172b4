//! A module whose records are read one at a time: from a `.bc` file, or from a source that makes them on demand.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::fmt;

use crate::binary::{File, Result};
use crate::*;

/// With a source, only the ids of classes, fields and methods are the same in every run.
pub struct Module(Backing);

enum Backing {
    File(File),
    Source {
        source: Box<dyn RecordSource>,
        /// Made only for those who need every record.
        file: OnceCell<File>,
    },
}

/// Accessors that a file and a source each answer with their own method of that name.
macro_rules! accessors {
    ($($(#[$doc:meta])* fn $name:ident($($param:ident: $ty:ty),*) -> $result:ty;)*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name(&self, $($param: $ty),*) -> $result {
            match &self.0 {
                Backing::File(file) => file.$name($($param),*),
                Backing::Source { source, .. } => source.$name($($param),*),
            }
        }
    )*};
}

impl fmt::Debug for Module {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Module").field("name", &self.name(self.header().name)).finish_non_exhaustive()
    }
}

impl Module {
    pub fn open(bytes: Cow<'static, [u8]>) -> Result<Self> {
        Ok(Self(Backing::File(File::open(bytes)?)))
    }

    /// Skips the checksum, and so touches only the pages that it needs. Records are checked as ever.
    pub fn open_trusted(bytes: &'static [u8]) -> Result<Self> {
        Ok(Self(Backing::File(File::open_trusted(bytes, None)?)))
    }

    /// Like [`Module::open_trusted`], but takes what records it can from `excerpt`, and so touches fewer pages.
    /// That must be what [`Module::excerpt`] gave for the same bytes.
    pub fn open_with_excerpt(bytes: &'static [u8], excerpt: &'static [u8]) -> Result<Self> {
        Ok(Self(Backing::File(File::open_trusted(bytes, Some(excerpt))?)))
    }

    /// Copies, side by side, the records that `read` asks for.
    pub fn excerpt<E: From<FormatError>>(
        &self,
        read: impl FnOnce(&Self) -> std::result::Result<(), E>,
    ) -> std::result::Result<Vec<u8>, E> {
        let watched = Self(Backing::File(self.as_file()?.noting_reads()?));
        read(&watched)?;
        Ok(watched.as_file()?.excerpt_of_reads())
    }

    pub fn from_source(source: impl RecordSource + 'static) -> Self {
        Self(Backing::Source { source: Box::new(source), file: OnceCell::new() })
    }

    accessors! {
        /// The whole file that the records come from. With a source, that is no `.bc` file.
        fn bytes() -> &[u8];
        fn header() -> &Header;
        fn class_count() -> u32;
        /// A source counts only the types that it has made so far.
        fn type_count() -> u32;
        fn method_count() -> u32;
        fn name(id: NameId) -> Result<&str>;
        fn literal(id: LiteralId) -> Result<Vec<u16>>;
        fn blob(id: BlobId) -> Result<&[u8]>;
        /// Following a type's parts from here stays within [`MAX_TYPE_DEPTH`] and [`MAX_TYPE_SIZE`].
        fn ty(id: TypeId) -> Result<Type>;
        fn signature(id: SignatureId) -> Result<Signature>;
        fn class(id: ClassId) -> Result<ClassDef>;
        fn field(id: FieldId) -> Result<FieldDef>;
        fn method(id: MethodId) -> Result<MethodDef>;
        /// A source finds this, and a method's, far sooner than it makes the whole record.
        fn field_head(id: FieldId) -> Result<MemberHead<'_>>;
        fn method_head(id: MethodId) -> Result<MemberHead<'_>>;
        /// Every register, local and label in the result is in range, and its last instruction does not fall through.
        /// A handler's range may end at the end of the code. A source leaves the lines to [`Module::lines`].
        fn body(id: BodyId) -> Result<Body>;
        /// A point may lie at the end of the code.
        fn lines(id: BodyId) -> Result<Vec<LinePoint>>;
        /// The bytes that a body takes in a `.bc` file, found without reading it. A source gives an estimate.
        fn body_size(id: BodyId) -> Result<usize>;
        /// False if a glance shows that a body branches or calls. It is a hint that spares a source a translation.
        /// A file gives none, as the body itself is quick to read.
        fn may_be_accessor(id: BodyId) -> Result<Option<bool>>;
        /// A source leaves the module's value types to [`Module::takes_for_value_type`].
        fn details(id: DetailsId) -> Result<Details>;
        /// Those in a method's details. A source finds them without reading the rest.
        fn byref_marks(id: DetailsId) -> Result<ByrefMarks>;
        fn field_ref(id: FieldRefId) -> Result<FieldRef>;
        fn method_ref(id: MethodRefId) -> Result<MethodRef>;
        /// The first class that has this full name.
        fn find_class(name: &str) -> Result<Option<ClassId>>;
        /// Whether the module takes this class of another to be a struct or an enum.
        fn takes_for_value_type(ty: TypeId) -> Result<bool>;
    }

    /// That of [`Module::bytes`]. A `.bc` file states it, but a source's bytes must all be read.
    pub fn checksum(&self) -> u32 {
        self.own_file().map_or_else(|| crc32fast::hash(self.bytes()), File::checksum)
    }

    /// The name and the file of each assembly that is linked in.
    pub fn linked(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.own_file().into_iter().flat_map(File::linked)
    }

    /// The content of the first section that has this name.
    pub fn section(&self, name: &str) -> Option<&[u8]> {
        self.own_file()?.section(name)
    }

    /// Reads, and so checks, every record. A source's are numbered as in the `.bc` file that they would make.
    pub fn to_data(&self) -> Result<ModuleData> {
        self.as_file()?.to_data()
    }

    /// Checks, of this module's decoded `data`, that each member and body has one owner, and that details suit theirs.
    pub fn check_members(&self, data: &ModuleData) -> Result<()> {
        self.as_file()?.check_members(data)
    }

    /// The same module, with every record made. All its ids are then the same in every run.
    pub fn into_file(self) -> Result<Self> {
        match &self.0 {
            Backing::File(_) => Ok(self),
            Backing::Source { source, .. } => Self::open(write(&source.whole()?).into()),
        }
    }

    fn own_file(&self) -> Option<&File> {
        match &self.0 {
            Backing::File(file) => Some(file),
            Backing::Source { .. } => None,
        }
    }

    pub(crate) fn as_file(&self) -> Result<&File> {
        match &self.0 {
            Backing::File(file) => Ok(file),
            Backing::Source { file, .. } if let Some(file) = file.get() => Ok(file),
            Backing::Source { source, file } => {
                let written = File::open(write(&source.whole()?).into())?;
                Ok(file.get_or_init(|| written))
            }
        }
    }
}
