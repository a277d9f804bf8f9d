//! A progress bar, drawn only if standard error is a terminal.

use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use oxo_generator::Progress;

use super::printable::printable;

pub struct Bar(Mutex<ProgressBar>);

impl Bar {
    pub fn hidden() -> Bar {
        Bar(Mutex::new(ProgressBar::hidden()))
    }

    pub fn current(&self) -> MutexGuard<'_, ProgressBar> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn clear(&self) {
        let bar = self.current();
        if !bar.is_finished() {
            bar.finish_and_clear();
        }
    }
}

impl Progress for Bar {
    fn begin(&self, task: &str, total: Option<u64>) {
        self.clear();
        let template = match total {
            Some(_) => "{msg} {wide_bar} {percent}%, {eta} left",
            None => "{spinner} {msg}: {human_pos} positions, {elapsed}",
        };
        let style = ProgressStyle::with_template(template).expect("the template is well-formed");
        let bar = total.map_or_else(ProgressBar::no_length, ProgressBar::new);
        let bar = bar.with_style(style).with_message(printable(task));
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(200));
        }
        *self.current() = bar;
    }

    fn advance(&self, positions: u64) {
        self.current().inc(positions);
    }

    fn note(&self, message: &str) {
        let _ = self.current().suspend(|| writeln!(io::stderr(), "oxo: {}", printable(message)));
    }
}
