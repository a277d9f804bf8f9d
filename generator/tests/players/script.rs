//! What to ask an exported player, and what the Rust player answers.
//!
//! A request is a line `depth move skill random`. The driver keeps a stack of games. It plays the move
//! on a copy of the game below `depth`, or starts one if that is 0, and prints the table's move. Unless
//! `random` is negative, it goes on to print all else that the player tells. With the move [`SET`], a
//! side and a digit for each square follow, and the driver sets that board in place of playing.

use std::collections::HashSet;
use std::fmt::Write;

use oxo_player::rules::Move;
use oxo_player::{Cell, Cells, LookupError, Round, Scope, Side, Skill, Status, Table, Value};
use xxhash_rust::xxh3::xxh3_64;

const SET: i32 = -2;
const SAMPLE_PLIES: usize = 64;
/// In a walk, one request in so many asks for everything.
const FULL_EVERY: usize = 16;

#[derive(Default)]
pub struct Script {
    pub requests: String,
    replies: Vec<String>,
    /// How many unfinished states were walked, if all were.
    pub walked: Option<usize>,
}

/// A state, and the moves to those that are first reached through it.
type Node<'t> = (Round<'t>, Vec<(Move, usize)>);

impl Script {
    pub fn new(table: &Table<'_>, most_states: usize, sample_games: usize) -> Script {
        let mut script = Script::default();
        if let Some(tree) = every_state(table, most_states) {
            script.visit(&tree, 0, 0, None);
            script.walked =
                Some(tree.iter().filter(|node| matches!(node.0.status(), Status::Turn(_))).count());
        }
        // These also leave a one-sided table.
        for _ in 0..if script.walked.is_some() { sample_games.div_ceil(10) } else { sample_games } {
            let (mut round, mut last) = (Round::new(table), None);
            for depth in 0..SAMPLE_PLIES {
                script.ask(&round, depth, last, true);
                last = script.sample_move(&round);
                let Some(chosen) = last else { break };
                round = after(round, chosen);
            }
        }
        script
    }

    /// Adds games that the player sees only as boards. Most boards are a few moves on from the last,
    /// and some have one square wrong.
    pub fn with_boards(mut self, table: &Table<'_>, games: usize) -> Script {
        let squares = table.game().columns() * table.game().rows();
        for _ in 0..games {
            let (mut player, mut real) = (Round::new(table), Round::new(table));
            self.ask(&player, 0, None, true);
            for depth in 1..SAMPLE_PLIES / 2 {
                let [plies, fault, square, _] = self.random().to_le_bytes();
                for _ in 0..[0, 1, 1, 1, 2, 2, 2, 3][usize::from(plies % 8)] {
                    real = self.sample_move(&real).map_or(real, |each| after(real, each));
                }
                let (mut turn, bit) = (real.position().turn(), 1 << (square % squares));
                let [mut x, mut o] = [Side::X, Side::O].map(|side| real.position().cells(side).0);
                match fault % 16 {
                    0 => (x, o) = (x ^ bit, o & !bit),
                    1 => (x, o, turn) = (x & !bit, o | bit, turn.other()),
                    2 => (x, o, turn) = (o, x, turn.other()),
                    _ => {}
                }
                let is_refused = player.set(Cells(x), Cells(o), turn).is_err();
                let digits =
                    (0..squares).map(|cell| ((x >> cell & 1) + 2 * (o >> cell & 1)).to_string());
                let board = format!(" {} {}", 1 + turn as u8, String::from_iter(digits));
                self.request(&player, depth, (SET, &board), true);
                if let (true, Some(reply)) = (is_refused, self.replies.last_mut()) {
                    reply.insert_str(0, "illegal ");
                }
                if !matches!(real.status(), Status::Turn(_)) {
                    break;
                }
            }
        }
        self
    }

    fn sample_move(&self, round: &Round<'_>) -> Option<Move> {
        let is_followed = round.table().scope() != Scope::Any && round.is_proved();
        whole_move(round, |r| {
            r.choose_by_skill(Skill(if is_followed { 90 } else { 40 }), self.random())
        })
    }

    /// For a program that tells nothing but the table's move.
    pub fn best_moves_only(mut self) -> Script {
        for reply in &mut self.replies {
            reply.truncate(reply.find(' ').unwrap_or(reply.len()));
        }
        self
    }

    /// The first reply that is not the Rust player's.
    pub fn first_difference(&self, replies: &str) -> Option<String> {
        let mut replies = replies.lines();
        self.replies.iter().zip(self.requests.lines()).enumerate().find_map(
            |(line, (right, request))| {
                let reply = replies.next();
                (reply != Some(right))
                    .then(|| format!("request {line}, {request}: {reply:?} for {right}"))
            },
        )
    }

    fn random(&self) -> u32 {
        xxh3_64(&(self.replies.len() as u64).to_le_bytes()) as u32
    }

    fn visit(&mut self, tree: &[Node<'_>], node: usize, depth: usize, last: Option<Move>) {
        self.ask(&tree[node].0, depth, last, node.is_multiple_of(FULL_EVERY));
        tree[node]
            .1
            .iter()
            .for_each(|&(each, child)| self.visit(tree, child, depth + 1, Some(each)));
    }

    fn ask(&mut self, round: &Round<'_>, depth: usize, last: Option<Move>, full: bool) {
        self.request(round, depth, (number(last), ""), full);
    }

    fn request(&mut self, round: &Round<'_>, depth: usize, (last, board): (i32, &str), full: bool) {
        let (skill, random) = (self.random() as u8 % 104, self.random());
        let bits = if full { i64::from(random >> 16) } else { -1 };
        writeln!(self.requests, "{depth} {last} {skill} {bits}{board}").unwrap();
        let mut reply = number(whole_move(round, Round::best_move)).to_string();
        if full {
            let chosen = whole_move(round, |round| round.choose_by_skill(Skill(skill), random));
            write!(reply, " {} {}", number(chosen), description(round)).unwrap();
        }
        self.replies.push(reply);
    }
}

fn every_state<'t>(table: &'t Table<'t>, most: usize) -> Option<Vec<Node<'t>>> {
    let (mut tree, mut seen) = (vec![(Round::new(table), Vec::new())], HashSet::new());
    let mut parent = 0;
    while let Some(&(round, _)) = tree.get(parent).filter(|_| tree.len() <= most) {
        let is_tables = table.scope() == Scope::Only(round.position().turn());
        let only = is_tables.then(|| whole_move(&round, Round::best_move));
        for (each, next) in table.game().moves(round.position()) {
            if only.is_none_or(|only| only == Some(each)) && seen.insert(next) {
                let child = tree.len();
                tree[parent].1.push((each, child));
                tree.push((after(round, each), Vec::new()));
            }
        }
        parent += 1;
    }
    (tree.len() <= most).then_some(tree)
}

fn after(mut round: Round<'_>, played: Move) -> Round<'_> {
    played.steps().for_each(|cell| round.play(cell).unwrap());
    round
}

fn whole_move<'t>(
    round: &Round<'t>,
    choose: impl Fn(&Round<'t>) -> Result<Cell, LookupError>,
) -> Option<Move> {
    let (first, mut half) = (choose(round).ok()?, *round);
    if round.game().movement().is_none() || round.position().owner(first).is_none() {
        return Some(Move { from: None, to: first });
    }
    half.play(first).unwrap();
    Some(Move { from: Some(first), to: choose(&half).unwrap() })
}

fn number(each: Option<Move>) -> i32 {
    each.map_or(-1, |Move { from, to }| {
        i32::from(to.0) + from.map_or(0, |from| 64 * (1 + i32::from(from.0)))
    })
}

/// The status, the turn, whether a move is proved, each side's vanishing mark, a digit for each square,
/// and the legal moves with any values.
fn description(round: &Round<'_>) -> String {
    let (game, position, code) = (round.game(), round.position(), |side| 1 + side as u8);
    let status = match round.status() {
        Status::Turn(_) => 0,
        Status::Won(side) => code(side),
        Status::Drawn => 3,
    };
    let [x, o] = [Side::X, Side::O]
        .map(|side| game.next_to_vanish(position, side).map_or(-1, |cell| i32::from(cell.0)));
    let square = |cell| {
        position.owner(cell).map_or(0, code)
            + 4 * u8::from(game.winning_cells(position).contains(cell))
    };
    let squares: String =
        (0..game.columns() * game.rows()).map(|cell| square(Cell(cell)).to_string()).collect();
    let value = |next| match round.table().value(&next).map(Value::before_move) {
        Ok(Value::Win(plies)) => format!("={plies}"),
        Ok(Value::Loss(plies)) => format!("=-{plies}"),
        Ok(Value::Draw) => "=0".into(),
        Err(_) => String::new(),
    };
    let moves =
        game.moves(position).map(|(each, next)| format!(" {}{}", number(Some(each)), value(next)));
    let (turn, is_proved) = (code(position.turn()), u8::from(round.is_proved()));
    format!("{status} {turn} {is_proved} {x} {o} {squares}{}", String::from_iter(moves))
}
