//! Recognises `sbatch`'s `--quiet` and `--clusters` flags, in every spelling that `getopt_long`
//! accepts.

use std::env;

/// The short flags that take no value. They may be run together before another, as in `-HQp short`.
const SWITCHES: [char; 6] = ['H', 'O', 'Q', 's', 'v', 'W'];

/// Splits `-HQp` into `HQ` and `p`.
fn short_flags(word: &str) -> Option<(&str, &str)> {
    let letters = word.strip_prefix('-').filter(|letters| !letters.starts_with('-'))?;
    Some(letters.split_at(letters.len() - letters.trim_start_matches(SWITCHES).len()))
}

/// Removes `--quiet`, which stops `sbatch` from printing the job ID and which no later flag can
/// undo.
pub(super) fn without_quiet(flags: &[String]) -> impl Iterator<Item = String> {
    flags.iter().filter_map(|word| match short_flags(word) {
        Some((switches, rest)) if switches.contains('Q') => {
            Some(format!("-{}{rest}", switches.replace('Q', ""))).filter(|word| word != "-")
        }
        _ if word.starts_with("--qu") && "--quiet".starts_with(word) => None,
        _ => Some(word.clone()),
    })
}

/// The clusters that `sbatch` chooses among, if its flags or the environment name any.
pub(super) fn clusters(flags: &[String]) -> Option<String> {
    let named = flags.iter().enumerate().rev().find_map(|(index, word)| {
        let attached = match short_flags(word) {
            Some((_, rest)) => rest.strip_prefix('M')?,
            None => {
                let (name, value) = word.split_once('=').unwrap_or((word, ""));
                matches!(name, "--cluster" | "--clusters").then_some(value)?
            }
        };
        if attached.is_empty() { flags.get(index + 1).cloned() } else { Some(attached.into()) }
    });
    named.or_else(|| {
        ["SLURM_CLUSTERS", "SBATCH_CLUSTERS"].iter().find_map(|name| env::var(name).ok())
    })
}
