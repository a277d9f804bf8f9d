//! A whole player as one C header.

use std::ops::Range;

use oxo_player::{Cell, Cells};

use super::player_data::{PlayerData, SideData};
use super::symbol::player_symbol;
use super::template::{Branch, Filling, Syntax, fill_in, wrapped};
use crate::open::table_file::TableFile;
use crate::support::error::Result;

const C: Syntax = Syntax { comment: " * ", branch, blocks_are_indented: false, constant };

fn branch(line: &str) -> Option<Branch<'_>> {
    match line.split_once("OXO_") {
        Some(("#if ", switch)) => Some(Branch::If(switch, true)),
        Some(("#if !", switch)) => Some(Branch::If(switch, false)),
        _ if line.starts_with("#if") => Some(Branch::If("", true)),
        _ => [("#else", Branch::Else), ("#endif", Branch::End)]
            .into_iter()
            .find(|b| b.0 == line)
            .map(|b| b.1),
    }
}

/// `#define OXO_NAME 1`, or `static const TYPE name[] = {1};`.
fn constant(line: &str) -> Option<(&str, &str, &str)> {
    if let Some((name, value)) =
        line.strip_prefix("#define OXO_").and_then(|rest| rest.split_once(' '))
    {
        return Some((name, line.strip_suffix(value)?, ""));
    }
    let (name, start) = (
        line.strip_prefix("static const ")?.split_once("[]")?.0.rsplit(' ').next()?,
        line.find("= {")? + 3,
    );
    Some((name.trim_start_matches("oxo_"), &line[..start], &line[line.find("};")?..]))
}

/// The items of an array, on lines of their own if they are many.
pub(super) fn array(items: impl IntoIterator<Item = String>) -> String {
    let items = wrapped(items, ", ", ",\n    ");
    if items.len() > 40 { format!("\n    {items},\n") } else { items }
}

/// Fills in a C template, and replaces its prefix `oxo` with the symbol.
pub(super) fn fill_c(template: &str, symbol: &str, filling: &Filling) -> String {
    let text = fill_in(template, &C, filling);
    // Replace in one pass, because the symbol may itself contain `oxo`.
    let (header, prefix) = (format!("{symbol}.h"), format!("{symbol}_"));
    let rename = |part: &str| {
        Vec::from_iter(part.split("oxo_").map(|part| part.replace("oxo.h", &header))).join(&prefix)
    };
    Vec::from_iter(text.split("OXO_").map(rename)).join(&prefix.to_uppercase())
}

/// A C99 header that holds the rules, the table and the lookup. Its names start with the symbol.
///
/// # Errors
/// If the file is a compressed tablebase or is malformed, or the symbol is not a usable name.
pub fn c_player(file: &TableFile, symbol: Option<&str>) -> Result<String> {
    let data = PlayerData::of(file)?;
    let suffix =
        ["U", "UL", "ULL"][usize::from(data.squares > 16) + usize::from(data.squares > 32)];
    let set = |cells: &u64| format!("{cells:#x}{suffix}");
    // C has no empty array.
    let hex = |bytes: &[u8]| {
        array(if bytes.is_empty() { &[0] } else { bytes }.iter().map(|byte| format!("{byte:#04x}")))
    };
    let line_cells = |&line: &u64| {
        Cells(line).map(move |Cell(cell)| (cell + 128 * u8::from(line >> cell == 1)).to_string())
    };
    let encoder = data.model.network.encoder;
    let class = |(square, class): (u8, &u8)| {
        (class & 127 | ((encoder.odd >> square) as u8) << 7).to_string()
    };
    let side = |side: &SideData| {
        let SideData { cover, rankers, is_wide, gate_queries, seeds: [gate, answers], spans } =
            side;
        let span = |span: &Range<usize>| format!("{}U, {}U", span.start, span.len());
        let [guess, own] = rankers
            .each_ref()
            .map(|each| format!("{{{}, {}}}", span(&each.span), u8::from(each.forces_first)));
        let (is_wide, [gate_span, answer_span]) = (u8::from(*is_wide), spans.each_ref().map(span));
        format!(
            "\n    {{{cover}, {is_wide}, {gate_queries}, {{{{{answer_span}, {answers}}}, {{{gate_span}, {gate}}}}}, {{{guess}, {own}}}}},"
        )
    };

    let mut filling = data.filling();
    filling.constants.extend(
        [
            ("COMPUTER", format!("OXO_{}", data.computer)),
            ("CELLS", set(&data.rules.game().cells().0)),
            ("LINES", array(data.lines.iter().map(set))),
            ("NEIGHBOURS", array(data.neighbours.iter().map(set))),
            ("IMAGES", array(data.images.iter().map(u8::to_string))),
            ("WEIGHTS", array(data.weights.iter().map(i8::to_string))),
            ("PERMUTATIONS", hex(data.model.traversal.permutations)),
            ("TRAVERSAL", hex(data.model.traversal.steps)),
            ("TRAVERSAL_STEPS", format!("{}U", data.model.traversal.steps.len())),
            ("LINE_CELLS", array(data.lines.iter().flat_map(line_cells))),
            ("CLASSES", array((0..).zip(encoder.classes).map(class))),
            ("MODEL", hex(&data.rows)),
            ("SIDES", data.sides.iter().map(side).collect::<String>() + "\n"),
            ("STORED_BYTES", format!("{}UL", data.stored.len())),
            ("BYTES", hex(&data.stored)),
        ]
        .map(|(name, value)| (name.into(), value)),
    );
    Ok(fill_c(include_str!("templates/player.h"), &player_symbol(data.rules, symbol)?, &filling))
}
