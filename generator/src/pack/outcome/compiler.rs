//! The way into this folder: sets up what every stage needs, and picks the stages for a guarantee.

use std::cell::OnceCell;

use oxo_player::table::{
    InputEncoder, Layout, Model, Network, OUTCOMES, SymmetryTraversal, Weights,
};
use oxo_player::{Guarantee, Outcome, Position, Side};

use super::context::{Context, MIN_ROWS, Settled};
use super::encoding::{model_bytes, strategy_bytes};
use super::exact_oracle::ExactOracle;
use super::geometry::{location_classes, odd_cells, traversal};
use super::{fallback, punish, rounds};
use crate::pack::checkpoint::Checkpoint;
use crate::pack::parts::Part;
use crate::rules::automorphisms::automorphisms;
use crate::rules::owned::Rules;
use crate::rules::size::estimate_classes;
use crate::solve::budget::Budget;
use crate::solve::search::solver::Solver;
use crate::solve::stealing::check_start;
use crate::support::error::Result;
use crate::support::options::Options;

/// Makes the strategies and the fallback model of one game, with one live solver. Each method fails
/// if its work exceeds the limit on positions or on memory, or the checkpoint can't be written.
pub(crate) struct ModelCompiler<'a> {
    solver: Solver,
    classes: Vec<u8>,
    permutations: Vec<u8>,
    steps: Vec<u8>,
    settled: Settled,
    claim: OnceCell<Outcome>,
    checkpoint: &'a Checkpoint,
    options: &'a Options,
}

impl<'a> ModelCompiler<'a> {
    pub(in crate::pack) fn new(
        rules: &Rules,
        checkpoint: &'a Checkpoint,
        options: &'a Options,
    ) -> Result<Self> {
        let (game, group) = (rules.game(), automorphisms(rules.game()));
        let (permutations, steps) = traversal(&group, game.columns() * game.rows());
        Ok(ModelCompiler {
            solver: Solver::new(rules, &options.quiet().sharing_memory())?,
            classes: location_classes(game, &group),
            permutations,
            steps,
            settled: Settled::default(),
            claim: OnceCell::new(),
            checkpoint,
            options,
        })
    }

    /// What this side can force from the start.
    pub fn outcome(&self, side: Side) -> Result<Outcome> {
        if let Some(&claim) = self.claim.get() {
            return Ok(claim.for_side(side));
        }
        let number = self.checkpoint.step(|| {
            self.options.begin(&format!("solving {}", self.solver.rules()), None);
            let claim = self.solver.find(&Position::START, true, &Budget::default()).bounds().0;
            check_start(self.solver.rules(), claim)?;
            Ok(OUTCOMES.iter().take_while(|&&outcome| outcome != claim).count())
        })?;
        Ok(self.claim.get_or_init(|| OUTCOMES[number]).for_side(side))
    }

    /// This side's strategy. For a side that loses, `outcome` guarantees nothing, so the strategy is
    /// just a fallback model of at most `max_bytes`.
    pub fn strategy(&self, side: Side, guarantee: Guarantee, max_bytes: usize) -> Result<Part> {
        let context = Context { side, goal: self.outcome(side)?, ..self.context() };
        // The opponent of a side that wins has no outcome to throw away.
        let body = match (guarantee, context.goal) {
            (Guarantee::Punish, Outcome::Loss | Outcome::Draw) => {
                let body = punish::compile(context, self.checkpoint)?;
                return Ok(Part { layout: Layout::Punishing(side), body });
            }
            (_, Outcome::Loss) => {
                let overhead = strategy_bytes(&context, &[])?.len();
                strategy_bytes(&context.with_rows(&self.fallback_rows(max_bytes, overhead)?), &[])?
            }
            _ => rounds::compile(context, self.checkpoint)?,
        };
        Ok(Part { layout: Layout::Strategy(side), body })
    }

    /// An encoded fallback model of at most `max_bytes`, if enough rows of weights fit.
    pub fn fallback(&self, max_bytes: usize) -> Result<Option<Vec<u8>>> {
        let rows = self.fallback_rows(max_bytes, self.bare_model().len())?;
        Ok((!rows.is_empty()).then(|| model_bytes(&self.context().with_rows(&rows).model)))
    }

    /// An encoded model with no weights, which plays by the tactical rules alone.
    pub fn bare_model(&self) -> Vec<u8> {
        model_bytes(&self.context().model)
    }

    /// `overhead` is the size with no rows.
    fn fallback_rows(&self, max_bytes: usize, overhead: usize) -> Result<Vec<Weights>> {
        // Rows bring the odd cells and the classes with them, and a longer length.
        let room = max_bytes.saturating_sub(overhead + size_of::<u64>() + self.classes.len() + 1);
        let context = self.context();
        let wanted = context.rows_for(estimate_classes(context.game()) as usize);
        match wanted.min(room / size_of::<Weights>()) {
            ..MIN_ROWS => Ok(Vec::new()),
            rows => self.checkpoint.step(|| fallback::train_rows(context, rows)),
        }
    }

    fn context(&self) -> Context<'_> {
        let ModelCompiler { solver, classes, permutations, steps, settled, options, .. } = self;
        let game = solver.rules().game();
        let encoder = InputEncoder { odd: odd_cells(game), classes };
        let model = Model {
            network: Network { encoder, rows: &[] },
            traversal: SymmetryTraversal { permutations, squares: classes.len() as u8, steps },
            forces_first: false,
        };
        let (oracle, starts) = (&ExactOracle, &[Position::START]);
        Context {
            solver,
            oracle,
            side: Side::X,
            goal: Outcome::Draw,
            starts,
            settled,
            model,
            options,
        }
    }
}
