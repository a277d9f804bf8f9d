//! Takes positions out of files and streams: lines, drawings and records. `notation` reads each one.

mod advice;
mod field;
mod lines;
mod reader;

pub use field::Field;
pub use lines::{Line, LineReader, Unit};
pub use reader::PositionReader;
