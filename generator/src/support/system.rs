//! What needs an operating system or a C library. `no_system.rs` stands in for it in a browser.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use positioned_io::{RandomAccessFile, ReadAt, WriteAt};
use sysinfo::{MemoryRefreshKind, Process, ProcessRefreshKind, ProcessesToUpdate, System};

pub(crate) use fs4::available_space as free_disk;
pub(crate) use memmap2::MmapMut as Pages;
pub(crate) use tempfile::{env::temp_dir as scratch_folder, tempfile_in as scratch_file};
pub(crate) use zstd::bulk::{compress, decompress};

/// The size of the transposition table, if no limit is set.
pub(crate) const DEFAULT_SOLVER_BYTES: u64 = 1 << 30;

/// Zeroed bytes that start at a cache line, and take no memory until they are written.
pub(crate) fn pages(bytes: usize) -> io::Result<Pages> {
    let pages = Pages::map_anon(bytes)?;
    // Only a hint, so a kernel without huge pages is no error. With small ones, most probes of a
    // large table would miss the TLB.
    #[cfg(target_os = "linux")]
    let _ = pages.advise(memmap2::Advice::HugePage);
    Ok(pages)
}

/// Puts a new file in place of this one, if `fill` succeeds and says to keep it.
pub(crate) fn replace(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<bool>,
) -> io::Result<()> {
    let mut file = AtomicWriteFile::open(path)?;
    if fill(&mut file)? { file.commit() } else { file.discard() }
}

/// A file that threads read and write at once, each at its own place.
pub(crate) struct SharedFile(RandomAccessFile);

impl SharedFile {
    pub fn new(file: File) -> io::Result<SharedFile> {
        RandomAccessFile::try_new(file).map(SharedFile)
    }

    pub fn read_at(&self, offset: u64, bytes: &mut [u8]) -> io::Result<()> {
        self.0.read_exact_at(offset, bytes)
    }

    pub fn write_at(&self, offset: u64, bytes: &[u8]) -> io::Result<()> {
        (&self.0).write_all_at(offset, bytes)
    }
}

/// The memory that this process can get. With `sparing`, address space that it has reserved and may
/// still fill counts as used.
pub(crate) fn free_memory(sparing: bool) -> u64 {
    let addresses = if sparing { Process::virtual_memory } else { Process::memory };
    let (mut system, me) = (System::new(), sysinfo::Pid::from_u32(std::process::id()));
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let sizes = ProcessRefreshKind::nothing().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[me]), false, sizes);
    let mapped = system.process(me).map_or(0, addresses);

    let (total, used) = (system.total_memory(), system.used_memory());
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let limits = [
        // A system that can't be asked reports 0. `available_memory` would not do: on macOS it
        // includes the pages that programs are using.
        (total > 0).then(|| total.saturating_sub(used)),
        group_room(&groups, Path::new("/sys/fs/cgroup")),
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

/// The names of a control group's files, in one version of Linux's interface.
struct GroupFiles {
    limits: &'static [&'static str],
    usage: &'static str,
    /// The lines of `memory.stat` that count caches, which the kernel frees on demand.
    caches: &'static [&'static str],
}

const GROUP_V1: GroupFiles = GroupFiles {
    limits: &["memory.limit_in_bytes"],
    usage: "memory.usage_in_bytes",
    caches: &["total_active_file", "total_inactive_file"],
};

const GROUP_V2: GroupFiles = GroupFiles {
    // Past `memory.high` a process is not killed, but is slowed almost to a stop.
    limits: &["memory.max", "memory.high"],
    usage: "memory.current",
    caches: &["active_file", "inactive_file", "slab_reclaimable"],
};

impl GroupFiles {
    /// What all the processes in this group have left of its limit, if it has one.
    fn room(&self, group: &Path) -> Option<u64> {
        let read = |name: &str| fs::read_to_string(group.join(name)).unwrap_or_default();
        let number = |text: &str| text.trim().parse::<u64>().ok();
        let limit = self.limits.iter().filter_map(|name| number(&read(name))).min()?;
        let cached: u64 = (read("memory.stat").lines())
            .filter_map(|line| line.split_once(' '))
            .filter(|(name, _)| self.caches.contains(name))
            .filter_map(|(_, bytes)| number(bytes))
            .sum();
        let used = number(&read(self.usage)).unwrap_or(0).saturating_sub(cached);
        Some(limit.saturating_sub(used))
    }
}

/// The least free memory in this process's control group and its ancestors. `sysinfo` reads only
/// the outermost group, but Slurm and systemd limit an inner one.
fn group_room(groups: &str, root: &Path) -> Option<u64> {
    let rooms = groups.lines().filter_map(|line| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (root, files) = match controllers {
            "" => (root.to_owned(), GROUP_V2),
            _ if controllers.split(',').any(|name| name == "memory") => {
                (root.join(controllers), GROUP_V1)
            }
            _ => return None,
        };
        let nested = Path::new(group.trim_start_matches('/')).ancestors();
        nested.filter_map(|group| files.room(&root.join(group))).min()
    });
    rooms.min()
}

#[test]
fn the_fullest_control_group_sets_the_room() {
    let root = tempfile::tempdir().unwrap();
    for (file, text) in [
        ("slurm/memory.max", "900\n"),
        ("slurm/memory.current", "800\n"),
        ("slurm/memory.stat", "anon 500\nfile 280\nshmem 80\ninactive_file 150\nactive_file 50\n"),
        ("slurm/roomy/memory.max", "400\n"),
        ("slurm/roomy/memory.current", "10\n"),
        ("slurm/tight/memory.max", "250\n"),
        ("slurm/tight/memory.current", "40\n"),
        ("slurm/tight/task/memory.max", "max\n"),
        ("slowed/memory.max", "max\n"),
        ("slowed/memory.high", "100\n"),
        ("slowed/memory.current", "30\n"),
        ("slowed/past/memory.high", "20\n"),
        ("slowed/past/memory.current", "25\n"),
        ("memory/old/memory.limit_in_bytes", "300\n"),
        ("memory/old/memory.usage_in_bytes", "200\n"),
        ("memory/old/memory.stat", "inactive_file 1\ntotal_inactive_file 60\n"),
    ] {
        fs::create_dir_all(root.path().join(file).parent().unwrap()).unwrap();
        fs::write(root.path().join(file), text).unwrap();
    }
    for (groups, room) in [
        ("0::/slurm/tight/task\n", Some(210)),
        // Other jobs have filled the outer group, but its file cache can be freed.
        ("0::/slurm/roomy\n", Some(300)),
        ("0::/slowed\n", Some(70)),
        ("0::/slowed/past\n", Some(0)),
        ("5:cpu:/slurm\n4:memory:/old/inner\n", Some(160)),
        ("0::/\n", None),
        ("", None),
    ] {
        assert_eq!(group_room(groups, root.path()), room, "{groups}");
    }
}
