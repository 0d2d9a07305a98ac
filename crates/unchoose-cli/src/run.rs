//! What goes on beside a command's work: the progress bar, signals, the time limit and the stats.

use std::fmt::Display;
use std::io::{IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressStyle};
use unchoose::{Control, Work};

use crate::failure::Failure;
use crate::options::RunOptions;
use crate::{human, signals};

const TICK: Duration = Duration::from_millis(50);
const BAR_AFTER: Duration = Duration::from_secs(1);
const HINT_AFTER: Duration = Duration::from_secs(3);
const BAR_STEPS: u64 = 10_000;
/// How long stopped work gets to end by itself: it may be blocked on a pipe, or have a file to
/// save.
const GRACE: Duration = Duration::from_millis(250);
const GRACE_TO_SAVE: Duration = Duration::from_millis(1700);

pub struct Run {
    pub control: Control,
    pub threads: usize,
    wants_stats: bool,
    watch: Arc<Watch>,
}

/// What the command shares with the threads that watch it.
struct Watch {
    control: Control,
    started: Instant,
    bar: ProgressBar,
    hint: OnceLock<&'static str>,
    has_results: AtomicBool,
    saves: AtomicBool,
    shows_share: AtomicBool,
    has_ended: AtomicBool,
}

impl Run {
    pub fn start(options: &RunOptions) -> Result<Self, Failure> {
        signals::catch().map_err(Failure::failed)?;
        let control = options
            .timeout
            .into_iter()
            .fold(Control::new(), Control::timeout);
        let style =
            ProgressStyle::with_template("{bar:32.cyan/dim} {msg}").map_err(Failure::failed)?;
        let watch = Arc::new(Watch {
            control: control.clone(),
            started: Instant::now(),
            bar: ProgressBar::hidden().with_style(style.progress_chars("━╸─")),
            hint: OnceLock::new(),
            has_results: false.into(),
            saves: false.into(),
            shows_share: true.into(),
            has_ended: false.into(),
        });
        // A terminal that nobody reads blocks the drawing, and mustn't block the guard.
        for duty in [Watch::guard, Watch::keep_drawing] {
            let watch = watch.clone();
            thread::Builder::new()
                .spawn(move || duty(watch))
                .map_err(Failure::failed)?;
        }
        let threads = options
            .threads
            .unwrap_or_else(|| thread::available_parallelism().map_or(1, usize::from));
        Ok(Self {
            control,
            threads,
            wants_stats: options.stats,
            watch,
        })
    }

    /// For work that more threads wouldn't speed up.
    pub fn on_one_thread(mut self) -> Self {
        self.threads = 1;
        self
    }

    /// Says something on standard error, clear of the progress bar.
    pub fn note(&self, note: impl Display) {
        self.watch.note(note);
    }

    /// Gives a hint on a terminal if some seconds pass without a result.
    pub fn hint_if_fruitless(&self, hint: &'static str) {
        self.watch.hint.get_or_init(|| hint);
    }

    /// For several searches in turn, of which the first would take the bar to its end.
    pub fn show_only_the_time(&self) {
        self.watch.shows_share.store(false, Relaxed);
    }

    /// Leaves time to save a checkpoint after a signal.
    pub fn expect_saving(&self) {
        self.watch.saves.store(true, Relaxed);
    }

    /// Runs `write`, which puts results on standard output, perhaps on the bar's own terminal.
    pub fn writing<T>(&self, to_terminal: bool, write: impl FnOnce() -> T) -> T {
        self.watch.has_results.store(true, Relaxed);
        if to_terminal {
            self.watch.bar.suspend(write)
        } else {
            write()
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.watch.started.elapsed()
    }

    /// Prints these figures and the time, if `--stats` was given.
    pub fn stats(&self, figures: &[(&str, &dyn Display)]) {
        if self.wants_stats {
            let time = format!("{:.3} s", self.elapsed().as_secs_f64());
            for (name, value) in [figures, &[("threads", &self.threads), ("time", &time)]].concat()
            {
                self.note(format_args!("{name}: {value}"));
            }
        }
    }

    /// The same, and the kernels that did this work.
    pub fn work_stats(&self, work: &Work, figures: &[(&str, &dyn Display)]) {
        let kernels = Vec::from_iter(work.kernels.iter().map(String::as_str));
        let kernels = if kernels.is_empty() {
            "none".into()
        } else {
            kernels.join(", ")
        };
        self.stats(&[figures, &[("kernel", &kernels)]].concat());
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.watch.has_ended.store(true, Relaxed);
        self.watch.bar.finish_and_clear();
    }
}

impl Watch {
    /// Turns a signal into a cancel, and ends the process if stopped work doesn't end by itself.
    fn guard(self: Arc<Self>) {
        while signals::received().is_none()
            && (self.control.check().is_ok() || self.has_ended.load(Relaxed))
        {
            thread::sleep(TICK);
        }
        self.control.cancel();
        thread::sleep(if self.saves.load(Relaxed) {
            GRACE_TO_SAVE
        } else {
            GRACE
        });
        let _ = thread::Builder::new().spawn(move || {
            self.bar.finish_and_clear();
            Failure::CutOff.report();
        });
        thread::sleep(TICK);
        signals::exit(Failure::CutOff.code());
    }

    fn keep_drawing(self: Arc<Self>) {
        let mut hint_is_due = std::io::stderr().is_terminal();
        while !self.has_ended.load(Relaxed) {
            if self.started.elapsed() >= BAR_AFTER {
                self.draw();
            }
            if self.started.elapsed() >= HINT_AFTER && std::mem::take(&mut hint_is_due) {
                self.hint
                    .get()
                    .filter(|_| !self.has_results.load(Relaxed))
                    .inspect(|hint| self.note(hint));
            }
            thread::sleep(TICK);
        }
    }

    fn draw(&self) {
        if self.bar.length().is_none() {
            self.bar.set_length(BAR_STEPS);
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        let done = if self.shows_share.load(Relaxed) {
            self.control.progress()
        } else {
            0.0
        };
        let elapsed = self.started.elapsed();
        self.bar.set_position((done * BAR_STEPS as f64) as u64);
        self.bar.set_message(if done > 0.0 {
            format!(
                "{:.1}%, {} left",
                100.0 * done,
                human::time(elapsed.as_secs_f64() * (1.0 / done - 1.0))
            )
        } else {
            format!("running for {}", HumanDuration(elapsed))
        });
    }

    fn note(&self, note: impl Display) {
        let line = format!("{note}\n");
        let _ = self
            .bar
            .suspend(|| std::io::stderr().write_all(line.as_bytes()));
    }
}
