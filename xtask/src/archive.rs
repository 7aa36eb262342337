//! Tar archives whose bytes follow from their files alone, so that a build has one digest.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::path::Path;

use anyhow::Result;
use flate2::Compression;
use flate2::write::GzEncoder;
use sha2::{Digest, Sha256};
use tar::{EntryType, Header};

use crate::checkout::read_built;

const READABLE: u32 = 0o644;
const EXECUTABLE: u32 = 0o755;

/// The mode and content of each file, by its path.
#[derive(Default)]
pub struct Archive(BTreeMap<String, (u32, Vec<u8>)>);

impl Archive {
    /// `bin/plimsoll` and `modules/`, from `dist/`.
    pub fn of_build() -> Result<Self> {
        let mut archive = Self::default();
        archive.add_executable("bin/plimsoll", read_built("plimsoll")?);
        for policy in plimsoll_catalog::POLICIES {
            let module = format!("{}.wasm", policy.name);
            archive.add(&format!("modules/{module}"), read_built(&module)?);
        }
        Ok(archive)
    }

    pub fn add(&mut self, path: &str, content: Vec<u8>) {
        self.0.insert(path.to_owned(), (READABLE, content));
    }

    pub fn add_executable(&mut self, path: &str, content: Vec<u8>) {
        self.0.insert(path.to_owned(), (EXECUTABLE, content));
    }

    /// What `sha256sum` would print for the files.
    pub fn checksums(&self) -> String {
        self.0.iter().map(|(path, (_, content))| format!("{}  ./{path}\n", sha256(content))).collect()
    }

    /// The archive, with everything under the folder `root` unless that is empty.
    pub fn to_tar(&self, root: &str) -> Result<Vec<u8>> {
        let mut tar = tar::Builder::new(Vec::new());
        let mut append = |path: &Path, kind, mode, content: &[u8]| {
            let mut header = Header::new_gnu();
            header.set_entry_type(kind);
            header.set_mode(mode);
            header.set_size(content.len() as u64);
            header.set_uid(0);
            header.set_gid(0);
            // Some versions of tar warn of a time of 0.
            header.set_mtime(1);
            tar.append_data(&mut header, path, content)
        };
        let files: Vec<_> = self.0.iter().map(|(path, file)| (Path::new(root).join(path), file)).collect();
        let folders: BTreeSet<_> = files.iter().flat_map(|(path, _)| path.ancestors().skip(1)).collect();
        for folder in folders.into_iter().filter(|folder| !folder.as_os_str().is_empty()) {
            append(folder, EntryType::Directory, EXECUTABLE, &[])?;
        }
        for (path, (mode, content)) in &files {
            append(path, EntryType::Regular, *mode, content)?;
        }
        Ok(tar.into_inner()?)
    }
}

pub fn gzip(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes)?;
    Ok(encoder.finish()?)
}

pub fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}
