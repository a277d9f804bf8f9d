//! Positions that are one field of a record.

use oxo_generator::rules::input::{LineReader, Unit};
use oxo_generator::{Rules, parse_position};
use oxo_player::Position;

use super::{read, reader};
use crate::rules;

fn read_file(rules: &Rules, flags: &str, file: &str) -> Result<Vec<Position>, String> {
    let (mut reader, mut positions) = (reader(rules, flags), Vec::new());
    let mut lines = LineReader::new(file.as_bytes(), Unit::Record).unwrap();
    while let Some(line) = lines.read().unwrap() {
        if let Some(refusal) = line.refusal {
            return Err(refusal.to_string());
        } else if !reader.skips(&line.text).map_err(|why| why.to_string())? {
            positions.push(reader.read(&line.text).1.map_err(|why| why.to_string())?.position);
        }
    }
    reader.finish().map(|()| positions).map_err(|why| why.to_string())
}

#[test]
fn moves_with_a_score_are_never_read_as_moves_alone() {
    let rules = rules("four-in-a-row");
    for moves in ["44", "445", "4453", "4453627", "ddec", "4 4 5 3", "d6 d5"] {
        for (score, gap) in (-18..=18).flat_map(|score| [" ", ",", "\t"].map(|gap| (score, gap))) {
            let record = format!("{moves}{gap}{score}");
            if !moves.contains(gap) {
                let refusal = read(&rules, "", &record).unwrap_err();
                assert!(refusal.contains("--field 1"), "{record}: {refusal}");
                assert_eq!(read(&rules, "--field 1", &record), read(&rules, "", moves), "{record}");
            }
        }
    }
    for record in
        ["4453 2 1755 31", "4453 1 2 1 3 2 2 1", "[4, 4, 5], 3", "ddec d", "1 4\n2 4\n3 5"]
    {
        assert!(read(&rules, "", record).is_err(), "{record}");
    }
    for moves in
        ["44 53 6", "44536", "4 4 5 3 6", "4 4, 5 3, 6", "1. 44 2. 53 3. 6", "1:4 2:4 3:5 4:3 5:6"]
    {
        assert_eq!(read(&rules, "", moves), read(&rules, "", "ddecf"), "{moves}");
    }
}

#[test]
fn a_field_is_found_by_its_number_or_its_name() {
    let rules = rules("3,3,3");
    let expected = ["a1 b2", "c3"].map(|clean| parse_position(&rules, clean).unwrap());
    for (flags, file) in [
        ("--field 2", "1  a1b2  0\n 2  c3  0"),
        ("--field 2", "1\ta1, b2\n2\tc3"),
        ("--field 2", "id,moves\n1,\"a1, b2\"\n2,c3"),
        ("--field 1-9", "x,b,b,b,o,b,b,b,b,draw\n,,,,,,,,x,draw"),
        ("--field 2-10", ",0,1,2,3,4,5,6,7,8,9\n0,x,,,,o,,,,,1\n1,,,,,,,,,x,1"),
        ("--field moves", "\u{feff}id,Moves\r\n1,a1 b2\r\n,\r\n2,\"c3\"\r\n"),
        ("--field moves", "My games\n\nmoves;note\na1,b2;\"a; b\"\nc3;"),
        ("--field moves", "id, moves, n\n1, \"a1, b2\", 0\n2, c3, 0"),
        ("--field 1", "moves;score\na1b2;1\nc3;0"),
        ("--field 1-2", "m1,m2\na1,b2\nc3,"),
        ("--field moves", "moves\na1 b2\nc3"),
        ("--field board", "id,board\n1,\"X..\n.O.\n...\"\n2,........X"),
        ("--field moves", "{\"moves\": \"a1 b2\"}\n{\"n\": \"\\\"\", \"moves\": [\"c3\"]}"),
        (
            "--field seen.moves --numbers 0",
            "{\"seen\": {\"moves\": [0, 4]}}\n{\"seen\": {\"moves\": 8}}",
        ),
    ] {
        assert_eq!(read_file(&rules, flags, file), Ok(expected.into()), "{file:?}");
    }
}

#[test]
fn a_record_without_the_field_is_refused() {
    for (field, file, cause) in [
        ("3", "a1,1", "there is no field 3: the last is field 2"),
        ("1", "[a1, b2],1", "only a part of a list"),
        ("2", "[a1,b2] 1", "only a part of a list"),
        ("1", "a1 b2;1", "semicolons or spaces"),
        ("1-9", "x;o;b;win", "there is no field 9"),
        ("moves", "moves,score\na1,b2,1", "more fields than the header's 2"),
        ("moves", "moves,note\na1,\"open\nb2,x", "a quote is never closed"),
        ("1", " a1", "the first field may be blank"),
        ("1", "d4,win\na1,win", "d4 is off"),
        ("1", "xxxoooxxx,win\na1,win", "X has 3 marks more"),
        ("board", "id,moves\n1,a1", "no column \"board\"; it has id, moves"),
        ("board", "a1\nb2", "no header row has a column \"board\""),
        ("board", "{\"moves\": 1}", "the record has no \"board\""),
        ("board", "{\"board\": ", "not JSON"),
    ] {
        let refusal = read_file(&rules("3,3,3"), &format!("--field {field}"), file).unwrap_err();
        assert!(refusal.contains(cause), "{file:?}: {refusal}");
    }
}
