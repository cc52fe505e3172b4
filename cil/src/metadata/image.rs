//! The PE file around the metadata: finds the CLI header, and the bytes at a relative virtual address.

use object::pe::{self, ImageCor20Header, ImageDebugDirectory, ImageDosHeader};
use object::read::pe::{DataDirectories, ImageNtHeaders, SectionTable, optional_header_magic};
use object::{LittleEndian as LE, pod};

use super::{Cursor, Token};
use crate::error::{CilError, Result, malformed};

/// The most that the PE format allows; each address lookup walks the sections.
const MAX_SECTIONS: usize = 96;
const EMBEDDED_PDB: pe::DebugType = pe::DebugType(17);
/// Far more than a real PDB's, and little enough that a small file cannot fill memory.
const MAX_PDB_COMPRESSION: usize = 64;

pub struct Image<'a> {
    file: &'a [u8],
    sections: SectionTable<'a>,
    /// The address and the content of each section.
    contents: Vec<(u32, &'a [u8])>,
    directories: DataDirectories<'a>,
    cli: &'a ImageCor20Header,
}

impl<'a> Image<'a> {
    pub fn parse(file: &'a [u8]) -> Result<Self> {
        let headers = match file {
            [] => return Err(&CilError::Empty),
            [0x7f, b'E', b'L', b'F', ..] => return Err(&CilError::Native { format: "ELF" }),
            [0xce | 0xcf, 0xfa, 0xed, 0xfe, ..] => return Err(&CilError::Native { format: "Mach-O" }),
            [b'M', b'Z', ..] => match optional_header_magic(file) {
                Ok(pe::IMAGE_NT_OPTIONAL_HDR64_MAGIC) => headers::<pe::ImageNtHeaders64>(file),
                _ => headers::<pe::ImageNtHeaders32>(file),
            },
            _ => return Err(&CilError::NotAnAssembly),
        };
        let (sections, directories) =
            headers.ok().filter(|(sections, _)| sections.len() <= MAX_SECTIONS).ok_or(malformed!("PE header"))?;
        let cli =
            directories.get(pe::IMAGE_DIRECTORY_ENTRY_COM_DESCRIPTOR).ok_or(&CilError::Native { format: "PE" })?;
        let cli = cli.data(file, &sections).ok().and_then(|bytes| pod::from_bytes(bytes).ok());
        let (cli, _) = cli.ok_or(malformed!("CLI header"))?;
        let content = |section: &pe::ImageSectionHeader| {
            let address = section.virtual_address.get(LE);
            Some((address, section.pe_data_at(file, address)?))
        };
        Ok(Self { file, contents: sections.iter().filter_map(content).collect(), sections, directories, cli })
    }

    pub fn file_size(&self) -> usize {
        self.file.len()
    }

    pub fn metadata(&self) -> Result<&'a [u8]> {
        self.cli.meta_data.data(self.file, &self.sections).map_err(|_| malformed!("metadata directory"))
    }

    /// The content of the embedded resource that starts, with its length, at `offset` among the resources.
    pub fn resource(&self, offset: u32) -> Result<&'a [u8]> {
        let all = self.cli.resources.data(self.file, &self.sections).map_err(|_| malformed!("resource directory"))?;
        let mut cursor = Cursor::at(all, offset as usize, malformed!("resource"))?;
        let length = cursor.u32()?;
        cursor.take(length as usize)
    }

    pub fn entry_point(&self) -> Token {
        Token(self.cli.entry_point_token_or_rva.get(LE))
    }

    /// The bytes from the address to the end of its section.
    pub fn bytes_at(&self, address: u32) -> Result<&'a [u8]> {
        for &(start, content) in &self.contents {
            if address >= start && ((address - start) as usize) < content.len() {
                return Ok(&content[(address - start) as usize..]);
            }
        }
        Err(malformed!("address of code or data"))
    }

    /// The id that this build's portable PDB carries: the CodeView GUID, then the entry's time stamp.
    pub fn pdb_id(&self) -> Option<Vec<u8>> {
        let (entry, record) = self.debug_record(pe::IMAGE_DEBUG_TYPE_CODEVIEW)?;
        let guid = record.strip_prefix(b"RSDS")?.get(..16)?;
        Some([guid, &entry.time_date_stamp.get(LE).to_le_bytes()].concat())
    }

    /// The portable PDB that the file holds, compressed, after its length.
    pub fn embedded_pdb(&self) -> Option<Vec<u8>> {
        let (_, record) = self.debug_record(EMBEDDED_PDB)?;
        let (length, compressed) = record.strip_prefix(b"MPDB")?.split_first_chunk()?;
        let limit = (u32::from_le_bytes(*length) as usize).min(compressed.len().saturating_mul(MAX_PDB_COMPRESSION));
        miniz_oxide::inflate::decompress_to_vec_with_limit(compressed, limit).ok()
    }

    fn debug_record(&self, kind: pe::DebugType) -> Option<(&'a ImageDebugDirectory, &'a [u8])> {
        let directory = self.directories.get(pe::IMAGE_DIRECTORY_ENTRY_DEBUG)?.data(self.file, &self.sections).ok()?;
        let entries: &[ImageDebugDirectory] = pod::slice_from_all_bytes(directory).ok()?;
        let entry = entries.iter().rfind(|entry| entry.typ.get(LE) == kind)?;
        let rest = self.file.get(entry.pointer_to_raw_data.get(LE) as usize..)?;
        Some((entry, rest.get(..entry.size_of_data.get(LE) as usize)?))
    }
}

fn headers<Headers: ImageNtHeaders>(file: &[u8]) -> object::Result<(SectionTable<'_>, DataDirectories<'_>)> {
    let mut offset = ImageDosHeader::parse(file)?.nt_headers_offset().into();
    let (headers, directories) = Headers::parse(file, &mut offset)?;
    Ok((headers.sections(file, offset)?, directories))
}
