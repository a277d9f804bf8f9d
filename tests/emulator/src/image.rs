//! A linked program, as a programmer would write it to flash.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use object::elf::{PT_LOAD, SHF_ALLOC, SHF_WRITE};
use object::read::elf::{ElfFile32, ProgramHeader, SectionHeader};
use object::{LittleEndian as LE, Object, ObjectSymbol};

use crate::machine::{FLASH, FLASH_BYTES};

/// The root of the repository.
pub fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub struct Image {
    /// Everything that takes flash, from its first address.
    pub flash: Vec<u8>,
    /// The size of all static variables.
    pub static_ram: usize,
    symbols: HashMap<String, u32>,
}

impl Image {
    /// One of the programs that `.ci/firmware` leaves in `target/firmware`.
    pub fn built(name: &str) -> Image {
        Image::read(&checkout().join(format!("target/firmware/{name}.elf")))
    }

    pub fn read(path: &Path) -> Image {
        let bytes = fs::read(path)
            .unwrap_or_else(|error| panic!("{}: {error}; run .ci/firmware", path.display()));
        let elf = ElfFile32::<LE>::parse(&*bytes).unwrap();

        let mut flash = Vec::new();
        for segment in elf.elf_program_headers() {
            let data = segment.data(LE, &*bytes).unwrap();
            if segment.p_type(LE) == PT_LOAD && !data.is_empty() {
                let start = (segment.p_paddr(LE) - FLASH) as usize;
                assert!(start + data.len() <= FLASH_BYTES, "a segment lies outside the flash");
                flash.resize(flash.len().max(start + data.len()), 0);
                flash[start..][..data.len()].copy_from_slice(data);
            }
        }
        let variables = elf.elf_section_table().iter().filter(|section| {
            section.sh_flags(LE) & (SHF_ALLOC | SHF_WRITE) == SHF_ALLOC | SHF_WRITE
        });
        let symbols =
            elf.symbols().map(|symbol| (symbol.name().unwrap().into(), symbol.address() as u32));
        Image {
            flash,
            static_ram: variables.map(|section| section.sh_size(LE) as usize).sum(),
            symbols: symbols.collect(),
        }
    }

    pub fn symbol(&self, name: &str) -> u32 {
        *self.symbols.get(name).unwrap_or_else(|| panic!("the image has no symbol {name}"))
    }
}
