//! Trains the model with the Adam optimiser, to maximise the expected reward of its move.
//!
//! The weights are the same on every machine and thread count: this uses only the operations that
//! IEEE 754 defines exactly, and adds in a fixed order.

use std::array::from_fn;

use oxo_player::table::{UNIT_PAIRS, Weights};
use rayon::prelude::*;

use super::examples::TrainingExample;
use crate::solve::cpu::Cpu;
use crate::support::exp::exp;
use crate::support::options::Options;
use crate::support::random::Random;

const UNITS: usize = 2 * UNIT_PAIRS;

/// A number for each hidden unit: first the units that add to a move's score, then those that
/// subtract.
type Row = [f32; UNITS];

/// A batch is split into this many parts for the threads, however many there are.
const PARTS: usize = 4;
const EXAMPLES_PER_PART: usize = 128;

/// How often a strategy's model sees each example.
pub(super) const EPOCHS: usize = 80;
const MIN_STEPS: usize = 1000;

/// The logit of one point of score. With less, 4-bit weights would lack range, and with more they
/// would be too coarse.
const SCALE: f32 = 0.15;

/// The initial learning rate, which decays linearly.
const RATE: f32 = 0.05;

/// The fraction of the training after which the weights are gradually rounded to integers.
const QUANTISE_FROM: f32 = 0.6;

/// Adam's β₁ and β₂: the decay rates of the averages of the gradient and of its square.
const MOMENTUM: f32 = 0.9;
const SQUARE_MOMENTUM: f32 = 0.999;

/// Trains `rows` rows of weights, starting from `earlier` if that has as many. Without examples,
/// there are no rows.
pub(super) fn train(
    examples: &[TrainingExample],
    earlier: &[Weights],
    rows: usize,
    epochs: usize,
    random: &mut Random,
    options: &Options,
) -> Vec<Weights> {
    if examples.is_empty() {
        return Vec::new();
    }
    let mut weights: Vec<Row> = if earlier.len() == rows {
        earlier.iter().map(unpack).collect()
    } else {
        (0..rows).map(|_| from_fn(|_| (random.next() % 256) as f32 / 128.0 - 1.0)).collect()
    };
    let (cpu, zeros) = (Cpu::detect(options.portable), vec![[0.0; UNITS]; rows]);
    let mut adam = Adam { mean: zeros.clone(), square: zeros.clone(), memory: 1.0 };
    let mut gradients: [Vec<Row>; PARTS] = from_fn(|_| zeros.clone());
    let steps = (epochs * examples.len() / (PARTS * EXAMPLES_PER_PART)).max(MIN_STEPS);
    for step in 1..=steps {
        let batch: [[&TrainingExample; EXAMPLES_PER_PART]; PARTS] =
            from_fn(|_| from_fn(|_| &examples[random.next() as usize % examples.len()]));
        gradients.par_iter_mut().zip(&batch).for_each(|(gradient, part)| {
            cpu.run(
                #[inline(always)]
                || {
                    gradient.fill([0.0; UNITS]);
                    for example in part {
                        add_gradient(&weights, example, gradient);
                    }
                },
            )
        });
        cpu.run(
            #[inline(always)]
            || adam.step(&mut weights, &gradients, step as f32 / steps as f32),
        );
        options.advance(PARTS * EXAMPLES_PER_PART);
    }
    weights.iter().map(pack).collect()
}

/// Running averages of each weight's gradient and of its square.
struct Adam {
    mean: Vec<Row>,
    square: Vec<Row>,
    /// β₂ to the power of the steps taken, for Adam's bias correction.
    memory: f32,
}

impl Adam {
    #[inline(always)]
    fn step(&mut self, weights: &mut [Row], gradients: &[Vec<Row>; PARTS], progress: f32) {
        self.memory *= SQUARE_MOMENTUM;
        let rate = RATE * (1.05 - progress) * (1.0 - self.memory).sqrt();
        // Gradual quantisation: a weight within `reach` of an integer snaps to it. The other
        // weights compensate, until `reach` is 0.5 and all have snapped.
        let reach = 0.5 * (progress - QUANTISE_FROM) / (1.0 - QUANTISE_FROM);
        for (row, weights) in weights.iter_mut().enumerate() {
            let (mean, square) = (&mut self.mean[row], &mut self.square[row]);
            let parts: [&Row; PARTS] = from_fn(|part| &gradients[part][row]);
            for unit in 0..UNITS {
                let slope = parts.iter().fold(0.0, |sum, part| sum + part[unit]);
                // The small terms keep the averages from becoming subnormal, which is slow.
                mean[unit] += (1.0 - MOMENTUM) * (slope + 1e-12 - mean[unit]);
                square[unit] += (1.0 - SQUARE_MOMENTUM) * (slope * slope + 1e-6 - square[unit]);
                let weight =
                    (weights[unit] - rate * mean[unit] / square[unit].sqrt()).clamp(-8.0, 7.0);
                let whole = weight.round_ties_even();
                weights[unit] = if (weight - whole).abs() <= reach { whole } else { weight };
            }
        }
    }
}

/// Adds one example's gradient. A softmax turns the scores into probabilities, and the loss is the
/// negative log of the expected reward.
#[inline(always)]
fn add_gradient(weights: &[Row], example: &TrainingExample, gradient: &mut [Row]) {
    let sign = |unit: usize| if unit < UNIT_PAIRS { 1.0 } else { -1.0 };
    // For each move, its score, and a bit for each unit whose sum is positive.
    let (mut moves, mut highest) = ([(0.0, 0u32); 64], f32::MIN);
    for ((inputs, _), (score, active)) in example.moves().zip(&mut moves) {
        let mut sums = [0.0; UNITS];
        for &input in inputs {
            let row = &weights[usize::from(input)];
            sums = from_fn(|unit| sums[unit] + row[unit]);
        }
        for (unit, sum) in sums.into_iter().enumerate() {
            *score += SCALE * sign(unit) * sum.max(0.0);
            *active |= u32::from(sum > 0.0) << unit;
        }
        highest = highest.max(*score);
    }
    let (mut all, mut expected) = (0.0, 0.0);
    for ((_, reward), (odds, _)) in example.moves().zip(&mut moves) {
        *odds = exp(*odds - highest);
        (all, expected) = (all + *odds, expected + *odds * reward);
    }
    for ((inputs, reward), (odds, active)) in example.moves().zip(moves) {
        let slope = odds / all - odds * reward / expected;
        if slope.abs() > 1e-4 {
            let slopes: Row = from_fn(|unit| slope * sign(unit) * (active >> unit & 1) as f32);
            for &input in inputs {
                let row = &mut gradient[usize::from(input)];
                *row = from_fn(|unit| row[unit] + slopes[unit]);
            }
        }
    }
}

fn unpack(bytes: &Weights) -> Row {
    from_fn(|unit| f32::from(bytes[unit % UNIT_PAIRS] >> (4 * (unit / UNIT_PAIRS)) & 15) - 8.0)
}

fn pack(row: &Row) -> Weights {
    let half = |unit: usize| (row[unit].round_ties_even() + 8.0) as u8;
    from_fn(|unit| half(unit) | half(UNIT_PAIRS + unit) << 4)
}
