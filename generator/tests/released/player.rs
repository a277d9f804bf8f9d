//! Every public item of `oxo-player`. The type annotations and the `match`es are part of the check.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;

use oxo_player::{
    Cell, Cells, FORMAT_VERSION, Game, Grid, Guarantee, IllegalMove, ImpossibleBoard, Kind, Level,
    LookupError, Outcome, Position, Round, Scope, Side, Status, Table, TableError, Value, Vanish,
    include_table, tables,
};

use crate::{GAME_FILE, Plain, released_bytes};

static TACTIC_TOE: Table<'static> = include_table!("tables/tactic-toe-values.bin");
static TIC_TAC_TOE: Table<'static> = include_table!("tables/tic-tac-toe-values.bin");
static MOVES: Table<'static> = include_table!("tables/tic-tac-toe-moves.bin");
static ONLY_X: Table<'static> = include_table!("tables/mnk-5-5-3-x.bin");

fn after(table: &'static Table<'static>, moves: &str) -> Round<'static> {
    let mut round = Round::new(table);
    for name in moves.split_whitespace() {
        round.play(round.game().parse_cell(name.as_bytes()).unwrap()).unwrap();
    }
    round
}

#[test]
fn types_keep_their_traits() {
    assert_traits!(Cell, Outcome, Value: Copy + Debug + Ord + Hash + Plain);
    assert_traits!(Cells, Position, Side, Status: Copy + Debug + Eq + Hash + Plain);
    assert_traits!(Grid, Guarantee, Kind, Level, Scope, Vanish: Copy + Debug + Eq + Plain);
    assert_traits!(Guarantee, Kind, Outcome, Scope, Side, Value: Display);
    assert_traits!(IllegalMove, ImpossibleBoard, LookupError, TableError: Copy + Eq + Error + Plain);
    assert_traits!(Cells: Default + ExactSizeIterator<Item = Cell> + FromIterator<Cell>);
    assert_traits!(Game<'_>, Table<'_>: Clone + Debug + Plain);
    assert_traits!(Round<'_>: Copy + Debug + Plain);
}

#[test]
fn lifetimes_shorten_and_results_outlive_their_source() {
    fn shorten<'a>(round: Round<'static>, table: Table<'static>) -> (Round<'a>, Table<'a>) {
        (round, table)
    }
    let (round, table) = shorten(after(&TACTIC_TOE, "b2"), TACTIC_TOE.clone());
    let (name, marks, same_marks) = {
        let (game, round) = (table.game().clone(), round);
        (game.cell_name(Cell(4)), round.marks(Side::X), round.position().marks(Side::X))
    };
    assert_eq!(name.to_string(), "b2");
    assert!(marks.eq(same_marks));
}

#[test]
fn const_functions_stay_const() {
    const BYTES: &[u8] = include_bytes!("tables/tactic-toe-moves.bin");
    const OPENED: Result<Table<'static>, TableError> = Table::from_bytes(BYTES);
    const ROUND: Round<'static> = Round::new(&TACTIC_TOE);
    const TABLE: &Table<'static> = ROUND.table();
    const GAME: &Game<'static> = ROUND.game();
    const NAME: Option<&str> = TABLE.game().name();
    const START: Position = *ROUND.position();
    const ABOUT: (Kind, Scope, Guarantee) = (TABLE.kind(), TABLE.scope(), TABLE.guarantee());
    const SHAPE: (u8, u8, Grid, Cells) = (GAME.columns(), GAME.rows(), GAME.grid(), GAME.cells());
    const LINE: (Option<u8>, Option<(u8, Vanish)>) = (GAME.line_length(), GAME.mark_limit());
    const WIN: Value = Value::Loss(2).before_move();

    assert_eq!(OPENED.unwrap().as_bytes(), BYTES);
    assert_eq!(const { TABLE.as_bytes() }, released_bytes("tactic-toe-values"));
    assert_eq!((NAME, START), (Some("tactic-toe"), Position::START));
    assert_eq!(ABOUT, (Kind::Values, Scope::Any, Guarantee::Perfect));
    assert_eq!(SHAPE, (3, 3, Grid::Square, Cells(0x1ff)));
    assert_eq!(LINE, (Some(3), Some((3, Vanish::AfterMove))));
    assert_eq!(const { (WIN.plies(), WIN.outcome().reversed()) }, (Some(3), Outcome::Loss));
    assert_eq!(const { START.turn().other() }, Side::O);
    assert_eq!(const { (Cells(0).is_empty(), Cells(2).contains(Cell(1))) }, (true, true));
    const { assert!(FORMAT_VERSION >= 1u8) };
}

#[test]
fn exhaustive_enums_gain_no_variant() {
    let side = |side| match side {
        Side::X => "X",
        Side::O => "O",
    };
    let status = |status| match status {
        Status::Turn(mover) => side(mover),
        Status::Won(winner) => side(winner),
        Status::Drawn => "drawn",
    };
    let scope = |scope| match scope {
        Scope::Any => "any",
        Scope::Only(only) => side(only),
    };
    let level = |level| match level {
        Level::Easy => 0,
        Level::Medium => 1,
        Level::Perfect => 2,
    };
    let outcome = |outcome| match outcome {
        Outcome::Loss => 0,
        Outcome::Draw => 1,
        Outcome::Win => 2,
    };
    let plies = |value| -> Option<u16> {
        match value {
            Value::Loss(plies) | Value::Win(plies) => Some(plies),
            Value::Draw => None,
        }
    };
    assert_eq!(status(after(&MOVES, "b2").status()), Side::O.to_string());
    assert_eq!(scope(ONLY_X.scope()), Side::X.to_string());
    assert!([Level::Easy, Level::Medium, Level::Perfect].iter().all(|&it| level(it) == it as u8));
    assert!([Outcome::Loss, Outcome::Draw, Outcome::Win].iter().all(|&it| outcome(it) == it as u8));
    assert!([Value::Loss(2), Value::Draw, Value::Win(1)].iter().all(|&it| plies(it) == it.plies()));
}

#[test]
fn enums_keep_their_numbers_order_and_names() {
    assert_eq!([Side::X as u8, Side::O as u8], [0, 1]);
    assert_eq!([Grid::Square as u8, Grid::Hex as u8], [0, 1]);
    assert_eq!([Kind::Moves as u8, Kind::Values as u8], [0, 1]);
    assert_eq!([Guarantee::Perfect as u8, Guarantee::Outcome as u8], [0, 1]);
    let vanish = [Vanish::AfterMove, Vanish::BeforeMove, Vanish::AfterCheck];
    assert_eq!(vanish.map(|when| when as u8), [0, 1, 2]);
    let illegal = [
        IllegalMove::NotACell,
        IllegalMove::OffBoard,
        IllegalMove::Occupied,
        IllegalMove::GameOver,
    ];
    assert_eq!(illegal.map(|why| why as u8), [0, 1, 2, 3]);

    let values = [Value::Loss(2), Value::Loss(4), Value::Draw, Value::Win(3), Value::Win(1)];
    assert!(values.is_sorted() && values.map(Value::outcome).is_sorted());
    let names = format!("{} {} {}", Outcome::Win, Outcome::Draw, Outcome::Loss);
    assert_eq!(names, "win draw loss");
    assert_eq!(format!("{} {}", Kind::Moves, Kind::Values), "moves values");
    assert_eq!(format!("{} {}", Scope::Any, Scope::Only(Side::O)), "any o");
    assert_eq!(format!("{} {}", Guarantee::Perfect, Guarantee::Outcome), "perfect outcome");
    assert!(Scope::Any.covers(Side::O) && !Scope::Only(Side::X).covers(Side::O));
}

#[test]
fn a_cell_is_its_number_and_a_set_its_bits() {
    let game: &Game<'_> = ONLY_X.game();
    let Cell(number): Cell = game.cell_at(1u8, 2u8).unwrap();
    assert_eq!(number, 11u8);
    assert_eq!((game.cell_at(5, 0), game.coordinates(Cell(11))), (None, (1u8, 2u8)));
    assert_eq!(game.parse_cell(b"B3"), Ok(Cell(11)));

    let Cells(bits): Cells = [Cell(5), Cell(0)].into_iter().collect();
    assert_eq!(bits, 0b10_0001u64);
    assert!(Cells(bits).eq([Cell(0), Cell(5)]));
    assert_eq!([0, u32::MAX].map(|random| Cells(bits).pick(random)), [0, 5].map(|n| Some(Cell(n))));
    assert_eq!(Cells::default().pick(0), None);
}

#[test]
fn a_game_applies_its_rules() {
    let game = TACTIC_TOE.game();
    let round = after(&TACTIC_TOE, "c1 a2 a1 b2 c3");
    let position: &Position = round.position();
    assert_eq!(game.lines().filter(|line: &Cells| line.len() == 3).count(), 8);
    assert_eq!(game.status(position), Status::Turn(Side::O));
    assert_eq!(game.legal_moves(position), Cells(0b011_100_010));
    assert_eq!(game.next_to_vanish(position, Side::X), Some(Cell(2)));
    assert_eq!(position.cells(Side::O), Cells(0b000_011_000));
    assert_eq!([Cell(0), Cell(1)].map(|cell| position.owner(cell)), [Some(Side::X), None]);
    assert!(position.marks(Side::X).eq([2, 0, 8].map(Cell)));
    assert!(position.is_third_repetition([position; 3]));
    assert!(!position.is_third_repetition([*position; 2]));

    let won: Position = game.play(position, Cell(5)).unwrap();
    assert_eq!(game.status(&won), Status::Won(Side::O));
    assert_eq!(game.winning_cells(&won), Cells(0b000_111_000));

    let rules = oxo_generator::Rules::from_toml(GAME_FILE, "wedge.toml").unwrap();
    let game = rules.game();
    assert_eq!((game.grid(), game.mark_limit()), (Grid::Hex, Some((3, Vanish::BeforeMove))));
    assert_eq!((game.name(), game.cells()), (Some("wedge"), Cells(0x1fe)));
}

#[test]
fn tables_and_rounds_answer() {
    let round = after(&TIC_TAC_TOE, "a1 b2 b1");
    let (table, game, position) = (round.table(), round.game(), round.position());
    assert_eq!(game.position(Cells(0b11), Cells(0b1_0000), Side::O), Ok(*position));
    assert_eq!((table.best_move(position), round.best_move()), (Ok(Cell(2)), Ok(Cell(2))));
    assert_eq!(table.best_moves(position), Ok(Cells(0b100)));
    assert_eq!((table.value(position), round.value()), (Ok(Value::Draw), Ok(Value::Draw)));
    assert_eq!(TACTIC_TOE.score(&Position::START), Ok(5i32));

    assert_eq!(Level::Easy.choices(game, position), Some(game.legal_moves(position)));
    assert_eq!(Level::Medium.choices(game, position), Some(Cells(0b100)));
    assert_eq!(Level::Perfect.choices(game, position), None);
    assert_eq!(round.choose(Level::Easy, u32::MAX), Ok(Cell(8)));
    assert_eq!(round.choose(Level::Perfect, u32::MAX), Ok(Cell(2)));
}

#[test]
fn each_illegal_move_keeps_its_variant() {
    let (mut round, mut over) = (after(&MOVES, "b2"), after(&MOVES, "a1 a2 b1 b2 c1"));
    assert_eq!(round.game().parse_cell(b"22"), Err(IllegalMove::NotACell));
    assert_eq!(round.game().parse_cell(b"d1"), Err(IllegalMove::OffBoard));
    assert_eq!(round.play(Cell(9)), Err(IllegalMove::OffBoard));
    assert_eq!(round.play(Cell(4)), Err(IllegalMove::Occupied));
    assert_eq!(over.play(Cell(8)), Err(IllegalMove::GameOver));
}

#[test]
fn each_impossible_board_keeps_its_variant() {
    let refusal = |table: &Table, x, o, turn| table.game().position(Cells(x), Cells(o), turn);
    assert_eq!(refusal(&TACTIC_TOE, 1, 2, Side::X), Err(ImpossibleBoard::AgesUnknown));
    for (x, o, turn, why) in [
        (1, 1, Side::X, ImpossibleBoard::Misplaced),
        (0b11, 0, Side::O, ImpossibleBoard::TooMany { side: Side::X, lead: 2u8 }),
        (1, 0, Side::X, ImpossibleBoard::WrongTurn(Side::X)),
        (0b111, 0b111_000, Side::X, ImpossibleBoard::BothWon),
        (0b111, 0b001_011_000, Side::X, ImpossibleBoard::PlayedOn(Side::X)),
    ] {
        assert_eq!(refusal(&MOVES, x, o, turn), Err(why));
    }
}

#[test]
fn each_failed_lookup_keeps_its_variant() {
    assert_eq!(after(&MOVES, "a1 a2 b1 b2 c1").best_move(), Err(LookupError::GameOver));
    assert_eq!(after(&MOVES, "").value(), Err(LookupError::NoValues));
    assert_eq!(ONLY_X.best_move(&Position::START), Err(LookupError::NeedsRound));
    let mut followed = Round::new(&ONLY_X);
    followed.play(followed.best_move().unwrap()).unwrap();
    assert_eq!(followed.best_move(), Err(LookupError::OtherSide));
    let strayed = after(&ONLY_X, "a1 b1");
    assert_eq!(strayed.best_move(), Err(LookupError::LeftTable { at_move: 1u32 }));
}

#[test]
fn each_unusable_table_keeps_its_variant() {
    let refusal = |bytes: &[u8]| Table::from_bytes(bytes).unwrap_err();
    for bytes in [MOVES.as_bytes(), tables::TIC_TAC_TOE_MOVES.as_bytes()] {
        let changed = |at: usize, bits: u8| {
            let mut bytes = bytes.to_vec();
            bytes[at] ^= bits;
            bytes
        };
        assert_eq!(refusal(&changed(0, 1)), TableError::Foreign);
        assert_eq!(refusal(&changed(3, bytes[3] ^ 200)), TableError::Version(200));
        assert_eq!(refusal(&changed(bytes.len() - 1, 1)), TableError::Checksum);
        assert_eq!(refusal(&bytes[..bytes.len() - 1]), TableError::Cut);
        assert_eq!(refusal(&[bytes, &[0]].concat()), TableError::Trailing);
    }
    assert_eq!(refusal(&[]), TableError::Empty);
    assert_eq!(refusal(include_bytes!("../formats/v1/blocks.bin")), TableError::Compressed);
    assert!(TableError::Malformed("the cause").to_string().contains("the cause"));
}

#[test]
fn each_shipped_table_keeps_its_feature_and_its_static() {
    let all: &'static [(&'static str, &'static Table<'static>)] = tables::ALL;
    let statics: [(&str, &'static Table<'static>); 17] = [
        ("mnk-4-4-3-moves", &tables::MNK_4_4_3_MOVES),
        ("mnk-4-4-4-moves", &tables::MNK_4_4_4_MOVES),
        ("mnk-5-4-4-o", &tables::MNK_5_4_4_O),
        ("mnk-5-4-4-x", &tables::MNK_5_4_4_X),
        ("mnk-5-5-3-o", &tables::MNK_5_5_3_O),
        ("mnk-5-5-3-x", &tables::MNK_5_5_3_X),
        ("mnk-5-5-4-o", &tables::MNK_5_5_4_O),
        ("mnk-5-5-4-x", &tables::MNK_5_5_4_X),
        ("mnk-5-5-5-o", &tables::MNK_5_5_5_O),
        ("mnk-5-5-5-x", &tables::MNK_5_5_5_X),
        ("mnk-6-5-4-x", &tables::MNK_6_5_4_X),
        ("mnk-6-6-3-o", &tables::MNK_6_6_3_O),
        ("mnk-6-6-3-x", &tables::MNK_6_6_3_X),
        ("tactic-toe-moves", &tables::TACTIC_TOE_MOVES),
        ("tactic-toe-values", &tables::TACTIC_TOE_VALUES),
        ("tic-tac-toe-moves", &tables::TIC_TAC_TOE_MOVES),
        ("tic-tac-toe-values", &tables::TIC_TAC_TOE_VALUES),
    ];
    let about = |table: &Table| {
        let game = table.game();
        let shape = (game.columns(), game.rows(), game.line_length(), game.mark_limit());
        (table.kind(), table.scope(), table.guarantee(), shape)
    };
    for (name, table) in statics {
        let (_, listed) = all.iter().find(|(feature, _)| *feature == name).expect(name);
        assert_eq!(listed.as_bytes(), table.as_bytes(), "{name}");
        let released = released_bytes(name);
        assert_eq!(about(table), about(&Table::from_bytes(&released).unwrap()), "{name}");
    }
}
