//! What to try when the library refuses a job, in this command's own flags.

use crate::Error;
use crate::command::Refusal;

const MANIFEST: &str = r#"[[table]]
name = "my-moves"   # written beside the manifest, as my-moves.bin
game = "4,4,3"      # or tactic-toe, or the path of a game file
kind = "moves"      # or values"#;

/// An error's message, and then what would work.
pub fn explained(error: &Error) -> String {
    for_error(error).map_or_else(|| error.to_string(), |advice| format!("{error}; {advice}"))
}

pub fn for_error(error: &Error) -> Option<String> {
    let Error::Refusal(refusal) = error else { return None };
    let advice = match refusal {
        Refusal::TooLargeToSolve { .. } | Refusal::TooLargeToCount { .. } => {
            "try `oxo solve` on one position (a later one is quicker), or `oxo compile --kind moves --scope x`"
        }
        Refusal::TooLargeForTable { .. } => {
            "use `--kind moves` with `--scope x` or `--scope o`, and for a huge game `--guarantee outcome`; or `oxo solve`"
        }
        Refusal::TooLargeToList { .. } => {
            "pipe the positions that you want through `oxo probe --json`"
        }
        Refusal::TooLargeToPlay(_) => "use `--full`",
        Refusal::TooManyStates { symmetry_is_off: true, .. } => "leave out `--no-symmetry`",
        Refusal::TooManyStates { .. } => {
            "use a smaller board or fewer marks (5x4 with 3 marks fits)"
        }
        Refusal::StrategyTooLarge { .. } => {
            "`--guarantee outcome` needs the fewest, and `oxo solve` still answers for single positions"
        }
        Refusal::Memory { needed, .. } => {
            return Some(format!(
                "`oxo solve` needs far less, and `--memory {needed}` tries all the same"
            ));
        }
        Refusal::Disk { .. } => {
            "use a larger disk (a census uses TMPDIR), or `oxo solve` or `--kind moves --scope x`, which need none"
        }
        Refusal::DamagedShard(_) => "`oxo cluster` has it made again, when it is needed",
        Refusal::MissingShard(_) | Refusal::TaskFailed { .. } => {
            "`oxo cluster` submits or lists what is still to do"
        }
        Refusal::OtherWork { .. } => "choose another folder, or remove this one",
        Refusal::ForeignWork(_) | Refusal::InTheWay { .. } => {
            "it is left as it is: move it away, or choose another path for the work"
        }
        Refusal::NoSlurm { .. } => "`--dry-run` prints the tasks for a shell, GNU parallel or make",
        Refusal::SampleOfOneSide(_) => "leave out `--sample`",
        Refusal::NotOnlyPlacing(_) => "`oxo compile` makes its table, without `--compress`",
        Refusal::CompressedPlayer(_) => "export the game itself, or a table of `--kind moves`",
        Refusal::OtherSide { wanted, .. } => {
            let side = wanted.to_string().to_lowercase();
            return Some(format!("use `--as {side}`, or `--level medium`"));
        }
        Refusal::TableForText(_) => "`oxo probe` and `oxo inspect` read those, from regular files",
        Refusal::GameForTable(_) => {
            "make its table with `oxo compile GAME --kind moves --out FILE`"
        }
        Refusal::WouldOverwrite { .. } => "choose another path for the output",
        Refusal::NoManifest(_) => {
            return Some(format!(
                "write one like this, or name another with --manifest:\n\n{MANIFEST}"
            ));
        }
        Refusal::NotAsListed { .. } => "mend it with `oxo build`",
        Refusal::TooRare { ply: None, .. } => "choose an early ply with `--ply`",
        Refusal::StrategyTooLong { .. } => "`oxo export` makes a player of it",
        _ => return None,
    };
    Some(advice.into())
}
