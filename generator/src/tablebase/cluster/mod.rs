//! Builds a tablebase as many commands that share a folder. `docs/cluster.md` describes its use.

mod flags;
pub mod plan;
pub(crate) mod slurm;
