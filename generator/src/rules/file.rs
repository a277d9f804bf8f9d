//! Game files. `docs/games.md` describes them.

use oxo_player::board::{MAX_LISTED_LINES, MAX_SQUARES};
use oxo_player::rules::{MAX_MARKS, goal, gravity, layers, movement, wrap};
use oxo_player::{Cell, Game, IllegalMove, Movement, Vanish};
use toml::Spanned;

use super::keys::{Fields, ListedLines, switched_on};
use super::owned::Rules;
use super::picture::{check_slant, read_picture, remarks};
use super::shape::{LineSpec, Shape};
use crate::support::error::Result;
use crate::support::limits::{MAX_MOVING_MARKS, MAX_NAME_BYTES};
use crate::support::text::TomlFile;

pub(super) fn parse_game_file(file: &TomlFile) -> Result<Rules> {
    let fields: Fields = file.parse()?;
    let hex = file.choice(fields.grid.as_ref(), &[("square", false), ("hex", true)])?;
    fields.check_pairs(file, hex)?;
    let mut shape = read_picture(file, &fields.board)?;
    if hex {
        check_slant(file, &fields.board)?;
    }
    let one_layer = (shape.columns, shape.rows);
    shape.name = Some(name(file, &fields)?);
    if let Some(count) = &fields.layers {
        stack(file, count, &mut shape)?;
    }
    if switched_on(&fields.wrap).is_some() {
        shape.add(&wrap::RULE, &[]);
    }
    if switched_on(&fields.gravity).is_some() {
        shape.add(&gravity::RULE, &[]);
    }
    if file.choice(fields.goal.as_ref(), &[("make", false), ("avoid", true)])? {
        shape.add(&goal::RULE, &[]);
    }

    shape.lines = lines(file, &fields, &shape, hex)?;
    let paths = shape.paths()?;
    if let ([], Some(line)) = (&paths[..], &fields.line) {
        let cause = format!("a line of {} can't fit on this board", line.get_ref());
        return Err(file.mistake(line.span(), cause));
    }
    limit_marks(file, &fields, &paths, &mut shape)?;

    let mut remarks = remarks(file, &fields.board, one_layer, fields.line.is_some() && !hex);
    if let (Some(_), Some(vanish)) = (&fields.movement, &fields.vanish) {
        let remark = "`vanish` is skipped: with `move`, no mark vanishes";
        remarks.push(file.mistake(vanish.span(), remark).to_string());
    }
    Ok(shape.encode()?.with_remarks(remarks))
}

fn stack(file: &TomlFile, count: &Spanned<i64>, shape: &mut Shape) -> Result<()> {
    let squares = shape.columns * shape.rows;
    let most = MAX_SQUARES as u8 / squares;
    let Some(layers) = u8::try_from(*count.get_ref()).ok().filter(|n| (1..=most).contains(n))
    else {
        let cause = format!(
            "`layers` is 1 to {most} here, as a board has at most {MAX_SQUARES} squares; `board` draws one layer"
        );
        return Err(file.mistake(count.span(), cause));
    };
    if layers > 1 {
        shape.cells = (0..layers).fold(0, |all, layer| all | shape.cells << (layer * squares));
        shape.rows *= layers;
        shape.add(&layers::RULE, &[layers]);
    }
    Ok(())
}

fn name(file: &TomlFile, fields: &Fields) -> Result<String> {
    let Some(name) = &fields.name else { return Ok(file.stem()) };
    if !(1..=MAX_NAME_BYTES).contains(&name.get_ref().len()) {
        return Err(file.mistake(name.span(), format!("a name has 1 to {MAX_NAME_BYTES} bytes")));
    }
    Ok(name.get_ref().clone())
}

fn lines(file: &TomlFile, fields: &Fields, board: &Shape, hex: bool) -> Result<LineSpec> {
    match (&fields.line, &fields.grid, &fields.lines) {
        (Some(line), _, None) => {
            if *line.get_ref() < 1 {
                return Err(file.mistake(line.span(), "a line has at least 1 cell"));
            }
            Ok(LineSpec::Straight {
                length: (*line.get_ref()).min(MAX_SQUARES as i64 + 1) as u8,
                hex,
            })
        }
        (None, None, Some(lines)) => listed(file, lines, board.draft()?.game()),
        (_, _, Some(lines)) => {
            Err(file.mistake(lines.span(), "`lines` stands in place of `line` and `grid`"))
        }
        (None, _, None) => Err(file.mistake(0..0, "give `line`, the marks in a row, or `lines`")),
    }
}

fn listed(file: &TomlFile, lines: &ListedLines, game: &Game<'_>) -> Result<LineSpec> {
    if !(1..=MAX_LISTED_LINES).contains(&lines.get_ref().len()) {
        return Err(file.mistake(lines.span(), format!("list 1 to {MAX_LISTED_LINES} lines")));
    }
    let mut listed = Vec::new();
    for line in lines.get_ref() {
        let mut cells = Vec::new();
        for name in line.get_ref() {
            let text = name.get_ref().trim();
            let cause = match game.parse_cell(text.as_bytes()) {
                Ok(cell) if cells.contains(&cell) => format!("{text} stands twice in a line"),
                Ok(cell) => {
                    cells.push(cell);
                    continue;
                }
                Err(IllegalMove::OffBoard) => format!("{text} is off the board, or a hole"),
                Err(error) => format!("{text:?} is not a cell: {error}"),
            };
            return Err(file.mistake(name.span(), cause));
        }
        if cells.is_empty() {
            return Err(file.mistake(line.span(), "a line has at least 1 cell"));
        }
        listed.push(cells);
    }
    Ok(LineSpec::Listed(listed))
}

/// Reads `marks`, and what a side does once it has so many.
fn limit_marks(
    file: &TomlFile,
    fields: &Fields,
    paths: &[Vec<Cell>],
    shape: &mut Shape,
) -> Result<()> {
    let Some(marks) = &fields.marks else { return Ok(()) };
    let whens = [
        ("after-move", Vanish::AfterMove),
        ("before-move", Vanish::BeforeMove),
        ("after-check", Vanish::AfterCheck),
    ];
    let vanish = file.choice(fields.vanish.as_ref(), &whens)?;
    let ways = [("slide", Movement::Slide), ("jump", Movement::Jump)];
    let way = fields.movement.as_ref().map(|way| file.choice(Some(way), &ways)).transpose()?;

    let most = if way.is_some() { MAX_MOVING_MARKS } else { MAX_MARKS };
    let Some(count) = u8::try_from(*marks.get_ref()).ok().filter(|n| (1..=most).contains(n)) else {
        let cause = format!("`marks` is 1 to {most}; leave it out for marks that stay");
        return Err(file.mistake(marks.span(), cause));
    };
    let shortest = paths.iter().map(Vec::len).min().unwrap_or(0);
    if usize::from(count) + usize::from(way.is_none() && vanish == Vanish::AfterCheck) < shortest {
        let cause = format!("with `marks` = {count} a side can never make a line of {shortest}");
        return Err(file.mistake(marks.span(), cause));
    }
    match way {
        None => shape.limit = Some((count, vanish)),
        Some(Movement::Slide) => {
            let neighbours = neighbours(paths, (shape.columns * shape.rows).into());
            shape.add(&movement::RULE, &[&[count][..], &neighbours].concat());
        }
        Some(_) => shape.add(&movement::RULE, &[count]),
    }
    Ok(())
}

/// For each square, the cells that stand next to it in some line, as a table holds them.
fn neighbours(paths: &[Vec<Cell>], squares: usize) -> Vec<u8> {
    let mut sets = vec![0u64; squares];
    for pair in paths.iter().flat_map(|path| path.windows(2)) {
        sets[usize::from(pair[0].0)] |= 1 << pair[1].0;
        sets[usize::from(pair[1].0)] |= 1 << pair[0].0;
    }
    sets.iter().flat_map(|set| set.to_le_bytes().into_iter().take(squares.div_ceil(8))).collect()
}
