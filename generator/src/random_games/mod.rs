//! On random small games over all the keys, every solver, pruning rule and table agrees with brute
//! force in every state.

mod agreement;
mod game_files;
