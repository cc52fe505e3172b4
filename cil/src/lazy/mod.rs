//! A module that owns an assembly's bytes, and translates each record when it is first asked for.

mod records;

use std::cell::RefCell;

use bumpalo::Bump;
use interp_bytecode::{
    BlobId, Body, BodyId, ByrefMarks, ClassDef, ClassId, Details, DetailsId, FieldDef, FieldId, FieldRef, FieldRefId,
    FormatError, Header, LinePoint, LiteralId, MemberHead, MethodDef, MethodId, MethodRef, MethodRefId, Module,
    ModuleData, NameId, RecordSource, Signature, SignatureId, Type, TypeId,
};
use records::Records;
use self_cell::self_cell;

use crate::error::{CilError, Error};
use crate::import::Importer;
use crate::metadata::{Image, Metadata, Table};

/// A file's content, however it is held.
pub type Bytes = Box<dyn AsRef<[u8]>>;

struct Storage {
    assembly: Bytes,
    pdb: Option<Bytes>,
    arena: Bump,
}

impl Storage {
    fn assembly(&self) -> &[u8] {
        (*self.assembly).as_ref()
    }

    fn pdb(&self) -> Option<&[u8]> {
        self.pdb.as_deref().map(AsRef::as_ref)
    }
}

self_cell! {
    struct Parsed {
        owner: Storage,
        #[covariant]
        dependent: Metadata,
    }
}

type SharedRecords<'a> = RefCell<Records<'a>>;

self_cell! {
    struct Translator {
        owner: Parsed,
        #[not_covariant]
        dependent: SharedRecords,
    }
}

struct LazyAssembly {
    translator: Translator,
    header: Header,
}

/// Opens an assembly as the module that [`translate`](crate::translate) would give.
///
/// This reads only the headers and the manifest. Damage anywhere else is an error of the record that it spoils.
pub fn open(assembly: Bytes, pdb: Option<Bytes>) -> Result<Module, CilError> {
    let storage = Storage { assembly, pdb, arena: Bump::new() };
    let parsed = Parsed::try_new(storage, |storage| Metadata::parse(Image::parse(storage.assembly())?.metadata()?))?;
    let translator = Translator::try_new(parsed, |parsed| {
        let storage = parsed.borrow_owner();
        let mut importer = Importer::new(Image::parse(storage.assembly())?, parsed.borrow_dependent(), &storage.arena)?;
        importer.require_code()?;
        Ok::<_, Error>(RefCell::new(Records::new(importer, storage.pdb())))
    })?;
    let header = translator.with_dependent(|_, records| records.borrow_mut().header())?;
    Ok(Module::from_source(LazyAssembly { translator, header }))
}

impl LazyAssembly {
    fn storage(&self) -> &Storage {
        self.translator.borrow_owner().borrow_owner()
    }

    fn count(&self, table: Table) -> u32 {
        self.translator.borrow_owner().borrow_dependent().count(table) as u32
    }

    #[cold]
    fn not_made(&self, cause: impl Into<CilError>) -> FormatError {
        let assembly = self.name(self.header.name).unwrap_or_default().into();
        FormatError::NotMade { assembly, cause: cause.into().to_string().into() }
    }
}

/// Methods that [`Records`] answers with its own of that name.
macro_rules! from_records {
    ($(fn $name:ident($param:ident: $ty:ty) -> $record:ty;)*) => {$(
        fn $name(&self, $param: $ty) -> Result<$record, FormatError> {
            let record = self.translator.with_dependent(|_, records| records.borrow_mut().$name($param));
            record.map_err(|cause| self.not_made(cause))
        }
    )*};
}

impl RecordSource for LazyAssembly {
    fn bytes(&self) -> &[u8] {
        self.storage().assembly()
    }

    fn header(&self) -> &Header {
        &self.header
    }

    fn class_count(&self) -> u32 {
        self.count(Table::TypeDef)
    }

    fn type_count(&self) -> u32 {
        self.translator.with_dependent(|_, records| records.borrow().type_count())
    }

    fn method_count(&self) -> u32 {
        self.count(Table::MethodDef)
    }

    from_records! {
        fn name(id: NameId) -> &str;
        fn literal(id: LiteralId) -> Vec<u16>;
        fn blob(id: BlobId) -> &[u8];
        fn ty(id: TypeId) -> Type;
        fn signature(id: SignatureId) -> Signature;
        fn class(id: ClassId) -> ClassDef;
        fn field(id: FieldId) -> FieldDef;
        fn method(id: MethodId) -> MethodDef;
        fn field_head(id: FieldId) -> MemberHead<'_>;
        fn method_head(id: MethodId) -> MemberHead<'_>;
        fn body(id: BodyId) -> Body;
        fn lines(id: BodyId) -> Vec<LinePoint>;
        fn body_size(id: BodyId) -> usize;
        fn may_be_accessor(id: BodyId) -> Option<bool>;
        fn details(id: DetailsId) -> Details;
        fn byref_marks(id: DetailsId) -> ByrefMarks;
        fn field_ref(id: FieldRefId) -> FieldRef;
        fn method_ref(id: MethodRefId) -> MethodRef;
        fn find_class(name: &str) -> Option<ClassId>;
        fn takes_for_value_type(ty: TypeId) -> bool;
    }

    /// Starts afresh, so that neither the result nor the allowance depends on what has been asked for.
    fn whole(&self) -> Result<ModuleData, FormatError> {
        crate::translate(self.storage().assembly(), self.storage().pdb()).map_err(|cause| self.not_made(cause))
    }
}
