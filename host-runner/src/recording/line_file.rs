//! A private file of JSON Lines, which stays readable whatever interrupts a write.

use std::fs::{File, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{FileExt, OpenOptionsExt, PermissionsExt};
use std::path::Path;

use serde::de::IgnoredAny;

use crate::output::print_warning;

/// Even without its Secrets' values, a recording shows a cluster's workloads and users.
const OWNER_ONLY: u32 = 0o600;
const BLOCK: u64 = 64 << 10;

pub struct LineFile(File);

impl LineFile {
    /// Opens `path` for appending. It may also be a pipe or a device.
    pub fn open(path: &Path) -> io::Result<Self> {
        let file = File::options().create(true).append(true).mode(OWNER_ONLY).open(path)?;
        if file.metadata()?.is_file() {
            file.set_permissions(Permissions::from_mode(OWNER_ONLY))?;
            end_last_line(&file, path)?;
        }
        Ok(Self(file))
    }

    /// Adds the whole line, or nothing.
    pub fn append(&mut self, line: &str) -> io::Result<()> {
        let length = self.0.metadata()?.len();
        let written = self.0.write_all(format!("{line}\n").as_bytes());
        if written.is_err() {
            let _ = self.0.set_len(length);
        }
        written
    }
}

/// Removes half a record, which would stop a replay there, and ends any other last line.
fn end_last_line(mut file: &File, path: &Path) -> io::Result<()> {
    let line = unended_line(&File::open(path)?)?;
    if line.is_empty() {
        return Ok(());
    }
    let is_torn = line.starts_with(b"{") && serde_json::from_slice::<IgnoredAny>(&line).is_err_and(|end| end.is_eof());
    if !is_torn {
        return file.write_all(b"\n");
    }
    print_warning(&format!("{} ended in half a record, which was removed", path.display()));
    file.set_len(file.metadata()?.len() - line.len() as u64)
}

/// What follows the last newline.
fn unended_line(file: &File) -> io::Result<Vec<u8>> {
    let (mut blocks, mut end) = (Vec::new(), file.metadata()?.len());
    while end > 0 {
        let start = end.saturating_sub(BLOCK);
        let mut block = vec![0; (end - start) as usize];
        file.read_exact_at(&mut block, start)?;
        if let Some(newline) = block.iter().rposition(|&byte| byte == b'\n') {
            blocks.push(block.split_off(newline + 1));
            break;
        }
        blocks.push(block);
        end = start;
    }
    Ok(blocks.into_iter().rev().flatten().collect())
}
