//! Writes files whole or not at all, and treats links and devices as `cp` does.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::iter;
use std::path::{Path, PathBuf};
use std::sync::{PoisonError, RwLock};

use super::error::{AtPath, Result};
use super::system::replace;
use super::text::protect_text_file;

/// Every thread that is writing a file holds this lock for reading, so Ctrl-C can wait for them.
static WRITING: RwLock<()> = RwLock::new(());

/// How new contents are written to a path.
#[derive(PartialEq)]
pub(crate) enum Target {
    /// A new file replaces this one. Symbolic links have been followed.
    Replace(PathBuf),
    /// A file with other hard links. It is overwritten in place, so that they see the contents too.
    Linked,
    /// A file named by a descriptor. It is overwritten in place, so that the descriptor stays
    /// valid.
    Open,
    /// A device or a pipe.
    Stream,
}

impl Target {
    pub fn of(path: &Path) -> Result<Target> {
        let refuse = |cause| Err(io::Error::other(cause)).at(path);
        match fs::metadata(path) {
            _ if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) => {
                refuse("this names a folder, not a regular file")
            }
            Err(_) if path.is_symlink() => refuse("not writing through a dangling link"),
            Err(_) => Ok(Target::Replace(path.into())),
            Ok(file) if !file.is_file() => Ok(Target::Stream),
            Ok(_) if names_open_file(path) => Ok(Target::Open),
            Ok(file) if is_read_only(path, &file) => refuse("this file is read-only"),
            Ok(file) if has_other_names(&file) => Ok(Target::Linked),
            Ok(_) => fs::canonicalize(path).map(Target::Replace).at(path),
        }
    }

    /// Whether other files can be put beside it.
    pub fn has_folder(&self) -> bool {
        matches!(self, Target::Replace(_) | Target::Linked)
    }
}

/// Renaming over a file needs only write access to its folder, so the file's own permissions must
/// be checked separately.
fn is_read_only(path: &Path, file: &Metadata) -> bool {
    let is_denied = |cause: io::Error| cause.kind() == io::ErrorKind::PermissionDenied;
    file.permissions().readonly() || File::options().write(true).open(path).is_err_and(is_denied)
}

#[cfg_attr(not(unix), expect(unused_variables))]
fn has_other_names(file: &Metadata) -> bool {
    #[cfg(unix)]
    return std::os::unix::fs::MetadataExt::nlink(file) > 1;
    #[cfg(not(unix))]
    false
}

/// Whether the path leads through a file descriptor, as `/dev/stdout` does.
fn names_open_file(path: &Path) -> bool {
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    let links = iter::successors(std::path::absolute(path).ok(), follow);
    let mut folders = links.filter_map(|link| link.parent()?.canonicalize().ok());
    folders.any(|folder| folder.starts_with("/proc") || folder == Path::new("/dev/fd"))
}

/// The path of a work file that belongs to this one.
pub(crate) fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut path = path.as_os_str().to_owned();
    path.push(suffix);
    path.into()
}

/// Fails now if the path can't be written, so that no work is spent on it.
pub(crate) fn check_writable(path: &Path) -> Result<()> {
    let _writing = WRITING.read();
    match Target::of(path)? {
        Target::Replace(file) => replace(&file, |_| Ok(false)),
        Target::Linked | Target::Open => File::options().write(true).open(path).map(drop),
        Target::Stream => Ok(()),
    }
    .at(path)
}

/// Gives a file the contents that `fill` writes.
pub(crate) fn write(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let target = Target::of(path)?;
    // A pipe can keep its writer waiting for ever.
    let _writing = (target != Target::Stream).then(|| WRITING.read());
    match target {
        Target::Replace(file) => replace(&file, |file| fill(file).map(|()| true)),
        _ => File::create(path).and_then(|mut file| fill(&mut file)),
    }
    .at(path)
}

/// Writes a file that a user has named.
///
/// # Errors
/// If the file holds a game or a manifest, or can't be written.
pub fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    protect_text_file(path)?;
    write(path, |file| file.write_all(bytes))
}

/// Ends the process between two files, so that none is left half written.
pub fn exit_between_writes(code: i32) -> ! {
    let _alone = WRITING.write().unwrap_or_else(PoisonError::into_inner);
    std::process::exit(code)
}
