//! `oxo sheet`. The tests read the boards back from the SVG, as a person would from paper.

use std::collections::{HashMap, HashSet};

use svg::parser::Event;

use crate::Folder;

/// Each 3x3 board's cells: `X`, `O`, `.`, or `*` for a shaded one.
fn boards(folder: &Folder, file: &str) -> Vec<Vec<u8>> {
    let (text, mut cells) = (String::from_utf8(folder.read(file)).unwrap(), Vec::new());
    for event in svg::read(&text).unwrap() {
        match event {
            Event::Tag("polygon", _, style) => {
                cells.push(if &*style["fill"] == "#ffffff" { b'.' } else { b'*' })
            }
            Event::Tag("line", ..) => *cells.last_mut().unwrap() = b'X',
            Event::Tag("circle", ..) => *cells.last_mut().unwrap() = b'O',
            _ => {}
        }
    }
    cells.chunks(9).map(Vec::from).collect()
}

const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

/// Whether one who follows the sheet as `me` can be beaten, or left without advice.
fn can_fail(diagrams: &HashSet<Vec<u8>>, board: &[u8], me: u8, turn: u8) -> bool {
    let empty = || (0..9).filter(|&cell| board[cell] == b'.');
    let with = |cell: usize, mark| [&board[..cell], &[mark], &board[cell + 1..]].concat();
    let has_line =
        |board: &[u8], mark| LINES.iter().any(|line| line.iter().all(|&cell| board[cell] == mark));
    let completing = |mark| empty().find(|&cell| has_line(&with(cell, mark), mark));
    let is_dead = LINES
        .iter()
        .all(|line| b"XO".iter().all(|&mark| line.iter().any(|&cell| board[cell] == mark)));
    let other = turn ^ b'X' ^ b'O';
    if completing(turn).is_some() || is_dead {
        return !is_dead && turn != me;
    } else if turn != me {
        return empty().any(|cell| can_fail(diagrams, &with(cell, turn), me, other));
    }
    let shown = empty().find(|&cell| diagrams.contains(&with(cell, b'*')));
    completing(other).or(shown).is_none_or(|cell| can_fail(diagrams, &with(cell, me), me, other))
}

#[test]
fn who_follows_the_printed_strategy_never_loses() {
    let folder = Folder::new();
    for side in [b'X', b'O'] {
        folder.succeed(&format!("sheet 3,3,3 --kind strategy --as {} --out s.svg", side as char));
        let with_images = |printed: &[Vec<u8>]| {
            let mut all = HashSet::new();
            for mut board in printed.iter().cloned() {
                for step in 0..8 {
                    let from = if step == 4 {
                        [2, 1, 0, 5, 4, 3, 8, 7, 6]
                    } else {
                        [6, 3, 0, 7, 4, 1, 8, 5, 2]
                    };
                    board = from.map(|cell| board[cell]).into();
                    all.insert(board.clone());
                }
            }
            all
        };
        let printed = boards(&folder, "s.svg");
        assert!(!can_fail(&with_images(&printed), b".........", side, b'X'));
        assert!(can_fail(&with_images(&printed[1..]), b".........", side, b'X'));
    }
}

#[test]
fn a_strategy_says_its_result_and_only_the_symmetries_that_the_game_has() {
    let folder = Folder::new();
    folder.write("listed.toml", "board = '.../...'\nlines = [['a1', 'b1', 'c1'], ['a1', 'a2']]");
    folder.write("falling.toml", "board = '.../.../...'\nline = 3\ngravity = true");
    for (arguments, said, unsaid) in [
        ("tactic-toe", "you always win", "swapped"),
        ("terni-lapilli --as o", "you still lose", "swapped"),
        ("listed.toml", "you never lose", "mirrored"),
        ("falling.toml", "swapped", "mirrored"),
    ] {
        folder.succeed(&format!("sheet {arguments} --kind strategy --out s.svg"));
        let text = String::from_utf8(folder.read("s.svg")).unwrap();
        assert!(text.contains(said) && !text.contains(unsaid), "{arguments}");
    }
}

#[test]
fn the_answers_are_those_of_the_puzzles_and_have_their_own_page() {
    let folder = Folder::new();
    let made = folder.succeed("sheet 3,3,3 --kind puzzles --count 5 --seed 4 --out p.SVG --json");
    assert_eq!(made.json()[0]["pages"], 2);
    let (printed, puzzles) = (
        boards(&folder, "p.SVG"),
        folder.succeed("puzzles 3,3,3 --plies 3 --count 5 --seed 4 --json"),
    );
    assert_eq!(printed.len(), 10);
    for (number, puzzle) in puzzles.json().iter().rev().enumerate() {
        let mut board = puzzle["state"].as_str().unwrap().replace('/', "").as_bytes()[..9].to_vec();
        assert_eq!(printed[number], board);
        let &[column, row] = puzzle["move"].as_str().unwrap().as_bytes() else { panic!() };
        board[usize::from(3 * (row - b'1') + column - b'a')] = b'*';
        assert_eq!(printed[5 + number], board);
    }
}

#[test]
fn a_name_stays_text_and_the_paper_has_its_size() {
    let folder = Folder::new();
    folder.write("g.toml", "name = 'é<script>)日'\nline = 3\nboard = '.../.../...'");
    let made = |flags: &str, file| {
        folder.succeed(&format!("sheet g.toml --kind blank --out {file} {flags}"));
        String::from_utf8_lossy(&folder.read(file)).into_owned()
    };
    assert!(made("", "b.svg").contains("é&lt;script&gt;)日"));
    assert!(made("", "b.pdf").contains("/MediaBox [0 0 595.28 841.89]"));
    assert!(made("--paper Letter", "b.pdf").contains("/MediaBox [0 0 612 792]"));
}

/// The text that a PDF shows in its embedded font, by its own table of what each glyph means.
fn embedded_text(pdf: &str) -> String {
    let hex = |digits: &str| u32::from_str_radix(digits.trim_matches(['<', '>']), 16).unwrap();
    let table = pdf.split("beginbfchar\n").nth(1).unwrap().split("endbfchar").next().unwrap();
    let pairs = table.lines().map(|line| line.split_once(' ').unwrap());
    let meanings: HashMap<u32, char> =
        pairs.map(|(glyph, code)| (hex(glyph), char::from_u32(hex(code)).unwrap())).collect();
    let mut text = String::new();
    for shown in pdf.split("BT\n/OXOOXO").skip(1) {
        let string = shown.lines().nth(2).unwrap().strip_suffix(" Tj").unwrap();
        let bytes = literal_bytes(&string[1..string.len() - 1]);
        text.extend(bytes.chunks(2).map(|pair| meanings[&u32::from(pair[1])]));
    }
    text
}

/// Undoes the escapes in a PDF's string.
fn literal_bytes(mut literal: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    while !literal.is_empty() {
        let (byte, length) = match literal.as_bytes() {
            [b'\\', b'0'..=b'7', ..] => (u8::from_str_radix(&literal[1..4], 8).unwrap(), 4),
            [b'\\', letter, ..] => {
                let named = b"btnfr".iter().position(|name| name == letter);
                (named.map_or(*letter, |index| b"\x08\t\n\x0c\r"[index]), 2)
            }
            rest => (rest[0], 1),
        };
        bytes.push(byte);
        literal = &literal[length..];
    }
    bytes
}

#[test]
fn a_pdf_shows_a_name_in_its_own_letters_or_else_as_code_points() {
    let folder = Folder::new();
    let made = |name: &str| {
        folder.write("g.toml", format!("name = '{name}'\nline = 3\nboard = '.../.../...'"));
        folder.succeed("sheet g.toml --kind blank --count 1 --out b.pdf");
        String::from_utf8_lossy(&folder.read("b.pdf")).into_owned()
    };
    for name in ["Крестики-нолики", "Τρίλιζα", "Kółko i krzyżyk", "Cờ ca-rô"]
    {
        let pdf = made(name);
        assert_eq!(embedded_text(&pdf), name);
        assert!(pdf.contains("/FontFile2") && pdf.len() < 50_000, "{name}: {}", pdf.len());
    }
    // The font has Hebrew, which would come out backwards.
    assert_eq!(embedded_text(&made("é日א")), "é<U+65E5><U+05D0>");
    assert!(folder.succeed("sheet g.toml --kind blank --out b.pdf").err.contains("show '日'"));
    assert_eq!(folder.succeed("sheet g.toml --kind blank --out b.svg").err, "");
    let western = made("é<script>)");
    assert!(western.contains("<E93C7363726970743E29> Tj") && !western.contains("/FontFile2"));
}

#[test]
fn a_sheet_that_can_not_be_made_leaves_no_file() {
    let folder = Folder::with_table("mnk-5-4-4-x");
    for (arguments, cause) in [
        ("3,3,3 --kind blank --out b.png", "must end in .pdf or .svg"),
        ("3,3,3 --kind blank --count 1001 --out b.pdf", "the limit is 1000"),
        ("t.bin --kind strategy --out b.pdf", "does not fit on paper"),
        ("t.bin --kind strategy --as o --out b.pdf", "plays only X"),
    ] {
        folder.run(&format!("sheet {arguments}")).assert_refused(&[cause]);
    }
    assert_eq!(folder.files(), ["t.bin"]);
}

#[test]
fn the_sheet_in_the_docs_is_what_the_command_makes() {
    let folder = Folder::new();
    folder.succeed("sheet tic-tac-toe --kind strategy --as o --out s.svg");
    assert!(folder.read("s.svg") == include_bytes!("../../../docs/strategy.svg"));
}
