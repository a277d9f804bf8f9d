//! Reads the values of flags and arguments.

use std::ffi::OsString;
use std::str::FromStr;
use std::time::Duration;

use oxo_player as player;

use oxo_generator::study::strength::Strength;

pub fn parse_skill(text: &str) -> Result<player::Skill, &'static str> {
    let skill = text.trim().parse().ok().filter(|&skill| skill <= 100);
    skill.map(player::Skill).ok_or("a skill is a whole number from 0 to 100")
}

pub fn parse_strength(text: &str) -> Result<Strength, &'static str> {
    Ok(Strength::Level(match text.to_lowercase().as_str() {
        "easy" => player::Level::Easy,
        "medium" => player::Level::Medium,
        "perfect" => player::Level::Perfect,
        _ => {
            return parse_skill(text)
                .map(Strength::Skill)
                .map_err(|_| "give easy, medium, perfect, or a skill from 0 to 100");
        }
    }))
}

pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().trim_end_matches('s').parse().ok();
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("give a number of seconds, such as 10 or 0.5")
}

pub fn parse_memory(text: &str) -> Result<usize, String> {
    parse_size(text, 1 << 20)
}

/// Commas may separate the thousands.
pub fn parse_bytes(text: &str) -> Result<usize, String> {
    let is_grouped = text.split(',').skip(1).all(|group| group.len() == 3);
    parse_size(&if is_grouped { text.replace(',', "") } else { text.into() }, 1)
}

/// A number with no unit counts this many bytes.
fn parse_size(text: &str, unit: u64) -> Result<usize, String> {
    let sizes = parse_size::Config::new().with_binary().with_default_factor(unit);
    let bytes = sizes.parse_size(text).map_err(|error| error.to_string())?;
    if bytes == 0 {
        Err("it must be more than 0".into())
    } else {
        Ok(bytes.try_into().unwrap_or(usize::MAX))
    }
}

/// No real argument can hold this.
const SHIELD: char = '\0';

/// Keeps a board that starts with a dash, such as `--X/-O-/---`, from being taken for a flag.
pub fn shielded(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let is_board = |text: &str| {
        let is_square =
            |c: char| c.is_ascii_digit() || c.is_whitespace() || "-_.*xXoObBeE#/|,;".contains(c);
        text.len() > 4 && text.starts_with('-') && text.chars().all(is_square)
    };
    let command = arguments.iter().position(|word| word == "probe" || word == "solve");
    for argument in arguments.iter_mut().skip(command.map_or(usize::MAX, |at| at + 2)) {
        if let Some(board) = argument.to_str().filter(|text| is_board(text)) {
            *argument = format!("{SHIELD}{board}").into();
        }
    }
    arguments
}

pub fn parse_unshielded<T: FromStr>(text: &str) -> Result<T, T::Err> {
    text.trim_start_matches(SHIELD).parse()
}
