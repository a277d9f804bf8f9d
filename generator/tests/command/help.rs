//! `oxo --help`.

use std::collections::BTreeSet;

use crate::Folder;

/// The completion script is made from clap's own list, so a command left out of the groups shows.
#[test]
fn every_command_but_task_is_in_one_group() {
    let folder = Folder::new();
    let help = folder.succeed("--help").out;
    let groups = ["Play and export:", "Analyse:", "Build and check:"].map(|title| {
        let group = help.split("\n\n").find_map(|paragraph| paragraph.strip_prefix(title));
        group.unwrap().lines().filter_map(|line| line.split_whitespace().next())
    });
    let mut listed = Vec::from_iter(groups.into_iter().flatten().chain(["help", "task"]));
    listed.sort_unstable();

    let script = folder.succeed("completions bash").out;
    let commands =
        script.lines().filter_map(|line| line.trim().strip_prefix("oxo,")?.strip_suffix(')'));
    assert_eq!(listed, Vec::from_iter(BTreeSet::from_iter(commands)));
}
