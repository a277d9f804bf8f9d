//! The command line.

mod choices;
mod cluster;
mod notation;
mod study;
mod values;

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand};
use oxo_player as player;

pub use self::choices::{Format, Guarantee, Kind, PaperSize, Person, Scope, SheetKind, Side};
pub use self::cluster::{ClusterCommand, Shared, Submission};
pub use self::notation::NotationFlags;
pub use self::study::{Printout, Selection, StudyCommand, TimeLimit};
pub use self::values::shielded;
use self::values::{parse_memory, parse_seconds, parse_skill, parse_strength, parse_unshielded};
use oxo_generator::open::analysis::Query;
use oxo_generator::solve::budget::Limit;
use oxo_generator::study::strength::Strength;

const EXAMPLES: &str = "\
Examples:
  oxo solve 6,5,4                                   who wins, and how fast
  oxo compile tactic-toe --kind moves --out t.bin   a table that plays perfectly
  oxo verify t.bin                                  check it in every position
  oxo probe t.bin 'b1 b2'                           look a position up
  oxo export t.bin --format c-player > player.h     take it to a C program
  oxo report tactic-toe                             is it fair?
  oxo play tactic-toe                               try to beat it

A GAME is tactic-toe, tic-tac-toe, terni-lapilli, misere, four-in-a-row, qubic,
M,N,K (columns, rows, marks in a row) or a game file.
A POSITION is start, the moves (b2 a1 c3), or a board (O../.X./..X). a1 is the top left.
A mark that moves is a1-b2, and one that falls may be given by its column (4453).";

const GAME_FILE: &str = r##"Examples:
  oxo compile 4,4,4 --kind moves --out four.bin
  oxo compile 5,5,4 --kind moves --scope x --out five.bin
  oxo compile four-in-a-row --kind moves --scope x --guarantee outcome --out x.bin
  oxo compile notched.toml --kind values --out notched.bin

A game file:
  name = "notched"
  line = 3        # marks in a row to win
  marks = 3       # optional: a side's oldest mark vanishes
  board = """
  #...
  ....
  ...#
  """             # "." is a cell, "#" is a hole

Further keys: gravity = true, goal = "avoid", move = "slide" or "jump" (with marks),
wrap = true, layers = N, grid = "hex", lines = [["a1", "b2"], ...]"##;

const MANIFEST: &str = "tables/tables.toml";

/// Compiles a line game's rules into a tiny table that plays it perfectly
#[derive(Parser)]
#[command(name = "oxo", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub settings: Settings,
}

#[derive(Args)]
#[command(next_help_heading = "Options for every command")]
pub struct Settings {
    /// Print one JSON object a line
    #[arg(long, global = true)]
    pub json: bool,
    /// Threads for parallel work [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// MiB, or a size such as 64K or 2GiB. A census or a tablebase keeps to it by using the disk
    /// [default: what is free], and the live solver remembers no more [default: 1GiB]. With gravity,
    /// `avoid` or `marks`, a job that needs more is refused. A job of this size is tried even if the system says that less is free
    #[arg(long, global = true, value_name = "SIZE", value_parser = parse_memory)]
    pub memory: Option<usize>,
    /// Have the live solver treat symmetric positions as different
    #[arg(long, global = true)]
    pub no_symmetry: bool,
    /// Use no BMI2 or AVX2. The results are the same
    #[arg(long, global = true)]
    pub portable: bool,
}

#[derive(Args)]
pub struct SearchFlags {
    /// Prove who wins, and not how soon, which is often far quicker
    #[arg(long)]
    outcome_only: bool,
    /// Stop each position's search after this long, and say what is proved
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, value_parser = parse_seconds)]
    time: Option<Duration>,
}

#[derive(Args, Clone, Copy, Default)]
pub struct Output {
    /// Also give best play to the end, or to a repetition
    #[arg(long)]
    pub line: bool,
    /// Print a heading, and a row of CSV for each position
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
}

impl From<SearchFlags> for Query {
    fn from(search: SearchFlags) -> Query {
        Query {
            outcome_only: search.outcome_only,
            limit: search.time.map(Limit::Time),
            ..Query::default()
        }
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Regenerate the tables that a manifest lists, beside it
    #[command(
        after_help = "Examples:\n  oxo build\n  oxo build --check --manifest assets/tables.toml"
    )]
    Build {
        /// Only the tables of these names
        #[arg(value_name = "NAME")]
        names: Vec<String>,
        /// Write nothing, and fail if a table differs
        #[arg(long)]
        check: bool,
        /// Also make the tables that the manifest marks as slow
        #[arg(long)]
        all: bool,
        /// The list of tables
        #[arg(long, value_name = "FILE", default_value = MANIFEST)]
        manifest: PathBuf,
    },
    /// Find the value of a position with the live solver
    #[command(
        after_help = "Examples:\n  oxo solve 6,5,4\n  oxo solve 7,7,5 --outcome-only --time 60\n  oxo solve four-in-a-row 4453\n  oxo solve four-in-a-row - < positions.txt"
    )]
    Solve {
        /// A name such as tactic-toe, M,N,K or a game file
        game: String,
        /// The moves, or a board, or - for one position a line from standard input [default: start]
        #[arg(value_parser = parse_unshielded::<String>)]
        position: Vec<String>,
        #[command(flatten)]
        notation: NotationFlags,
        #[command(flatten)]
        search: SearchFlags,
        /// Also give best play to the end, or to a repetition
        #[arg(long)]
        line: bool,
    },
    /// Count a game's positions by retrograde analysis
    #[command(after_help = "Example:\n  oxo census 4,4,4")]
    Census {
        /// A name such as tactic-toe, M,N,K or a game file
        game: String,
    },
    /// Make one table
    #[command(after_help = GAME_FILE)]
    Compile {
        /// A name such as tactic-toe, M,N,K or a game file
        game: String,
        /// What the table holds
        #[arg(long, ignore_case = true)]
        kind: Kind,
        /// Which positions a table of moves covers
        #[arg(long, ignore_case = true, default_value = "any")]
        scope: Scope,
        /// How good a table of moves is
        #[arg(long, ignore_case = true, default_value = "perfect")]
        guarantee: Guarantee,
        /// Store values as zstd blocks, for a host. Above 16 cells they always are
        #[arg(long)]
        compress: bool,
        /// The file to write
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
    },
    #[command(flatten)]
    Cluster(ClusterCommand),
    /// Check tables against the live solver
    #[command(
        after_help = "Examples:\n  oxo verify\n  oxo verify 5-5-4.bin --sample 100000\n  oxo verify moves.bin --against values.bin"
    )]
    Verify {
        /// The tables [default: the manifest's]
        #[arg(value_name = "FILE")]
        files: Vec<PathBuf>,
        /// The list of tables
        #[arg(long, value_name = "FILE", default_value = MANIFEST, conflicts_with = "files")]
        manifest: PathBuf,
        /// Take no short cut: check a compressed table's every position against its children
        #[arg(long, group = "check")]
        full: bool,
        /// Check this many seeded positions, from all plies. FILE may be the work folder of `oxo cluster`
        #[arg(long, value_name = "N", group = "check", value_parser = clap::value_parser!(u64).range(1..))]
        sample: Option<u64>,
        /// Draws another sample [default: 0]
        #[arg(long, value_name = "S", requires = "sample")]
        seed: Option<u64>,
        /// Check against this table of values, in place of the live solver
        #[arg(long, value_name = "FILE", group = "check")]
        against: Option<PathBuf>,
        /// Check by a plain second search, in place of the live solver. With --against, it adds the distances
        #[arg(long, conflicts_with_all = ["full", "no_solver", "sample"])]
        plain: bool,
        /// Only show, by playing against every reply, that a table does as well as it claims
        #[arg(long, group = "check")]
        no_solver: bool,
    },
    /// Look positions up
    #[command(
        after_help = "Examples:\n  oxo probe tic-tac-toe 'b2 a1' X../.O./..X\n  oxo probe t.bin --json < positions.txt"
    )]
    Probe {
        /// A table file, or a game for the live solver
        source: String,
        /// One position an argument [default: one a line, from standard input]
        #[arg(value_name = "POSITION", value_parser = parse_unshielded::<String>)]
        positions: Vec<String>,
        #[command(flatten)]
        notation: NotationFlags,
        #[command(flatten)]
        search: SearchFlags,
        #[command(flatten)]
        output: Output,
        /// Read drawings from standard input, separated by blank lines
        #[arg(long, conflicts_with = "field")]
        boards: bool,
    },
    #[command(flatten)]
    Study(StudyCommand),
    /// Say what tables are
    #[command(after_help = "Example:\n  oxo inspect tables/*.bin")]
    Inspect {
        /// The tables
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
    },
    /// Write a whole player in one file, or a table as source text or rows
    #[command(
        after_help = "Examples:\n  oxo export tactic-toe --format arduino --out tactic_toe.zip\n  oxo export mine.toml --format python --out mine.py\n  oxo export t.bin --format c > table.c\n  oxo export t.bin --format csv > rows.csv"
    )]
    Export {
        /// A table, or for a whole player also a game
        #[arg(value_name = "FILE|GAME")]
        file: PathBuf,
        /// What to print
        #[arg(long, ignore_case = true)]
        format: Format,
        /// What a player's names start with [default: the game's name], or the array's name
        /// [default: oxo_table_ and the file's stem in C, TABLE in Rust]
        #[arg(long)]
        symbol: Option<String>,
        /// The file to write [default: standard output]
        #[arg(long, value_name = "FILE", required_if_eq("format", "arduino"))]
        out: Option<PathBuf>,
    },
    /// Find the chances of each result when one skill plays another
    #[command(after_help = "Example:\n  oxo odds tactic-toe --x 60 --o 100")]
    Odds {
        /// A game, or a table file
        source: String,
        /// X's skill, from 0 to 100
        #[arg(long, value_name = "SKILL", default_value = "100", value_parser = parse_skill)]
        x: player::Skill,
        /// O's skill, from 0 to 100
        #[arg(long, value_name = "SKILL", default_value = "100", value_parser = parse_skill)]
        o: player::Skill,
        #[command(flatten)]
        limit: TimeLimit,
    },
    /// Set each game's lines and squares beside its solved result
    #[command(after_help = "Examples:\n  oxo survey\n  oxo survey 4,3,3 notched.toml")]
    Survey {
        /// The games [default: the nine shipped boards]
        #[arg(value_name = "GAME")]
        games: Vec<String>,
        #[command(flatten)]
        search: SearchFlags,
    },
    /// Chart who wins each m,n,k board of up to 64 cells, for 3, 4 and 5 in a row
    #[command(after_help = "Example:\n  oxo chart --nodes 1000000")]
    Chart {
        /// The budget of each board. Ten million take about a second
        #[arg(long, value_name = "N", default_value = "10000000")]
        nodes: u64,
    },
    /// Play in the terminal
    #[command(
        after_help = "Examples:\n  oxo play tactic-toe --as o\n  oxo play 4,4,4 --level medium --seed 7"
    )]
    Play {
        /// A game, or a table file
        #[arg(value_name = "GAME|FILE")]
        source: String,
        /// easy (takes a win), medium (also blocks), perfect, or a skill from 0 to 100
        #[arg(long, default_value = "perfect", value_parser = parse_strength)]
        level: Strength,
        /// Your side [default: x, or o against a table that plays only x]
        #[arg(long = "as", ignore_case = true, value_name = "SIDE")]
        person: Option<Person>,
        /// Makes the computer's choices repeat [default: random]
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
    },
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(oxo completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}
