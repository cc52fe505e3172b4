//! What a [`Module`](crate::Module) needs of something that makes its records on demand.

use crate::binary::Result;
use crate::*;

/// Makes a module's records as they are asked for. Each method answers the module's accessor of the same name.
///
/// An id that it gives out must stay good, and any other is an error. What a record says must not depend on which were
/// asked for before it, though the ids of all but classes, fields and methods may. Equal records may have different
/// ids, names included, except that an assembly's name must have only one. Types must pass [`TypeLimits`], and bodies
/// [`check_body`], since the runtime relies on both.
pub trait RecordSource {
    fn bytes(&self) -> &[u8];
    fn header(&self) -> &Header;
    fn class_count(&self) -> u32;
    fn type_count(&self) -> u32;
    fn method_count(&self) -> u32;
    fn name(&self, id: NameId) -> Result<&str>;
    fn literal(&self, id: LiteralId) -> Result<Vec<u16>>;
    fn blob(&self, id: BlobId) -> Result<&[u8]>;
    fn ty(&self, id: TypeId) -> Result<Type>;
    fn signature(&self, id: SignatureId) -> Result<Signature>;
    fn class(&self, id: ClassId) -> Result<ClassDef>;
    fn field(&self, id: FieldId) -> Result<FieldDef>;
    fn method(&self, id: MethodId) -> Result<MethodDef>;
    fn field_head(&self, id: FieldId) -> Result<MemberHead<'_>>;
    fn method_head(&self, id: MethodId) -> Result<MemberHead<'_>>;
    fn body(&self, id: BodyId) -> Result<Body>;
    fn lines(&self, id: BodyId) -> Result<Vec<LinePoint>>;
    fn body_size(&self, id: BodyId) -> Result<usize>;
    fn may_be_accessor(&self, id: BodyId) -> Result<Option<bool>>;
    fn details(&self, id: DetailsId) -> Result<Details>;
    fn byref_marks(&self, id: DetailsId) -> Result<ByrefMarks>;
    fn field_ref(&self, id: FieldRefId) -> Result<FieldRef>;
    fn method_ref(&self, id: MethodRefId) -> Result<MethodRef>;
    fn find_class(&self, name: &str) -> Result<Option<ClassId>>;
    fn takes_for_value_type(&self, ty: TypeId) -> Result<bool>;
    /// Every record. Only classes, fields and methods need have the ids that the other methods give them.
    fn whole(&self) -> Result<ModuleData>;
}
