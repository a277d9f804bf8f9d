//! Makes a tablebase as many commands on a shared folder. `docs/cluster.md` says how it is used.

mod flags;
pub mod plan;
pub(crate) mod slurm;
