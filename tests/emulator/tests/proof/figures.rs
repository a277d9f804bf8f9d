//! The images' sizes, and the tables of measurements in `docs/firmware.md`, which are the pins.

use std::process::Command;
use std::{env, fs};

use oxo_emulator::referee::Player;
use oxo_emulator::{Image, Library, checkout};
use oxo_player::{Table, tables};

use crate::verdicts::{C_LIBRARY, RUNS, move_tables};
use crate::{assert_current, huge_games};

const PAGE: &str = "docs/firmware.md";
const BEGIN: &str = "<!-- `.ci/firmware --update` writes from here -->\n";
const END: &str = "<!-- to here -->\n";

type UsesTable = fn(&str) -> bool;

/// Each image's budget of flash, and which tables it is to hold.
const IMAGES: [(&str, usize, UsesTable); 5] = [
    ("minimal", 2_304, |table| table == "tactic-toe-moves"),
    ("card", 9_216, |table| ["tactic-toe-moves", "tic-tac-toe-moves"].contains(&table)),
    ("all-games", 16_384, |table| move_tables().any(|(name, _)| name == table)),
    ("four-in-a-row", 32_768, |table| table == "four-in-a-row-both"),
    ("qubic", 32_768, |table| table == "qubic-both"),
];

#[test]
fn each_image_is_within_its_budget() {
    for (name, budget, _) in IMAGES {
        let image = Image::built(name);
        assert!(image.flash.len() <= budget, "{name} takes {} bytes", image.flash.len());
    }
}

#[test]
fn each_bin_file_is_the_code_that_was_checked() {
    for (name, ..) in IMAGES {
        let bin = fs::read(checkout().join(format!("target/firmware/{name}.bin"))).unwrap();
        assert!(bin == Image::built(name).flash, "{name}.bin differs from {name}.elf");
    }
}

#[test]
fn nothing_has_static_ram() {
    for name in ["minimal", "card", "all-games", "four-in-a-row", "qubic", "c/make/play"] {
        assert_eq!(Image::built(name).static_ram, 0, "{name}");
    }
}

/// Every image is built with every table's feature on.
#[test]
fn an_unused_table_takes_no_flash() {
    for (image, _, uses) in IMAGES {
        let flash = Image::built(image).flash;
        for (name, table) in tables::ALL {
            assert_eq!(holds(&flash, table), uses(name), "{name} in {image}");
        }
    }
}

fn holds(flash: &[u8], table: &Table) -> bool {
    flash.windows(table.as_bytes().len()).any(|at| at == table.as_bytes())
}

#[test]
fn the_documented_figures_are_exact() {
    let heading = format!("Built with {}.\n", compiler());
    let figures = format!("{heading}\n{}\n{}\n{}\n{}", sizes(), snippets(), costs(), opening());
    fs::write(checkout().join("target/firmware/figures.md"), &figures).unwrap();

    let page = fs::read_to_string(checkout().join(PAGE)).unwrap();
    let (before, rest) = page.split_once(BEGIN).unwrap();
    let (pinned, after) = rest.split_once(END).unwrap();
    // Another compiler makes other code, which the budgets still hold to account.
    if pinned.starts_with(&heading) || env::var_os("OXO_UPDATE").is_some() {
        assert_current(PAGE, &[before, BEGIN, &figures, END, after].concat());
    }
}

fn compiler() -> String {
    let output = |arguments: &[&str]| {
        let stdout = Command::new("rustc").args(arguments).output().unwrap().stdout;
        String::from_utf8(stdout).unwrap().trim().to_owned()
    };
    // `need_target` sets this where it had to build `core` itself, which changes the code too.
    let own_core = env::var_os("CARGO_TARGET_THUMBV6M_NONE_EABI_RUSTFLAGS").is_some();
    format!("{}{}", output(&["-V"]), if own_core { ", and a `core` built from source" } else { "" })
}

fn sizes() -> String {
    let mut text = "| image | flash, bytes | of which tables | budget |\n".to_owned();
    text += "| --- | --: | --: | --: |\n";
    for (name, budget, uses) in IMAGES {
        let used = tables::ALL.iter().filter(|(table, _)| uses(table));
        let tables: usize = used.map(|(_, table)| table.as_bytes().len()).sum();
        let flash = Image::built(name).flash.len();
        text += &format!("| `{name}` | {flash} | {tables} | {budget} |\n");
    }
    text
}

fn snippets() -> String {
    let mut text = "| Tactic-Toe through | flash, bytes | with `cortex-m-rt` |\n".to_owned();
    text += "| --- | --: | --: |\n";
    for (snippet, way) in [("position", "`Table` and `Position`"), ("round", "`Round`")] {
        let [bare, with_runtime] = ["bare", "cortex-m-rt"].map(|start| {
            let flash = Image::built(&format!("snippets/{start}/{snippet}")).flash;
            assert!(holds(&flash, &tables::TACTIC_TOE_MOVES), "{snippet} has lost its lookup");
            flash.len()
        });
        text += &format!("| {way} | {bare} | {with_runtime} |\n");
    }
    text
}

fn costs() -> String {
    let mut text =
        "| table | positions | program | instructions | ms at 48 MHz | stack, bytes |\n".to_owned();
    text += "| --- | --: | --- | --: | --: | --: |\n";
    let mut runs: Vec<_> = RUNS.iter().collect();
    runs.sort_by_key(|run| run.table.starts_with("mnk"));
    runs.extend(&*huge_games::RUNS);
    let mut previous = "";
    for run in runs {
        let (verdict, cost) = (&run.verdict, run.verdict.worst_cost);
        let table = match std::mem::replace(&mut previous, run.table) {
            same if same == run.table => "|".to_owned(),
            _ => format!("`{}` | {}", run.table, verdict.positions),
        };
        let quote = if run.program == C_LIBRARY { "" } else { "`" };
        text += &format!(
            "| {table} | {quote}{}{quote} | {} | {:.2} | {} |\n",
            run.program,
            cost.instructions,
            cost.milliseconds_at_48_mhz(),
            verdict.worst_stack
        );
    }
    text
}

fn opening() -> String {
    let table = tables::TACTIC_TOE_MOVES.as_bytes();
    let stack = Library::start(&Image::built("c/make/play"), table).machine().stack_used();
    format!("In the C library, `oxo_open` takes {stack} bytes of stack.\n")
}
