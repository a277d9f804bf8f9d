//! Pages to print. `contents` says what is on them, `diagram` draws a board, `layout` places the boards,
//! and `pdf` and `svg` write the same shapes. `font` has the letters that a PDF reader lacks.

mod contents;
mod diagram;
mod font;
mod layout;
mod pdf;
mod shapes;
mod svg;

pub use contents::{Medium, Sheet};
pub use layout::Paper;
