//! Limits a search by time or by nodes.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::support::options::Options;

/// How long a search may go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// By the clock.
    Time(Duration),
    /// In nodes, which makes the result reproducible. A costly node counts as several, so that
    /// every search counts about ten million a second.
    Nodes(u64),
}

/// What is left of a limit. The default is unlimited.
#[derive(Clone, Default)]
pub(crate) struct Budget(Option<Arc<Account>>);

struct Account {
    nodes: AtomicI64,
    deadline: Option<Instant>,
    /// The budget that this one is a slice of. Spending is charged to both.
    parent: Budget,
}

impl Budget {
    pub fn new(limit: Option<Limit>) -> Budget {
        let endless = Budget::default();
        match limit {
            None => endless,
            Some(Limit::Time(time)) => endless.within(i64::MAX, Instant::now().checked_add(time)),
            Some(Limit::Nodes(nodes)) => endless.slice(nodes),
        }
    }

    /// A slice of this budget, of at most `nodes` nodes.
    pub fn slice(&self, nodes: u64) -> Budget {
        self.within(nodes.try_into().unwrap_or(i64::MAX), self.0.as_ref().and_then(|a| a.deadline))
    }

    /// A slice of this budget: a fraction of the nodes and time that are left.
    pub fn part(&self, fraction: f64) -> Budget {
        let Some(account) = &self.0 else { return Budget::default() };
        let deadline = account
            .deadline
            .map(|end| end - end.saturating_duration_since(Instant::now()).mul_f64(1.0 - fraction));
        self.within((account.nodes.load(Relaxed) as f64 * fraction) as i64, deadline)
    }

    fn within(&self, nodes: i64, deadline: Option<Instant>) -> Budget {
        Budget(Some(Arc::new(Account { nodes: nodes.into(), deadline, parent: self.clone() })))
    }

    /// Charges the budget, and returns whether any of it is left.
    pub fn spend(&self, nodes: u64) -> bool {
        let Some(account) = &self.0 else { return true };
        let is_left = account.nodes.fetch_sub(nodes as i64, Relaxed) > nodes as i64;
        account.parent.spend(nodes)
            && is_left
            && account.deadline.is_none_or(|end| Instant::now() < end)
    }

    pub fn is_spent(&self) -> bool {
        !self.spend(0)
    }
}

/// Counts one thread's nodes, and charges them in batches to the budget and the progress display.
pub(crate) struct Meter {
    options: Options,
    budget: Budget,
    pub nodes: u64,
    uncharged: u64,
    /// Whether the budget is spent. Results found after that are invalid.
    pub stopped: bool,
}

impl Meter {
    const NODES_PER_CHARGE: u64 = 1 << 10;

    pub fn new(options: &Options) -> Meter {
        Meter {
            options: options.clone(),
            budget: Budget::default(),
            nodes: 0,
            uncharged: 0,
            stopped: false,
        }
    }

    /// Starts a query. Even a spent budget allows a few nodes, which is enough for trivial
    /// positions.
    pub fn start(&mut self, budget: &Budget) {
        if self.budget.0.is_some() {
            self.budget.spend(std::mem::take(&mut self.uncharged));
        }
        (self.budget, self.stopped) = (budget.clone(), false);
    }

    #[inline]
    pub fn count(&mut self, nodes: u64) {
        self.nodes += nodes;
        self.uncharged += nodes;
        if self.uncharged >= Meter::NODES_PER_CHARGE {
            self.options.advance(self.uncharged as usize);
            self.stopped = !self.budget.spend(std::mem::take(&mut self.uncharged));
        }
    }

    /// The answer, unless the budget ran out while it was being found.
    pub fn unless_stopped<T>(&self, answer: T) -> Option<T> {
        (!self.stopped).then_some(answer)
    }
}
