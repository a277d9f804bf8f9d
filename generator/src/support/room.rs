//! How much memory and disk this process can get, so that a job is refused and not killed.

use std::fs;
use std::path::Path;

use sysinfo::{MemoryRefreshKind, Process, ProcessRefreshKind, ProcessesToUpdate, System};

use super::error::{AtPath, Result};
use super::options::Options;
use super::refusal::Refusal;

/// Less than this is taken without asking, as asking takes a millisecond.
const TRIFLE_BYTES: u64 = 8 << 20;

/// Refuses a job that needs more memory, beside what this process holds, than it can get.
pub(crate) fn need_memory(job: &str, bytes: u64, options: &Options) -> Result<()> {
    if bytes <= options.assured_memory.max(TRIFLE_BYTES) {
        return Ok(());
    }
    match free_memory(Process::memory) {
        room if room < bytes => {
            let (needed, room) = megabytes(bytes, room);
            Err(Refusal::Memory { job: job.into(), needed, room }.into())
        }
        _ => Ok(()),
    }
}

/// What this process can surely get: not the addresses that it has reserved, and may yet fill.
pub(crate) fn spare_memory() -> u64 {
    free_memory(Process::virtual_memory)
}

/// Refuses a job that needs more disk than there is in this folder.
pub(crate) fn need_disk(job: &str, bytes: u64, folder: &Path) -> Result<()> {
    match fs4::available_space(folder).at(folder)? {
        room if room < bytes => {
            let (needed, room) = megabytes(bytes, room);
            Err(Refusal::Disk { job: job.into(), needed, room }.into())
        }
        _ => Ok(()),
    }
}

fn megabytes(needed: u64, room: u64) -> (u64, u64) {
    (needed.div_ceil(1_000_000), room / 1_000_000)
}

/// `addresses` says how much of its address space the process has used up.
fn free_memory(addresses: fn(&Process) -> u64) -> u64 {
    let (mut system, me) = (System::new(), sysinfo::Pid::from_u32(std::process::id()));
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let sizes = ProcessRefreshKind::nothing().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[me]), false, sizes);
    let (resident, mapped) = system.process(me).map_or((0, 0), |p| (p.memory(), addresses(p)));

    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let limits = [
        // A system that can't be asked reports 0.
        Some(system.available_memory()).filter(|&bytes| bytes > 0),
        group_limit(&groups, Path::new("/sys/fs/cgroup")).map(|all| all.saturating_sub(resident)),
        address_space().map(|all| all.saturating_sub(mapped)),
    ];
    limits.into_iter().flatten().min().unwrap_or(u64::MAX)
}

fn address_space() -> Option<u64> {
    #[cfg(unix)]
    return rlimit::Resource::AS.get().ok().map(|(soft, _)| soft);
    #[cfg(not(unix))]
    None
}

/// The least limit of this process's control group and of those around it. `sysinfo` reads only the
/// outermost, and Slurm and systemd set an inner one.
fn group_limit(groups: &str, root: &Path) -> Option<u64> {
    let files =
        groups.lines().filter_map(|line| match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => Some((root.to_owned(), group, "memory.max")),
            [_, "memory", group] => Some((root.join("memory"), group, "memory.limit_in_bytes")),
            _ => None,
        });
    let limits = files.flat_map(|(root, group, name)| {
        let nested = Path::new(group.trim_start_matches('/')).ancestors();
        nested.filter_map(move |group| fs::read_to_string(root.join(group).join(name)).ok())
    });
    limits.filter_map(|limit| limit.trim().parse().ok()).min()
}

#[test]
fn the_tightest_control_group_sets_the_limit() {
    let root = tempfile::tempdir().unwrap();
    for (file, limit) in [
        ("slurm/memory.max", "900\n"),
        ("slurm/job/memory.max", "250\n"),
        ("slurm/job/task/memory.max", "max\n"),
        ("memory/old/memory.limit_in_bytes", "300\n"),
    ] {
        fs::create_dir_all(root.path().join(file).parent().unwrap()).unwrap();
        fs::write(root.path().join(file), limit).unwrap();
    }
    let limit = |groups| group_limit(groups, root.path());
    assert_eq!(limit("0::/slurm/job/task\n"), Some(250));
    assert_eq!(limit("5:cpu:/slurm\n4:memory:/old/inner\n"), Some(300));
    assert_eq!([limit("0::/\n"), limit("")], [None, None]);
}
