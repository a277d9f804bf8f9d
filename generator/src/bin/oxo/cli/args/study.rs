//! The commands of `docs/study.md`.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Subcommand};

use super::choices::{PaperSize, SheetKind, Side};
use super::flags::{Output, SearchFlags, TimeLimit};
use super::notation::NotationFlags;
use super::values::parse_seconds;

#[derive(Subcommand)]
pub enum StudyCommand {
    /// Grade the moves of played games, and find the mistakes
    #[command(
        after_help = "Examples:\n  oxo review tic-tac-toe 'b2 b1 a1 c3 a2'\n  oxo review tactic-toe --json < games.txt"
    )]
    Review {
        /// A table file, or a game for the live solver
        source: String,
        /// One game per argument [default: one per line, from standard input]
        #[arg(value_name = "MOVES")]
        games: Vec<String>,
        #[command(flatten)]
        notation: NotationFlags,
        #[command(flatten)]
        search: SearchFlags,
    },
    /// Assess one game for its designer: fairness, openings and depth
    #[command(after_help = "Examples:\n  oxo report mine.toml\n  oxo report 7,7,5 --time 60")]
    Report {
        /// A name such as tactic-toe, M,N,K or a game file
        game: String,
        /// Stop after about this long in total, and list what is left out
        #[arg(long, value_name = "SECONDS", default_value = "20", allow_negative_numbers = true, value_parser = parse_seconds)]
        time: Duration,
    },
    /// Find win-in-N puzzles that have one solution. To print them, use sheet
    #[command(after_help = "Example:\n  oxo puzzles tactic-toe --plies 5 --count 6 --seed 1")]
    Puzzles {
        /// A table file, or a game for the live solver
        source: String,
        /// The length of the win, counting both sides' moves
        #[arg(long, value_name = "N")]
        plies: u16,
        #[command(flatten)]
        selection: Selection,
        #[command(flatten)]
        limit: TimeLimit,
    },
    /// Make a PDF or SVG to print: blank boards, puzzles or a strategy
    #[command(
        after_help = "Examples:\n  oxo sheet qubic --kind blank --out boards.pdf\n  oxo sheet tactic-toe --kind puzzles --plies 5 --paper letter --out puzzles.pdf\n  oxo sheet tic-tac-toe --kind strategy --as o --out strategy.svg"
    )]
    Sheet {
        /// A table file, or a game for the live solver
        source: String,
        #[command(flatten)]
        printout: Printout,
    },
    /// Generate random positions with their values, as a data set
    #[command(
        after_help = "Examples:\n  oxo sample tactic-toe --count 1000 --csv > rows.csv\n  oxo sample four-in-a-row --count 10 --ply 20 --seed 7 --json"
    )]
    Sample {
        /// A table file, or a game for the live solver
        source: String,
        #[command(flatten)]
        selection: Selection,
        /// Only positions after this many moves [default: any]
        #[arg(long, value_name = "P")]
        ply: Option<usize>,
        #[command(flatten)]
        search: SearchFlags,
        #[command(flatten)]
        output: Output,
    },
}

#[derive(Args)]
pub struct Selection {
    /// How many positions [default: 12]
    #[arg(long, value_name = "C")]
    pub count: Option<usize>,
    /// The same seed gives the same positions
    #[arg(long, value_name = "S", default_value = "0")]
    pub seed: u64,
}

impl Selection {
    pub fn positions(&self) -> usize {
        self.count.unwrap_or(12)
    }
}

#[derive(Args)]
pub struct Printout {
    /// What the pages show
    #[arg(long, ignore_case = true)]
    pub kind: SheetKind,
    /// The file to write, ending in .pdf or .svg
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
    /// The size of a page
    #[arg(long, ignore_case = true, default_value = "a4")]
    pub paper: PaperSize,
    /// The length of a puzzle's win [default: 3, or 2 if a line loses]
    #[arg(long, value_name = "N")]
    pub plies: Option<u16>,
    #[command(flatten)]
    pub selection: Selection,
    #[command(flatten)]
    pub limit: TimeLimit,
    /// Whose strategy [default: x, or the side that a table plays]
    #[arg(long = "as", ignore_case = true, value_name = "SIDE")]
    pub side: Option<Side>,
}
