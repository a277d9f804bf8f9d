//! The commands, on games whose marks fall, move or stand in layers.

use serde_json::json;

use crate::Folder;

fn with_game(keys: &str) -> Folder {
    let folder = Folder::new();
    folder.write("g.toml", keys.replace("; ", "\n"));
    folder
}

#[test]
fn a_falling_mark_is_given_by_its_column_and_answered_with_it() {
    let folder = with_game("line = 3; gravity = true; board = '..../..../..../....'");
    for arguments in ["solve g.toml 2424", "probe g.toml 1313 --numbers 0"] {
        let answer = &folder.succeed(&format!("{arguments} --json")).json()[0];
        assert_eq!([&answer["move"], &answer["column"]], [&json!("b2"), &json!(2)]);
    }
    let said = folder.feed("play g.toml --as both --json", "2\nB\n5\nb1\n").json();
    assert_eq!(said[3]["board"], "..../..../.O../.X..");
    assert_eq!(said[4]["error"], "Not played: 5 is no column; they are 1 to 4.");
    assert_eq!(said[5]["error"], "Not played: b1 is above an empty cell; the mark falls to b2.");
}

#[test]
fn a_mark_that_moves_is_one_move_in_and_out() {
    let folder = Folder::with_table("terni-lapilli-moves");
    folder.succeed("compile terni-lapilli --kind values --out v.bin");
    for source in ["t.bin", "v.bin", "terni-lapilli"] {
        let answer = folder.succeed(&format!("probe {source} 'a1 a2 b1 a3 c2 c3' --json")).json();
        assert_eq!(answer[0]["move"], "c2-c1");
    }
    for (table, rows, moves) in [("t.bin", 4_974, 3), ("v.bin", 5_390, 5)] {
        let csv = folder.succeed(&format!("export {table} --format csv")).out;
        let positions: Vec<&str> =
            csv.lines().skip(1).map(|row| row.split(',').next().unwrap()).collect();
        let answers = folder.feed(&format!("probe {table} --json"), positions.join("\n")).json();
        let agree = csv.lines().skip(1).zip(&answers).filter(|(row, answer)| {
            answer.get("error").is_none()
                && row
                    .split(',')
                    .nth(moves)
                    .unwrap()
                    .contains(answer["move"].as_str().unwrap_or(""))
        });
        assert_eq!((positions.len(), agree.count()), (rows, rows));
    }

    let typed = "a1-b2 a1 a2 b1 a3 c2 c3 hint b2 c2 c2-b3 a1-b2 undo c2-c1".replace(' ', "\n");
    let out = folder.feed("play terni-lapilli --as both", typed).out;
    for part in [
        "no mark may move now",
        "c2-c1 W1",
        "b2 holds no mark of X",
        "say where it goes",
        "b3 is not next to c2",
        "X wins: a1 b1 c1",
    ] {
        assert!(out.contains(part), "{part} in {out}");
    }
}

#[test]
fn layers_are_drawn_side_by_side() {
    let out = with_game("line = 2; layers = 2; board = '../..'").succeed("solve g.toml a1 b4").out;
    assert!(
        out.starts_with("   a   b       a   b\n1  X   .    3  .   .\n2  .   .    4  .   O\n"),
        "{out}"
    );
}

#[test]
fn a_line_that_loses_is_a_win_for_the_side_to_move() {
    let folder = Folder::new();
    let answer = folder.succeed("solve misere a1 a2 b1 b2 c1 --json").json();
    assert_eq!(answer, [json!({"game": "misere", "outcome": "win", "plies": 0, "move": null})]);
    let out = folder.feed("play misere --as both", "a1\na2\nb1\nb2\nc1\n").out;
    assert!(out.contains("O wins, as X made a line: a1 b1 c1.\nTally: X 0, O 1"), "{out}");
}

#[test]
fn a_file_comes_before_a_game_that_was_added_under_its_name() {
    let folder = Folder::new();
    folder.write("misere", "line = 1\nboard = '.'");
    assert_eq!(folder.succeed("solve misere --json").json()[0]["plies"], 1);
}
