//! A whole player as a library that the Arduino IDE installs.

use std::io::{Cursor, Write};
use std::ops::Range;

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use super::c_player::{array, c_player, fill_c};
use super::player_data::PlayerData;
use super::symbol::player_symbol;
use crate::open::table_file::TableFile;
use crate::support::error::{Error, Result};

const SKETCHES: [(&str, &str); 2] = [
    ("PlayOverSerial", include_str!("templates/PlayOverSerial.ino")),
    ("ButtonsAndLeds", include_str!("templates/ButtonsAndLeds.ino")),
];

/// The pins below belong to Serial.
const FIRST_PIN: u16 = 2;

/// A zip of the C header and two sketches. The library is named after the symbol.
pub fn arduino_library(file: &TableFile, symbol: Option<&str>) -> Result<Vec<u8>> {
    let (data, name) = (PlayerData::of(file)?, player_symbol(file.rules(), symbol)?);
    let mut filling = data.filling();
    filling.about.truncate(2);
    let (rows, columns) =
        (u16::from(data.rules.game().rows()), u16::from(data.rules.game().columns()));
    let mut next = FIRST_PIN;
    for (pins, count) in
        [("ROW_PINS", rows), ("BUTTON_PINS", columns), ("X_PINS", columns), ("O_PINS", columns)]
    {
        let numbers: Range<u16> = next..next + count;
        filling.constants.insert(pins.into(), array(numbers.map(|pin| pin.to_string())));
        next += count;
    }

    let properties = format!(
        "name={name}\nversion={}\nauthor=oxo\nmaintainer=oxo\nsentence={}\nparagraph={}\n\
         category=Other\nurl=\narchitectures=*\nincludes={name}.h\n",
        env!("CARGO_PKG_VERSION"),
        filling.about[0],
        filling.about[1],
    );
    let mut files = vec![
        ("library.properties".into(), properties),
        (format!("src/{name}.h"), c_player(file, symbol)?),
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
