//! Finds what positions are worth.
//!
//! | solver | takes | finds |
//! | --- | --- | --- |
//! | `general` | any game | every value, backward |
//! | `planes` | games of only placing | every value, backward, 64 at a time |
//! | `plies` | games without cycles, on up to 32 cells | every value, backward, in sorted lists |
//! | `search` | any game | one value, forward: the live solver, which checks the others |
//! | `gravity` | games whose marks fall and whose lines win | the same, far faster: `search` hands those to it |
//! | `forcing` | games of only placing | what threats alone decide, which a tablebase need not store |
//! | `brute` | games without cycles | one value, by playing every game out |

pub(crate) mod anytime;
pub(crate) mod brute;
pub mod budget;
pub mod census;
pub(crate) mod counts;
pub(crate) mod cpu;
pub(crate) mod dfpn;
pub mod finding;
pub(crate) mod forcing;
mod general;
mod gravity;
pub(crate) mod planes;
pub(crate) mod plies;
pub(crate) mod pruning;
pub(crate) mod retrograde;
pub(crate) mod search;
pub(crate) mod stealing;
pub(crate) mod verdict;
