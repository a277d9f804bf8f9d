//! Why a table can't be opened, or gives no answer.

use core::{error::Error, fmt};

/// The version of the table format that the generator writes. This release reads every version up
/// to it.
pub const FORMAT_VERSION: u8 = 2;

/// Why a table gives no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LookupError {
    /// The game has ended, so there is no move.
    GameOver,
    /// The table holds moves, and no values.
    NoValues,
    /// The table plays from the start, so it answers only through a [`crate::Round`].
    NeedsRound,
    /// The table, or this round, plays only the side that is not to move.
    OtherSide,
    /// The table's side played another move than the table's.
    LeftTable {
        /// That move's number, counting both sides' moves from 1.
        at_move: u32,
    },
    /// The board was set up, so the table can't tell whether it knows the position.
    SetUp,
}

impl fmt::Display for LookupError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::GameOver => f.write_str("the game is over"),
            Self::NoValues => f.write_str("this table holds moves, not values"),
            Self::NeedsRound => f.write_str(
                "this table covers only games in which it played its side; give the moves",
            ),
            Self::OtherSide => f.write_str("this table does not play the side to move"),
            Self::SetUp => f.write_str("the board was set up, and may not be in the table"),
            Self::LeftTable { at_move } => write!(f, "the game left the table at move {at_move}"),
        }
    }
}

/// Why some bytes can't be opened as a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableError {
    /// There are no bytes at all.
    Empty,
    /// The bytes are some other kind of file.
    Foreign,
    /// The table has this format version, which this release does not read.
    Version(u8),
    /// The table ends before its header says it does.
    Cut,
    /// More bytes follow the end of the table.
    Trailing,
    /// The checksum does not match.
    Checksum,
    /// The checksum matches, but this is wrong.
    Malformed(&'static str),
    /// The table is made of zstd blocks, which only `oxo-generator` reads.
    Compressed,
    /// The table's game has the rule of this number, which this release does not know.
    UnknownRule(u8),
    /// The table's body has the layout of this number, which this release does not know.
    UnknownLayout(u8),
}

impl fmt::Display for TableError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("the file is empty"),
            Self::Foreign => f.write_str("not an oxo table"),
            Self::Version(found) => write!(
                f,
                "the table has format version {found}, and this release reads up to version {FORMAT_VERSION}"
            ),
            Self::Cut => f.write_str("the table is cut short"),
            Self::Trailing => f.write_str("the table is damaged: it is longer than it says"),
            Self::Checksum => f.write_str("the table is damaged: its checksum does not match"),
            Self::Malformed(what) => write!(f, "the table is malformed: {what}"),
            Self::Compressed => {
                f.write_str("the table is made of zstd blocks, which only the host library reads")
            }
            Self::UnknownRule(number) => {
                write!(f, "the table's game has rule number {number}, which needs a later release")
            }
            Self::UnknownLayout(number) => {
                write!(f, "the table has layout number {number}, which needs a later release")
            }
        }
    }
}

impl Error for LookupError {}
impl Error for TableError {}
