//! Why a text is no position.

use crate::support::error::Error;

/// Why a text is no position of its game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct Misreading {
    /// What is wrong, and where.
    pub cause: String,
    /// What the caller could supply to have the text read. A front end words that advice.
    pub lacks: Option<Lack>,
}

/// Something that a text needs, and can't say itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lack {
    /// Whether cell numbers count from 0 or from 1.
    CellNumbering,
    /// Whether the rows and columns of pairs count from 0 or from 1.
    PairNumbering,
    /// Which numbers stand for X, for O and for an empty cell.
    MarkNumbers,
    /// The rest of the drawing that this seems to be one line of.
    OtherRows,
}

impl Misreading {
    pub(super) fn lacking(lack: Lack, cause: &str) -> Self {
        Misreading { cause: cause.into(), lacks: Some(lack) }
    }
}

impl From<String> for Misreading {
    fn from(cause: String) -> Self {
        Misreading { cause, lacks: None }
    }
}

impl From<&str> for Misreading {
    fn from(cause: &str) -> Self {
        cause.to_owned().into()
    }
}

impl From<Misreading> for Error {
    fn from(misreading: Misreading) -> Self {
        Error::Position(misreading.cause)
    }
}

/// "1 cell", or "2 cells".
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
