//! A table as source text.

use std::io::Write;

use oxo_player::TableError;

use super::about::{guarantees_in_words, plain_name};
use super::symbol::{c_symbol, rust_symbol};
use crate::open::table_file::TableFile;
use crate::support::error::{Error, Result};

/// Writes a C file that defines the table's bytes and their number.
///
/// # Errors
/// If the symbol is not a valid name, the table can't be read, or `out` fails.
pub fn export_c(file: &TableFile, symbol: Option<&str>, mut out: impl Write) -> Result<()> {
    let symbol = symbol.map(c_symbol).unwrap_or_else(|| Ok(format!("oxo_table_{}", stem(file))))?;
    let (about, bytes, length) = (describe(file), byte_list(file)?, file.size());
    write!(
        out,
        "/* {about} */

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern \"C\" {{
#endif
extern const uint8_t {symbol}[{length}];
extern const size_t {symbol}_len;
#ifdef __cplusplus
}}
#endif

const uint8_t {symbol}[{length}] = {{
{bytes}}};
const size_t {symbol}_len = sizeof {symbol};
"
    )
    .map_err(Error::Output)
}

/// Writes a Rust file that defines the table's bytes.
///
/// # Errors
/// As [`export_c`].
pub fn export_rust(file: &TableFile, symbol: Option<&str>, mut out: impl Write) -> Result<()> {
    let symbol = rust_symbol(symbol.unwrap_or("TABLE"))?;
    let (about, bytes, length) = (describe(file), byte_list(file)?, file.size());
    let item = format!("#[rustfmt::skip]\npub static {symbol}: [u8; {length}] = [\n{bytes}];");
    writeln!(out, "/// {about}\n{item}").map_err(Error::Output)
}

fn stem(file: &TableFile) -> String {
    let stem = file.path().file_stem().unwrap_or_default().to_string_lossy();
    stem.replace(|c: char| !c.is_ascii_alphanumeric(), "_")
}

/// One line for a comment.
fn describe(file: &TableFile) -> String {
    let (name, kind, scope) = (plain_name(file.rules()), file.kind(), file.scope());
    let guarantees = file.in_place().map(guarantees_in_words).unwrap_or_default();
    format!(
        "An oxo table of {kind} for \"{name}\", scope {scope}. {guarantees} Generated: do not edit."
    )
}

fn byte_list(file: &TableFile) -> Result<String> {
    if file.in_place().is_none() {
        return Err(Error::Table { path: file.path().to_owned(), cause: TableError::Compressed });
    }
    let line = |bytes: &[u8]| {
        let bytes: String = bytes.iter().map(|byte| format!(" {byte:#04x},")).collect();
        format!("   {bytes}\n")
    };
    Ok(file.bytes()?.chunks(16).map(line).collect())
}
