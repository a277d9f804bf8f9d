//! Everything that can go wrong.

use std::io;
use std::path::{Path, PathBuf};

use oxo_player::{LookupError, TableError};

use super::refusal::Refusal;

/// A result with this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong. The message is complete: it names the cause and the place.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text names no game, or an impossible one.
    #[error("{0}")]
    Game(String),
    /// A game file or a manifest has a mistake.
    #[error("{}, line {line}: {cause}", path.display())]
    Syntax {
        /// The file.
        path: PathBuf,
        /// The line, from 1.
        line: usize,
        /// What is wrong there.
        cause: String,
    },
    /// The text is no position of its game.
    #[error("{0}")]
    Position(String),
    /// The job is past a limit, or makes no sense.
    #[error("{0}")]
    Refused(String),
    /// [`Error::Refused`] with its cause typed, so that the `oxo` command can add advice. The public
    /// functions never return it.
    #[doc(hidden)]
    #[error(transparent)]
    Refusal(#[from] Refusal),
    /// A table does not answer this.
    #[error(transparent)]
    Lookup(#[from] LookupError),
    /// A file is no table, or a damaged one.
    #[error("{}: {cause}", path.display())]
    Table {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: TableError,
    },
    /// One block of a compressed table is damaged. The others still answer.
    #[error("{}: block {block} (ply {ply}) is damaged: {cause}", path.display())]
    Block {
        /// The file.
        path: PathBuf,
        /// The block's place in the index, from 0.
        block: usize,
        /// How many marks the block's positions have.
        ply: usize,
        /// What is wrong with it.
        cause: &'static str,
    },
    /// A file can't be read or written.
    #[error("{}: {cause}", path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The writer that was given failed.
    #[error("can't write the output: {0}")]
    Output(io::Error),
    /// The generator contradicted itself.
    #[error("internal error: {0}")]
    Internal(String),
}

impl Error {
    /// This error as the public functions return it.
    pub(crate) fn public(self) -> Error {
        match self {
            Error::Refusal(refusal) => Error::Refused(refusal.to_string()),
            error => error,
        }
    }
}

/// Names the file that an I/O error is about.
pub(crate) trait AtPath<T> {
    fn at(self, path: &Path) -> Result<T>;
}

impl<T> AtPath<T> for io::Result<T> {
    fn at(self, path: &Path) -> Result<T> {
        self.map_err(|cause| Error::Io { path: path.to_owned(), cause })
    }
}
