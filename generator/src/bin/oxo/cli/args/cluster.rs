//! The commands that share a tablebase's work among machines.

use std::path::PathBuf;

use clap::{Args, Subcommand, value_parser};

#[derive(Args)]
pub struct Shared {
    /// M,N,K, a name such as tic-tac-toe, or a game file
    pub game: String,
    /// A folder that all the tasks see, for their files
    #[arg(long, value_name = "DIR")]
    pub work: PathBuf,
    /// The most tasks for each ply [default: as DIR has them, or up to 100 by the game's size]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub tasks: Option<u32>,
}

#[derive(Args)]
pub struct Submission {
    /// The file to write
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
    /// Stay until the table is written, or a task has failed
    #[arg(long)]
    pub wait: bool,
    /// Submit nothing, and print the tasks that are missing as a shell script
    #[arg(long)]
    pub dry_run: bool,
    /// Given to sbatch for every job
    #[arg(last = true, value_name = "SBATCH FLAGS")]
    pub flags: Vec<String>,
}

#[derive(Subcommand)]
pub enum ClusterCommand {
    /// Make a large tablebase on a Slurm cluster. Run it again to resume
    #[command(
        after_help = "Examples:\n  oxo cluster 5,5,4 --work work --out 5-5-4.bin --wait -- --partition=short\n  oxo cluster 5,4,4 --work work --out 5-4-4.bin --dry-run | sh"
    )]
    Cluster {
        #[command(flatten)]
        shared: Shared,
        #[command(flatten)]
        submission: Submission,
    },
    /// Do one of the tasks that `oxo cluster` plans
    #[command(
        hide = true,
        after_help = "Examples:\n  oxo task 5,5,4 --work work --ply 25 --index 0\n  oxo task 5,5,4 --work work --join 5-5-4.bin"
    )]
    Task {
        #[command(flatten)]
        shared: Shared,
        /// The ply to solve. All the tasks of the next must be done
        #[arg(long, value_name = "P", requires = "index", required_unless_present = "join")]
        ply: Option<usize>,
        /// Which of the ply's tasks, from 0
        #[arg(long, value_name = "I", requires = "ply")]
        index: Option<usize>,
        /// Write the table, from the blocks of all the tasks
        #[arg(long, value_name = "FILE", conflicts_with_all = ["ply", "index"])]
        join: Option<PathBuf>,
    },
}
