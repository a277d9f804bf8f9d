//! `oxo export`.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use oxo_generator::Error;
use oxo_generator::embed::arduino::arduino_library;
use oxo_generator::embed::c_player::c_player;
use oxo_generator::embed::csv::export_csv;
use oxo_generator::embed::python::python_player;
use oxo_generator::embed::source_text::{export_c, export_rust};
use oxo_generator::open::source::{open_or_compile, open_table};
use oxo_generator::support::output::save;
use oxo_generator::support::text::protect_text_file;

use super::args::Format;
use super::console::Console;

pub fn export(
    console: &mut Console,
    source: &Path,
    format: Format,
    symbol: Option<&str>,
    out: Option<&Path>,
) -> Result<()> {
    let options = &console.options.clone();
    if matches!(format, Format::Arduino)
        && out.and_then(Path::extension).is_some_and(|ending| ending == "ino")
    {
        anyhow::bail!("an Arduino library is a zip with sketches inside; end --out in .zip");
    }
    out.map(protect_text_file).transpose()?;
    let table = match format {
        Format::C | Format::Rust | Format::Csv => open_table(source)?,
        _ if source.is_file() && source.to_str().is_none() => open_table(source)?,
        _ => open_or_compile(&source.to_string_lossy(), options)?,
    };
    let write = |to: &mut dyn Write| {
        let player = match format {
            Format::C => return export_c(&table, symbol, to),
            Format::Rust => return export_rust(&table, symbol, to),
            Format::Csv => return export_csv(&table, to, options),
            Format::CPlayer => c_player(&table, symbol)?.into_bytes(),
            Format::Python => python_player(&table, symbol)?.into_bytes(),
            Format::Arduino => arduino_library(&table, symbol)?,
        };
        to.write_all(&player).map_err(Error::Output)
    };
    console.print("");
    let Some(out) = out.filter(|out| !Console::is_output(out)) else {
        return Ok(write(&mut console.out)?);
    };
    if out.is_file() && same_file::is_same_file(source, out).unwrap_or(false) {
        anyhow::bail!("{} is the table itself; give --out another path", out.display());
    }
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    Ok(save(out, &bytes)?)
}
