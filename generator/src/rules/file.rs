//! Game files. `docs/games.md` describes them.

use std::collections::BTreeSet;

use oxo_player::board::{MAX_LISTED_LINES, MAX_SQUARES};
use oxo_player::rules::MAX_MARKS;
use oxo_player::{Cells, Game, IllegalMove, Vanish};
use serde::Deserialize;
use toml::Spanned;

use super::owned::Rules;
use super::picture::{check_slant, read_picture, remarks};
use super::shape::{Lines, Shape};
use crate::support::error::Result;
use crate::support::limits::MAX_NAME_BYTES;
use crate::support::text::TomlFile;

type ListedLines = Spanned<Vec<Spanned<Vec<Spanned<String>>>>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Fields {
    name: Option<Spanned<String>>,
    line: Option<Spanned<i64>>,
    grid: Option<Spanned<String>>,
    lines: Option<ListedLines>,
    marks: Option<Spanned<i64>>,
    vanish: Option<Spanned<String>>,
    board: Spanned<String>,
}

pub(super) fn parse_game_file(file: &TomlFile) -> Result<Rules> {
    let fields: Fields = file.parse()?;
    let hex = file.choice(fields.grid.as_ref(), &[("square", false), ("hex", true)])?;
    let mut shape = read_picture(file, &fields.board)?;
    if hex {
        check_slant(file, &fields.board)?;
    }
    shape.name = Some(name(file, &fields)?);
    shape.lines = lines(file, &fields, &shape, hex)?;
    let rules = shape.encode()?;
    let shortest = rules.game().lines().map(|line| line.len()).min();
    if let (None, Some(line)) = (shortest, &fields.line) {
        let cause = format!("a line of {} can't fit on this board", line.get_ref());
        return Err(file.mistake(line.span(), cause));
    }
    shape.limit = limit(file, &fields, shortest.unwrap_or(0))?;
    Ok(shape.encode()?.with_remarks(remarks(file, &fields.board, &shape)))
}

fn name(file: &TomlFile, fields: &Fields) -> Result<String> {
    let Some(name) = &fields.name else { return Ok(file.stem()) };
    if !(1..=MAX_NAME_BYTES).contains(&name.get_ref().len()) {
        return Err(file.mistake(name.span(), format!("a name has 1 to {MAX_NAME_BYTES} bytes")));
    }
    Ok(name.get_ref().clone())
}

fn lines(file: &TomlFile, fields: &Fields, board: &Shape, hex: bool) -> Result<Lines> {
    match (&fields.line, &fields.grid, &fields.lines) {
        (Some(line), _, None) => {
            if *line.get_ref() < 1 {
                return Err(file.mistake(line.span(), "a line has at least 1 cell"));
            }
            Ok(Lines::Straight { length: (*line.get_ref()).min(MAX_SQUARES as i64 + 1) as u8, hex })
        }
        (None, None, Some(lines)) => listed(file, lines, board.encode()?.game()),
        (_, _, Some(lines)) => {
            Err(file.mistake(lines.span(), "`lines` stands in place of `line` and `grid`"))
        }
        (None, _, None) => Err(file.mistake(0..0, "give `line`, the marks in a row, or `lines`")),
    }
}

fn listed(file: &TomlFile, lines: &ListedLines, game: &Game<'_>) -> Result<Lines> {
    if !(1..=MAX_LISTED_LINES).contains(&lines.get_ref().len()) {
        return Err(file.mistake(lines.span(), format!("list 1 to {MAX_LISTED_LINES} lines")));
    }
    let mut masks = BTreeSet::new();
    for line in lines.get_ref() {
        let mut mask = 0;
        for name in line.get_ref() {
            let text = name.get_ref().trim();
            let cause = match game.parse_cell(text.as_bytes()) {
                Ok(cell) if Cells(mask).contains(cell) => format!("{text} stands twice in a line"),
                Ok(cell) => {
                    mask |= 1 << cell.0;
                    continue;
                }
                Err(IllegalMove::OffBoard) => format!("{text} is off the board, or a hole"),
                Err(error) => format!("{text:?} is not a cell: {error}"),
            };
            return Err(file.mistake(name.span(), cause));
        }
        if mask == 0 {
            return Err(file.mistake(line.span(), "a line has at least 1 cell"));
        }
        masks.insert(mask);
    }
    Ok(Lines::Listed(masks))
}

fn limit(file: &TomlFile, fields: &Fields, shortest_line: usize) -> Result<Option<(u8, Vanish)>> {
    let rules = [
        ("after-move", Vanish::AfterMove),
        ("before-move", Vanish::BeforeMove),
        ("after-check", Vanish::AfterCheck),
    ];
    let vanish = file.choice(fields.vanish.as_ref(), &rules)?;
    let Some(marks) = &fields.marks else {
        return match &fields.vanish {
            Some(rule) => Err(file.mistake(rule.span(), "`vanish` needs `marks`")),
            None => Ok(None),
        };
    };
    let count = *marks.get_ref();
    if !(1..=i64::from(MAX_MARKS)).contains(&count) {
        let cause = format!("`marks` is 1 to {MAX_MARKS}; leave it out for marks that stay");
        return Err(file.mistake(marks.span(), cause));
    }
    if count as usize + usize::from(vanish == Vanish::AfterCheck) < shortest_line {
        let cause =
            format!("with `marks` = {count} a side can never make a line of {shortest_line}");
        return Err(file.mistake(marks.span(), cause));
    }
    Ok(Some((count as u8, vanish)))
}
