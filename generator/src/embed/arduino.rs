//! A whole player as a library that the Arduino IDE installs.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use super::c_player::{c_player, fill_c};
use super::player_data::PlayerData;
use super::symbol::arduino_symbol;
use crate::open::table_file::TableFile;
use crate::support::error::{Error, Result};

/// The default limit on a library's table, which leaves an Uno room for the player and a sketch.
pub const USUAL_MAX_BYTES: usize = 24 << 10;

const SKETCHES: [(&str, &str); 2] = [
    ("PlayOverSerial", include_str!("templates/PlayOverSerial.ino")),
    ("ButtonsAndLeds", include_str!("templates/ButtonsAndLeds.ino")),
];

/// A zip of the C header and two sketches. The library is named after the symbol.
///
/// # Errors
/// If the table is compressed, or the symbol is not a valid name for a library.
pub fn arduino_library(file: &TableFile, symbol: Option<&str>) -> Result<Vec<u8>> {
    let (data, name) = (PlayerData::of(file)?, arduino_symbol(file.rules(), symbol)?);
    let filling = data.filling();

    let properties = format!(
        "name={name}\nversion={}\nauthor=oxo\nmaintainer=oxo\nsentence={}\nparagraph={}\n\
         category=Other\nurl=\narchitectures=*\nincludes={name}.h\n",
        env!("CARGO_PKG_VERSION"),
        filling.about[0],
        filling.about[1..].join(" "),
    );
    let mut files = vec![
        ("library.properties".into(), properties),
        (format!("src/{name}.h"), c_player(file, Some(&name))?),
    ];
    files.extend(SKETCHES.map(|(sketch, text)| {
        (format!("examples/{sketch}/{sketch}.ino"), fill_c(text, &name, &filling))
    }));
    zipped(&name, &files).map_err(|error| Error::Internal(error.to_string()))
}

/// The same bytes at any time, on any system.
fn zipped(folder: &str, files: &[(String, String)]) -> zip::result::ZipResult<Vec<u8>> {
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let options = options.last_modified_time(DateTime::default()).system(System::Unix);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.add_directory(folder, options)?;
    for (path, text) in files {
        zip.start_file(format!("{folder}/{path}"), options)?;
        zip.write_all(text.as_bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}
