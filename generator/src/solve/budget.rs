//! Stops a search on time, or after so much work.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::support::options::Options;

/// How long a search may go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// By the clock.
    Time(Duration),
    /// In nodes, so that the result repeats. A node that takes longer counts as several, which makes
    /// about ten million a second in any search.
    Nodes(u64),
}

/// What is left of a limit. The default has none.
#[derive(Clone, Default)]
pub(crate) struct Budget(Option<Arc<Account>>);

struct Account {
    nodes: AtomicI64,
    deadline: Option<Instant>,
    /// The budget that this one was taken from. Nodes spent here are charged to it too.
    whole: Budget,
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

    /// A sub-budget of at most this many nodes.
    pub fn slice(&self, nodes: u64) -> Budget {
        self.within(nodes.try_into().unwrap_or(i64::MAX), self.0.as_ref().and_then(|a| a.deadline))
    }

    /// A sub-budget with this fraction of what is left.
    pub fn part(&self, fraction: f64) -> Budget {
        let Some(account) = &self.0 else { return Budget::default() };
        let deadline = account
            .deadline
            .map(|end| end - end.saturating_duration_since(Instant::now()).mul_f64(1.0 - fraction));
        self.within((account.nodes.load(Relaxed) as f64 * fraction) as i64, deadline)
    }

    fn within(&self, nodes: i64, deadline: Option<Instant>) -> Budget {
        Budget(Some(Arc::new(Account { nodes: nodes.into(), deadline, whole: self.clone() })))
    }

    /// Returns whether any is left.
    pub fn spend(&self, nodes: u64) -> bool {
        let Some(account) = &self.0 else { return true };
        let is_left = account.nodes.fetch_sub(nodes as i64, Relaxed) > nodes as i64;
        account.whole.spend(nodes)
            && is_left
            && account.deadline.is_none_or(|end| Instant::now() < end)
    }

    pub fn is_spent(&self) -> bool {
        !self.spend(0)
    }
}

/// Counts one thread's nodes, toward the progress that is shown and against the budget.
pub(crate) struct Meter {
    options: Options,
    budget: Budget,
    pub nodes: u64,
    unpaid: u64,
    /// The budget is spent. What the search finds from here on is void.
    pub stopped: bool,
}

impl Meter {
    const NODES_PER_PAYMENT: u64 = 1 << 10;

    pub fn new(options: &Options) -> Meter {
        Meter {
            options: options.clone(),
            budget: Budget::default(),
            nodes: 0,
            unpaid: 0,
            stopped: false,
        }
    }

    /// Starts on a question. Even a spent budget allows a few nodes, which settle what is evident.
    pub fn start(&mut self, budget: &Budget) {
        if self.budget.0.is_some() {
            self.budget.spend(std::mem::take(&mut self.unpaid));
        }
        (self.budget, self.stopped) = (budget.clone(), false);
    }

    #[inline]
    pub fn count(&mut self, nodes: u64) {
        self.nodes += nodes;
        self.unpaid += nodes;
        if self.unpaid >= Meter::NODES_PER_PAYMENT {
            self.options.advance(self.unpaid as usize);
            self.stopped = !self.budget.spend(std::mem::take(&mut self.unpaid));
        }
    }

    /// The answer, unless it is void.
    pub fn vouch<T>(&self, answer: T) -> Option<T> {
        (!self.stopped).then_some(answer)
    }
}
